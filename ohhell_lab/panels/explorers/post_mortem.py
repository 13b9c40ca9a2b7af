"""Advice and review for a round played with real cards, the other hands unknown."""

import re
from collections.abc import Sequence
from contextlib import suppress

from ...coach.reviews import Review
from ...coach.slips import EnteredRound, read_round
from ...draw import cards
from ...draw.markup import Drawing, Markup, joined, note, stacked, tag
from ...draw.table import Scene, table
from ...odds.hands import check_trump_is_known
from ...odds.judgement import Judgement
from ...odds.seating import PEOPLE, Opponents
from ...rules.cards import Card, Hand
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
        self.on_show: View | None = None  # as far as the fields make sense
        self.reviewing: Reviewing | None = None
        self._hint: Hint | None = None
        try:
            view, self.refusal = self._read(self.form["plays"])
            self.on_show = view = self._with_pasted_totals(view)
            if view.legal_moves() and not self.refusal:
                judgement = Judgement(view, self.play, seed=self.seed)
                self._hint = self.add("hint", Hint(judgement, unfolded=True))
        except OhHellError as error:
            self.refusal = str(error)

    @property
    def view(self) -> View | None:
        """The position, if all that was entered makes sense."""
        return None if self.refusal else self.on_show

    def _with_pasted_totals(self, view: View) -> View:
        pasted = self._pasted
        if not pasted or not pasted.totals or pasted.dealt_hand != view.dealt_hand:
            return view
        if pasted.rules.players != view.rules.players:
            return view
        return in_a_game(view, [pasted.totals[s] for s in pasted.bidding_order], pasted.to_come)

    def _read(self, typed_plays: str) -> tuple[View, str]:
        """The table after the last move that makes sense, and what is wrong from there on."""
        rules, form = self.rules, self.form
        mine, seen = hand(form["hand"]), self.seen_instead_of(form["hand"])
        if not mine and not seen:
            raise OhHellError("Type your hand as it was dealt, such as AS 10h 4c.")
        seat, upcard, trump = int(form["seat"]), *self.chosen_trump(rules)
        check_trump_is_known(rules, len(mine) or 1, upcard, trump)
        leaders = [seat] if self.leading(rules) else []

        def opening(held: Hand, bids: Sequence[int]) -> View:
            return View.from_play(
                held,
                upcard=upcard,
                seat=seat,
                moves=bids,
                rules=rules,
                leaders=leaders,
                trump=trump,
                seen=seen,
            )

        bids = whole_numbers(form["bids"], "Bids")
        plays, unread = _cards_before_a_typo(typed_plays)
        if len(bids) > rules.players or (plays and len(bids) < rules.players):
            bids, plays = bids[: rules.players], []
            unread = f"Give one bid for each of the {rules.players} players before any play."
        entered = read_round(opening, mine, bids, plays)
        return entered.view, _what_is_wrong(entered) or unread

    def on_card(self, card: str) -> None:
        plays = f"{self.form['plays']} {card}".strip()
        if refusal := self._read(plays)[1]:
            raise OhHellError(refusal)  # and the card is not entered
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
                button("Take back a card", "back", data_again=True),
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
            return joined(
                tag("p", self.refusal, class_="oh-problem", hidden=repeated),
                self.on_show and self._table_so_far(self.on_show),
            )
        if view.turn is None:
            waiting = "The round is over."
        else:
            waiting = f"{_who(view.turn, view.rules)} is next: enter their move."
        return joined(
            felt(_scene(view), self.narrow),
            self._hint.shown() if self._hint else tag("p", waiting, class_="oh-status"),
        )

    def _table_so_far(self, view: View) -> Markup:
        last = f"the {view.plays[-1].card}" if view.plays else "the bids"
        so_far = tag("p", f"The table is shown as far as {last}.", class_="oh-status")
        return joined(felt(_scene(view), self.narrow), bool(view.moves) and so_far)

    def picture(self) -> Drawing:
        if self.view is None:
            return note(self.refusal, 720)
        drawn = table(_scene(self.view))
        return stacked(drawn, cards.row(self.view.hand)) if self.view.hand else drawn


def _cards_before_a_typo(typed: str) -> tuple[list[Card], str]:
    """The cards, and what is wrong with any piece that ends them."""
    try:
        return in_order(typed), ""
    except CardError as error:
        pieces = typed.replace(",", " ").split()
        readable: list[Card] = []
        with suppress(CardError):
            for piece in pieces:
                readable += in_order(piece)
        return readable, str(error)


def _what_is_wrong(entered: EnteredRound) -> str:
    # The rule book counts seats from 0, but here they go by their turn to bid.
    rules = entered.view.rules
    refusal = re.sub(r"^Seat (\d+)", lambda n: _who(int(n[1]), rules), entered.refusal)
    if entered.guess and not entered.view.bidding:
        return f"{entered.guess} As it stands, {refusal[0].lower()}{refusal[1:]}"
    return f"{refusal} {entered.guess}".strip()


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
