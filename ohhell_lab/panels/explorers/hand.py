"""The hand explorer: each bid's chance and points, for one hand or two side by side."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from ...coach.advice import verdict
from ...draw import cards
from ...draw.charts import Bar, bar_chart, bid_bars
from ...draw.markup import Drawing, Markup, beside, joined, note, stacked, tag
from ...odds.changes import Change
from ...odds.hands import asked_view, bids_frame
from ...odds.judgement import Judgement
from ...odds.loose import LooseView, loose_hand, small_cards
from ...odds.seating import PEOPLE, Opponents
from ...rules.cards import Card
from ...rules.errors import OhHellError
from ...rules.house import CLASSIC, Rules
from ...rules.reading.arguments import as_typed, listed, plain, whole
from ...rules.reading.limits import MAX_CARDS, MAX_DECKS, seat_number
from ...rules.reading.named_rules import as_rules
from ...rules.reading.spelling import Cards, card, check_copies, loosely
from ...rules.showing.words import both_chances, count, ordinal, percentage
from ...rules.view import View
from .. import rules_form
from ..coach.hints import refining
from ..controls import button, group, pressed, remark, stamp, textbox, way_back, whole_numbers
from ..part import Job, Urgency
from ..picker import picker, toggled
from .explorer import DRAWERS, Explorer
from .post_mortem import PostMortem
from .what_if import WhatIfView

if TYPE_CHECKING:
    import pandas as pd

HAND, UPCARD, BIDS = "A♠ 8♠ K♥ 4♥ 9♣", "3♠", (1, 0)
NOTHING_TO_COPY = "To copy a position, name every card and give the earlier bids."
TARGETS = {"first": "Your hand", "second": "Second hand", "upcard": "Turned card"}


class HandExplorer(Explorer):
    title = "Hand explorer"

    def __init__(self, fields: dict[str, str], rules: Rules, play: Opponents, seed: int) -> None:
        super().__init__(rules, play, seed)
        self.form |= {"seat": "0"} | fields
        self.comparing, self.target = bool(fields["second"]), "first"
        self.answers: dict[str, Judgement | str] = {}  # by field: its odds, or why there are none
        self.post_mortem: PostMortem | None = None  # while it is on show
        self._played_out: PostMortem | None = None  # kept, with its plays, while it is not
        self.what_if: WhatIfView | None = None  # for the first hand, while it is on show
        self._asks_what_if = False
        self._trail: list[Change] = []  # the positions that taps in the what-if have led away from
        self._seat_follows = "seat" not in fields
        self.on_edit("")

    @property
    def hand(self) -> str:
        return self.form["first"]

    @hand.setter
    def hand(self, hand: Cards) -> None:
        self._set("first", _spelt(hand))

    @property
    def upcard(self) -> str | None:
        return self.form["upcard"] or None

    @upcard.setter
    def upcard(self, upcard: str | Card | None) -> None:
        self._set("upcard", str(card(turned)) if (turned := plain(upcard)) else "")

    @property
    def bids_before(self) -> list[int]:
        return whole_numbers(self.form["bids"], "Earlier bids")

    @bids_before.setter
    def bids_before(self, bids: Iterable[int]) -> None:
        typed = _typed(bids)
        self._seat_follows = True
        self._set("bids", typed)

    def take(self, view: View) -> None:
        """The bid of that position, whatever has been played since."""
        super().take(view)
        place = view.bidding_order.index(view.seat)
        self.form["first"] = "" if view.blind else str(loose_hand(view))
        self.form["bids"] = "" if view.rules.sealed else _typed(view.bids_made[:place])
        self.form["seat"] = str(place)
        self.on_edit("seat")

    def _set(self, field: str, text: str) -> None:
        self.form[field], self.post_mortem = text, None
        self.on_edit(field)

    @property
    def odds(self) -> "pd.DataFrame | None":
        """For the first hand, unless the fields do not make a position."""
        first = self.answers["first"]
        return bids_frame(first) if isinstance(first, Judgement) and first.trials else None

    def on_edit(self, field: str) -> None:
        """Typed bids set the seat. A seat never changes the bids, which only a person knows.

        A seat that was chosen stays when the bids are cleared, for an average over them.
        """
        self._trail = []  # going back would lose what has been typed since
        if field == "seat" or (field == "bids" and self.form["bids"].strip()):
            self._seat_follows = field == "bids"
        if self._seat_follows:
            with suppress(OhHellError):  # it is explained below
                self.form["seat"] = str(len(self.bids_before))
        self.keep_seat_at_the_table()
        earlier, self.answers = self.answers, {}
        for name in ["first", "second"] if self.comparing else ["first"]:
            try:
                odds = Judgement(self._view(name), self.play, seed=self.seed)
            except OhHellError as error:
                self.answers[name] = str(error)
                continue
            old = earlier.get(name)
            same = isinstance(old, Judgement) and old.asks_the_same(odds)
            self.answers[name] = earlier[name] if same else odds
        self._keep_what_if_in_step()

    def _keep_what_if_in_step(self) -> None:
        first = self.answers["first"]
        if not (self._asks_what_if and isinstance(first, Judgement)):
            self.what_if = None
        elif not self.what_if or self.what_if.judgement is not first:
            self.what_if = self.add("what_if", WhatIfView(first, self._go_to))

    def on_what_if(self, _: str) -> None:
        self._asks_what_if = not self._asks_what_if
        self.comparing, self.target = False, "first"
        self.on_edit("")

    def _go_to(self, as_it_is: Change, change: Change) -> None:
        self._take_up(change, [*self._trail, as_it_is])

    def on_retrace(self, _: str) -> None:
        self._take_up(self._trail[-1], self._trail[:-1])

    def _take_up(self, change: Change, trail: list[Change]) -> None:
        if self.form["play"] == "seats":
            self._seat(change.play)
        given = self._given
        self.take(change.view)
        self._given = given  # so that the rules keep their name
        self._trail = trail

    def _view(self, name: str) -> View:
        rules, seat = self.rules, int(self.form["seat"])
        bids = [] if rules.sealed else self.bids_before
        if bids and len(bids) != seat and not self._seat_follows:
            raise OhHellError(
                f"You bid {ordinal(seat + 1)}, so Earlier bids needs {count(seat, 'bid')}, "
                f"not {len(bids)}. Or leave it empty, for an average over whatever is bid."
            )
        typed = self.form[name]
        seen = self.seen_instead_of(typed) if name == "first" else None
        if not seen and rules.is_blind(loosely(typed).size):
            raise OhHellError(
                "One-card rounds are blind here: type the cards that you see instead."
            )
        upcard, trump = self.chosen_trump(rules)
        mine = None if seen else typed
        placed = None if bids else seat
        return asked_view(mine, upcard, bids, rules, self.leading(rules), seen, trump, placed)

    def on_target(self, target: str) -> None:
        self.target = target

    def on_card(self, picked: str) -> None:
        if self.target == "upcard":
            self.form["upcard"] = picked
        else:
            typed = self.form[self.target]
            decks = self.rules.decks_for(min(loosely(typed).size or 1, MAX_CARDS))
            self.form[self.target] = toggled(typed, card(picked), decks)
        self.on_edit(self.target)

    def on_clear(self, _: str) -> None:
        self.form[self.target] = ""
        self.on_edit(self.target)

    def on_compare(self, _: str) -> None:
        self.comparing = not self.comparing
        self._asks_what_if = False
        self.target = "second" if self.comparing else "first"
        self.form["second"] = self.form["second"] or self.form["first"]
        self.on_edit("second")

    def on_post_mortem(self, _: str) -> None:
        if isinstance(first := self.answers["first"], str):
            raise OhHellError(first)
        if small_cards(first.view):
            raise OhHellError("A post-mortem is of real cards, so put one in place of each x.")
        same = ("upcard", "seat", "suit", "seen", "leading", *rules_form.fields_of(self._given))
        fields = {name: self.form[name] for name in same} | {"hand": str(first.view.hand)}
        fields["bids"] = " ".join(map(str, first.view.bids_made))
        if self._played_out:
            self._played_out.follow(fields, self._given, self.play)
        else:
            fresh = PostMortem(fields, self._given, self.play, self.seed)
            self._played_out = self.add("post_mortem", fresh)
        self.post_mortem = self._played_out

    def on_leave(self, _: str) -> None:
        self.post_mortem = None

    def _unsettled(self) -> list[Judgement]:
        found = (odds for odds in self.answers.values() if isinstance(odds, Judgement))
        return sorted((odds for odds in found if not odds.settled()), key=lambda o: o.effective)

    def job(self) -> Job | None:
        if self.post_mortem or not (unsettled := self._unsettled()):
            return None
        return refining(unsettled[0], Urgency.FIRST_ANSWER)

    def render(self) -> Markup:
        if self.post_mortem:
            back = way_back("Back to the hand explorer")
            return joined(group(back), self.post_mortem.shown())
        form, targets = self.form, [t for t in TARGETS if t != "second" or self.comparing]
        first = self.answers["first"]
        loose = isinstance(first, Judgement) and isinstance(first.view, LooseView)
        results = [self._result(name, answer) for name, answer in self.answers.items()]
        return joined(
            group(self._fields(), kind="oh-grid oh-thirds"),
            tag("p", tag("b", self._in_brief()), class_="oh-status oh-in-brief"),
            group(
                tag("span", "Clicks set"),
                (
                    button(TARGETS[t], "target", t, aria_pressed=pressed(t == self.target))
                    for t in targets
                ),
                button("Clear", "clear"),
            ),
            picker(form[self.target]),
            group(
                button("What if…", "what_if", aria_pressed=pressed(self._asks_what_if)),
                button("Compare two hands", "compare", aria_pressed=pressed(self.comparing)),
                self.drawer_buttons(DRAWERS),
                button("Play it out in the post-mortem", "post_mortem"),
            ),
            self.drawers(first.view if isinstance(first, Judgement) and not loose else None),
            loose and self.drawer == "position" and remark(NOTHING_TO_COPY),
            self.blind_remark(form["first"]),
            group(results, kind="oh-columns"),
        )

    def _in_brief(self) -> str:
        """For a phone, where the cards to pick push the full answer off the screen."""
        name = "second" if self.target == "second" else "first"
        odds = self.answers[name]
        if isinstance(odds, Judgement):
            said = verdict(odds.view, odds.figures, odds.settled()) if odds.trials else "Dealing…"
        else:
            said = odds
        return f"{TARGETS[name]}: {said}" if self.comparing else said

    def _fields(self) -> Markup:
        form = self.form
        empty = "none" if form["seat"] == "0" else "whatever is bid"
        return joined(
            textbox(form, "first", TARGETS["first"], "AS 10h, or ♠AKx ♥Qx"),
            self.comparing and textbox(form, "second", TARGETS["second"]),
            form["bidding"] != "sealed" and textbox(form, "bids", "Earlier bids", empty),
            self.position_fields(),
        )

    def _result(self, name: str, odds: Judgement | str) -> Markup:
        heading = self.comparing and tag("h3", TARGETS[name])
        if isinstance(odds, str):
            return group(heading, tag("p", odds, class_="oh-problem"), kind="oh-stack")
        if self.what_if:
            back = bool(self._trail) and group(
                button("Undo the last change", "retrace", meant_for=stamp(len(self._trail)))
            )
            return group(_hand_picture(odds).svg(), back, self.what_if.shown(), kind="oh-stack")
        if odds.trials is None:
            return group(heading, _hand_picture(odds).svg(), tag("p", "Dealing…"), kind="oh-stack")
        return group(
            heading,
            _hand_picture(odds).svg(),
            tag("p", tag("b", _verdict(odds)), class_="oh-reading"),
            tag("p", odds.remark, class_="oh-remark", hidden=not odds.remark),
            group((chart.svg() for chart in self._charts(odds)), kind="oh-columns"),
            tag("p", _method(odds), class_="oh-small"),
            kind="oh-stack",
        )

    def _charts(self, odds: Judgement) -> list[Drawing]:
        every = [_bars(o) for o in self.answers.values() if isinstance(o, Judgement) and o.trials]
        ours = _bars(odds)
        return [
            bar_chart(
                title,
                "bid",
                ours[n],
                percent=n == 0,
                width=380,
                span=[bar for pair in every for bar in pair[n]],
            )
            for n, title in enumerate(["Chance of making it", "Expected points"])
        ]

    def picture(self) -> Drawing:
        parts = []
        for odds in self.answers.values():
            if isinstance(odds, str):
                parts.append(note(odds, 720))
            elif odds.trials is None:
                parts.append(_hand_picture(odds))
            else:
                charts = beside(*self._charts(odds))
                words = note(f"{_verdict(odds)} {odds.remark} {_method(odds)}", charts.width, 13)
                parts += [_hand_picture(odds), charts, words]
        return stacked(*parts)

    def announcement(self) -> str:
        if self.post_mortem:
            return self.post_mortem.announcement()
        if self.what_if:
            return self.what_if.announcement()
        answers, dealing = self.answers.values(), bool(self._unsettled())
        said = (a if isinstance(a, str) else "" if dealing else _verdict(a) for a in answers)
        return " ".join(said).strip()


def _spelt(hand: Cards) -> str:
    found = loosely(hand)
    check_copies(found.named, MAX_DECKS)
    return str(found)


def _typed(bids: Iterable[int]) -> str:
    checked = (whole(b, "An earlier bid", 0, MAX_CARDS) for b in listed(bids, "The earlier bids"))
    return " ".join(map(str, checked))


def _hand_picture(odds: Judgement) -> Drawing:
    view = odds.view
    held = cards.row(loose_hand(view).held or list(filter(None, view.seen)), width=290)
    return beside(held, cards.row([view.upcard], ["turned up"])) if view.upcard else held


def _verdict(odds: Judgement) -> str:
    figures = odds.figures
    bid, top = next(iter(figures.items()))
    hook = ""
    if top.allowed < 1:
        hook = (
            f" The hook allows it {percentage(top.allowed)} of the time, and these figures are for "
            "those deals, even where it is forced on you."
        )
    return (
        f"{verdict(odds.view, figures, odds.settled())} A bid of {bid} is made "
        f"{both_chances(top.chance, top.usual, top.certain)}, "
        f"for {top.points:.1f} points on average.{hook}"
    )


def _bars(odds: Judgement) -> tuple[list[Bar], list[Bar]]:
    return bid_bars(odds.view.cards, odds.figures)


def _method(odds: Judgement) -> str:
    view = odds.view
    return (
        f"{view.rules.players} players, {count(view.decks, 'deck')}, {view.rules.scoring.name} "
        f"scoring. {odds.method}"
    )


def hand_explorer(
    hand: Cards = HAND,
    upcard: str | Card | None = UPCARD,
    bids_before: Iterable[int] | None = None,
    *,
    seat: int | None = None,
    versus: Cards = "",
    rules: Rules | str = CLASSIC,
    play: Opponents = PEOPLE,
    seed: int = 0,
) -> HandExplorer:
    """Click or type a hand, and see what each bid is worth, and what would change it.

    An x is any small card, and a `seat` needs no earlier bids. `versus` is a second hand.
    """
    rules = as_rules(rules)
    if bids_before is None:
        bids_before = BIDS[: rules.players - 1] if plain(hand) == HAND and seat is None else ()
    fields = {
        "first": _spelt(hand),
        "second": _spelt(versus),
        "upcard": "" if (turned := plain(upcard)) is None else str(card(turned)),
        "bids": " ".join(map(as_typed, listed(bids_before, "The earlier bids"))),
    }
    if plain(seat) is not None:
        fields["seat"] = str(seat_number(seat, rules))
    return HandExplorer(fields, rules, play, seed)
