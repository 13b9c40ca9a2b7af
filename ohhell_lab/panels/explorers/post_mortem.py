"""Advice and review for a round played with real cards, the other hands unknown."""

import re

from ...coach.reviews import Review
from ...draw import cards
from ...draw.markup import Drawing, Markup, joined, note, stacked, tag
from ...draw.table import Scene, table
from ...odds.hands import check_trump_is_known
from ...odds.judgement import Judgement
from ...odds.seating import PEOPLE, Opponents
from ...rules.errors import CardError, OhHellError
from ...rules.house import CLASSIC, Rules
from ...rules.reading.named_rules import as_rules
from ...rules.reading.spelling import hand, in_order
from ...rules.reading.views import in_a_game
from ...rules.showing.words import ordinal
from ...rules.view import View
from ..coach.hints import Hint, refining
from ..coach.reviewing import Reviewing
from ..controls import button, felt, group, textbox, whole_numbers
from ..part import Job, Urgency
from ..picker import picker
from .explorer import DRAWERS, Explorer

EXAMPLE = {"hand": "K♥ 2♥ 9♣", "upcard": "7♥", "bids": "2 0 0 0", "plays": "A♥ 6♥ 5♥", "seat": "3"}


class PostMortem(Explorer):
    title = "Post-mortem"

    def __init__(self, fields: dict[str, str], rules: Rules, play: Opponents, seed: int) -> None:
        super().__init__(rules, play, seed)
        self.form |= dict.fromkeys(EXAMPLE, "") | {"seat": "0"} | fields
        self._pasted: View | None = None  # for its totals, which no field holds
        self._handed = fields
        self._handed_play = play
        self.on_edit("")

    def follow(self, fields: dict[str, str], rules: Rules, play: Opponents) -> None:
        """Take up what the hand explorer has changed since it last handed over, and no more."""
        changed = {name: text for name, text in fields.items() if text != self._handed[name]}
        if "bids" in changed:  # the explorer knows only those before yours
            earlier = changed["bids"].split()
            later = self.form["bids"].replace(",", " ").split()[len(earlier) :]
            changed["bids"] = " ".join(earlier + later)
        self.form |= changed
        if play != self._handed_play:
            self._seat(play)
        self._given = rules
        self._handed = fields
        self._handed_play = play
        self.on_edit("")

    def take(self, view: View) -> None:
        super().take(view)
        place = view.bidding_order.index(view.seat)
        unseen = [0] * place if view.rules.sealed and view.bidding else []
        self.form |= {
            "hand": str(view.dealt_hand),
            "seat": str(place),
            "bids": " ".join(map(str, [*unseen, *view.bids_made])),
            "plays": " ".join(str(play.card) for play in view.plays),
        }
        self._pasted = view
        self.on_edit("")

    def on_edit(self, field: str) -> None:
        self.keep_seat_at_the_table()
        self.view: View | None = None
        self.reviewing: Reviewing | None = None
        self._hint: Hint | None = None
        self.refusal = ""
        try:
            view = self._view(self.form["plays"])
            pasted = self._pasted
            if (
                pasted
                and pasted.totals
                and (pasted.dealt_hand, pasted.rules.players)
                == (view.dealt_hand, view.rules.players)
            ):
                view = in_a_game(
                    view, [pasted.totals[s] for s in pasted.bidding_order], pasted.to_come
                )
            if view.legal_moves():
                judgement = Judgement(view, self.play, seed=self.seed)
                self._hint = self.add("hint", Hint(judgement, unfolded=True))
            self.view = view
        except OhHellError as error:
            self.refusal = str(error)

    def _view(self, typed_plays: str) -> View:
        rules, form = self.rules, self.form
        bids, plays = whole_numbers(form["bids"], "Bids"), in_order(typed_plays)
        if len(bids) > rules.players or (plays and len(bids) < rules.players):
            raise OhHellError(
                f"Give one bid for each of the {rules.players} players before any play."
            )
        seen = self.seen_instead_of(form["hand"])
        if not hand(form["hand"]) and not seen:
            raise OhHellError("Type your hand as it was dealt, such as AS 10h 4c.")
        seat, upcard, trump = int(form["seat"]), *self.chosen_trump(rules)
        check_trump_is_known(rules, len(hand(form["hand"])) or 1, upcard, trump)
        try:
            return View.from_play(
                form["hand"],
                upcard=upcard,
                seat=seat,
                moves=[*bids, *plays],
                rules=rules,
                leaders=[seat] if self.leading(rules) else [],
                trump=trump,
                seen=seen,
            )
        except OhHellError as error:
            # The rule book counts seats from 0, but here they go by their turn to bid.
            said = re.sub(r"^Seat (\d+)", lambda n: _who(int(n[1]), rules), str(error))
            raise OhHellError(said) from error

    def on_card(self, card: str) -> None:
        plays = f"{self.form['plays']} {card}".strip()
        self._view(plays)  # a card that is refused is not entered
        self.form["plays"] = plays
        self.on_edit("plays")

    def on_back(self, _: str) -> None:
        typed = self.form["plays"]
        try:
            self.form["plays"] = " ".join(map(str, in_order(typed)[:-1]))
        except CardError:  # a typo, which goes like any card
            self.form["plays"] = " ".join(typed.replace(",", " ").split()[:-1])
        self.on_edit("plays")

    def on_review(self, _: str) -> None:
        if self.view is None:
            raise OhHellError(self.refusal)
        review = Review([self.view], self.play, seed=self.seed)
        self.reviewing = self.add("review", Reviewing(review, _names(self.view)))

    def job(self) -> Job | None:
        if self.reviewing or not self._hint:
            return None
        return refining(self._hint.judgement, Urgency.FIRST_ANSWER)

    def announcement(self) -> str:
        if self.reviewing:
            return self.reviewing.announcement()
        return self._hint.announcement() if self._hint else self.refusal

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
            picker(form["plays"], toggling=False),
            group(
                button("Take back a card", "back"),
                button("Review my decisions", "review"),
                self.drawer_buttons(DRAWERS),
            ),
            self.drawers(self.view),
            self.blind_remark(form["hand"]),
            self.reviewing.shown() if self.reviewing else self._position(),
        )

    def _position(self) -> Markup:
        if (view := self.view) is None:
            repeated = self.refusal == self.problem
            return tag("p", self.refusal, class_="oh-problem", hidden=repeated)
        if view.turn is None:
            waiting = "The round is over."
        else:
            waiting = f"{_who(view.turn, view.rules)} is next: enter their move."
        return joined(
            felt(_scene(view), self.narrow),
            self._hint.shown() if self._hint else tag("p", waiting, class_="oh-status"),
        )

    def picture(self) -> Drawing:
        if self.view is None:
            return note(self.refusal, 720)
        drawn = table(_scene(self.view))
        return stacked(drawn, cards.row(self.view.hand)) if self.view.hand else drawn


def _who(seat: int, rules: Rules) -> str:
    return "The dealer" if seat == rules.players - 1 else f"The {ordinal(seat + 1)} to bid"


def _names(view: View) -> list[str]:
    names = [f"{ordinal(seat)} to bid" for seat in range(1, view.rules.players)] + ["Dealer"]
    names[view.seat] = "You"
    return names


def _scene(view: View) -> Scene:
    return Scene(view, _names(view), view.seat, foreheads=view.seen)


def post_mortem(
    *, rules: Rules | str = CLASSIC, play: Opponents = PEOPLE, seed: int = 0
) -> PostMortem:
    """Enter your own hand, the bids and the plays so far, and get advice or a review."""
    rules = as_rules(rules)
    return PostMortem(EXAMPLE if rules == CLASSIC else {}, rules, play, seed)
