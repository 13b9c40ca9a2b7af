"""Advice and review for a round played with real cards, the other hands unknown."""

from ...bots.bot import BotLike
from ...draw.markup import Drawing, Markup, joined, note, tag
from ...draw.notebook import seat_names, view_picture
from ...draw.table import Scene, table
from ...odds.advice import Advice, advice
from ...odds.hands import check_trump_is_known
from ...odds.reviews import Review
from ...rules.errors import OhHellError
from ...rules.house import CLASSIC, Rules, as_rules
from ...rules.spelling import hand, in_order
from ...rules.view import View
from ..controls import button, group, responsive, textbox, whole_numbers
from ..explorer import Explorer
from ..picker import picker
from .hints import advice_list
from .reviewing import Reviewing

EXAMPLE = {"hand": "K♥ 2♥ 9♣", "upcard": "7♥", "bids": "2 0 0 0", "plays": "A♥ 6♥ 5♥", "seat": "3"}


class PostMortem(Explorer, Reviewing):
    title = "Post-mortem"

    def __init__(self, rules: Rules, play: BotLike, seed: int) -> None:
        super().__init__(rules, play, seed)
        self.form |= EXAMPLE if rules == CLASSIC else dict.fromkeys(EXAMPLE, "") | {"seat": "0"}
        self.do("edit")

    def on_edit(self, field: str) -> None:
        self.view: View | None = None
        self.advice: Advice | None = None
        self.review = None
        (rules, bot), form = self.chosen_table(), self.form
        form["seat"] = str(min(int(form["seat"]), rules.players - 1))
        bids, plays = whole_numbers(form["bids"], "Bids"), in_order(form["plays"])
        if len(bids) > rules.players or (plays and len(bids) < rules.players):
            raise OhHellError(
                f"Give one bid for each of the {rules.players} players before any play."
            )
        blind = rules.blind and form["seen"].strip()
        if not hand(form["hand"]) and not blind:
            raise OhHellError("Type your hand as it was dealt, such as AS 10h 4c.")
        seat, upcard, trump = int(form["seat"]), *self.chosen_trump(rules)
        check_trump_is_known(rules, len(hand(form["hand"])) or 1, upcard, trump)
        view = View.from_play(
            form["hand"],
            upcard=upcard,
            seat=seat,
            moves=[*bids, *plays],
            rules=rules,
            leaders=[seat] if self.leading(rules) else [],
            trump=trump,
            seen=form["seen"] if blind else None,
        )
        self.advice = advice(view, bot, seed=self.seed) if view.legal_moves() else None
        self.view = view

    def on_card(self, card: str) -> None:
        self.form["plays"] = f"{self.form['plays']} {card}".strip()
        self.on_edit("plays")

    def on_back(self, _: str) -> None:
        self.form["plays"] = " ".join(map(str, in_order(self.form["plays"])[:-1]))
        self.on_edit("plays")

    def on_review(self, _: str) -> None:
        if self.view is None:
            self.on_edit("")  # says again what is wrong
        assert self.view is not None
        bot = self.chosen_table()[1]
        self.begin_review(Review([self.view], bot, "strong", self.seed), _names(self.view))

    def on_tick(self, _: str) -> None:
        self.judge_one()

    def pause(self) -> int | None:
        return 0 if self.judging else None

    def announcement(self) -> str:
        if self.review:
            return self.review_announcement()
        return self.advice.verdict if self.advice else ""

    def render(self) -> Markup:
        form = self.form
        fields = joined(
            textbox(form, "hand", "Your hand, as dealt", "AS 10h 4c"),
            textbox(form, "bids", "Bids, from the dealer’s left"),
            self.position_fields(),
            textbox(
                form, "plays", "Cards played, in order: type them, or click below", kind="oh-whole"
            ),
        )
        return joined(
            group(fields, kind="oh-grid oh-thirds"),
            picker(form["plays"]),
            group(
                button("Take back a card", "back"),
                button("Review my decisions", "review"),
                self.rules_button(),
            ),
            self.rules_drawer(),
            self.review_page() if self.review else self._position(),
        )

    def _position(self) -> Markup:
        if (view := self.view) is None:
            return Markup()
        scene = Scene(view, _names(view), view.seat, foreheads=view.seen)
        waiting = (
            "The round is over." if view.over else f"Seat {view.turn} is next: enter their move."
        )
        return joined(
            group(responsive(table(scene), table(scene, narrow=True)), kind="oh-felt"),
            advice_list(self.advice) if self.advice else tag("p", waiting, class_="oh-status"),
        )

    def picture(self) -> Drawing:
        return view_picture(self.view) if self.view else note(self.problem, 720)


def _names(view: View) -> list[str]:
    return ["You" if seat == view.seat else name for seat, name in enumerate(seat_names(view))]


def post_mortem(
    *, rules: Rules | str = CLASSIC, play: BotLike = "club", seed: int = 0
) -> PostMortem:
    """Enter your own hand, the bids and the plays so far, and get advice or a review."""
    return PostMortem(as_rules(rules), play, seed)
