"""The hand explorer: each bid's chance and points, for one hand or two side by side."""

from collections.abc import Iterable

from ..bots.bot import BotLike
from ..draw import cards
from ..draw.charts import Bar, bar_chart, bid_bars, percentage
from ..draw.markup import Drawing, Markup, beside, joined, note, stacked, tag
from ..odds import openings
from ..odds.hands import MoveOdds, bidding_view
from ..odds.trust import Z95
from ..rules.cards import Card
from ..rules.errors import OhHellError, count, listed
from ..rules.house import CLASSIC, Rules, as_rules
from ..rules.spelling import Cards, card
from ..rules.spelling import hand as read_hand
from ..rules.view import View
from .controls import button, group, pressed, textbox, whole_numbers
from .explorer import Explorer
from .picker import picker, toggled

TARGETS = {"first": "Your hand", "second": "Second hand", "upcard": "Turned card"}


class HandExplorer(Explorer):
    title = "Hand explorer"

    def __init__(self, fields: dict[str, str], rules: Rules, play: BotLike, seed: int) -> None:
        super().__init__(rules, play, seed)
        self.form |= {"seat": "0"} | fields
        self.comparing, self.target, self._stalled = bool(fields["second"]), "first", False
        self.answers: dict[str, MoveOdds | str] = {}  # by field: its odds, or why there are none
        self.on_edit("bids")
        self.refresh()

    def on_edit(self, field: str) -> None:
        earlier, self.answers, self._stalled = self.answers, {}, False
        rules, bot = self.chosen_table()
        bids = self._bids(field, rules.players)
        for name in ["first", "second"][: 1 + self.comparing]:
            try:
                odds = MoveOdds.of(self._view(name, bids, rules), bot, None, self.seed)
            except OhHellError as error:
                self.answers[name] = str(error)
                continue
            old = earlier.get(name)
            if isinstance(old, MoveOdds) and (old.view, old.opponents) == (odds.view, bot):
                odds = old
            else:
                openings.begin(odds)
            self.answers[name] = odds

    def _bids(self, changed: str, players: int) -> list[int]:
        """The seat and the earlier bids say the same thing, so one follows the other."""
        bids = whole_numbers(self.form["bids"], "Earlier bids")
        if changed in ("seat", "players"):
            seat = min(int(self.form["seat"]), players - 1)
            bids = (bids + [0] * seat)[:seat]
            self.form["bids"] = " ".join(map(str, bids))
        self.form["seat"] = str(min(len(bids), players - 1))
        return bids

    def _view(self, name: str, bids: list[int], rules: Rules) -> View:
        form, blind = self.form, rules.blind and name == "first" and self.form["seen"].strip()
        if not blind and rules.blind and len(read_hand(form[name])) == 1:
            raise OhHellError(
                "One-card rounds are blind here: type the cards that you see instead."
            )
        upcard, trump = self.chosen_trump(rules)
        mine, seen = (None, form["seen"]) if blind else (form[name], None)
        return bidding_view(mine, upcard, bids, rules, self.leading(rules), seen, trump)

    def on_target(self, target: str) -> None:
        self.target = target

    def on_card(self, picked: str) -> None:
        if self.target == "upcard":
            self.form["upcard"] = picked
        else:
            decks = self.chosen_table()[0].decks
            self.form[self.target] = toggled(self.form[self.target], card(picked), decks)
        self.on_edit(self.target)

    def on_clear(self, _: str) -> None:
        self.form[self.target] = ""
        self.on_edit(self.target)

    def on_compare(self, _: str) -> None:
        self.comparing = not self.comparing
        self.target = "second" if self.comparing else "first"
        self.form["second"] = self.form["second"] or self.form["first"]
        self.on_edit("second")

    def _unsettled(self) -> list[MoveOdds]:
        found = (odds for odds in self.answers.values() if isinstance(odds, MoveOdds))
        return sorted(filter(openings.wants_more, found), key=lambda odds: odds.effective)

    def on_tick(self, _: str) -> None:
        self._stalled = True
        for odds in self._unsettled()[:1]:
            openings.refine(odds)
        self._stalled = False

    def pause(self) -> int | None:
        return 20 if self._unsettled() and not self._stalled else None

    def render(self) -> Markup:
        form, targets = self.form, [t for t in TARGETS if t != "second" or self.comparing]
        results = [self._result(name, answer) for name, answer in self.answers.items()]
        return joined(
            group(self._fields(), kind="oh-grid oh-thirds"),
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
                button("Compare two hands", "compare", aria_pressed=pressed(self.comparing)),
                self.rules_button(),
            ),
            self.rules_drawer(),
            group(results, kind="oh-columns"),
        )

    def _fields(self) -> Markup:
        form = self.form
        return joined(
            textbox(form, "first", TARGETS["first"], "AS 10h, or ♠AK3 ♥Q2"),
            self.comparing and textbox(form, "second", TARGETS["second"]),
            textbox(form, "bids", "Earlier bids", "none"),
            self.position_fields(),
        )

    def _result(self, name: str, odds: MoveOdds | str) -> Markup:
        heading = self.comparing and tag("h3", TARGETS[name])
        if isinstance(odds, str):
            return group(heading, tag("p", odds, class_="oh-problem"), kind="oh-stack")
        return group(
            heading,
            _hand_picture(odds).svg(),
            tag("p", tag("b", _verdict(odds)), class_="oh-reading"),
            tag("p", odds.remark, class_="oh-remark", hidden=not odds.remark),
            group((chart.svg() for chart in self._charts(odds)), kind="oh-columns"),
            tag("p", _method(odds), class_="oh-small"),
            kind="oh-stack",
        )

    def _charts(self, odds: MoveOdds) -> list[Drawing]:
        every = [_bars(other) for other in self.answers.values() if isinstance(other, MoveOdds)]
        return [
            bar_chart(
                title,
                "bid",
                _bars(odds)[n],
                percent=n == 0,
                width=380,
                span=[bar for pair in every for bar in pair[n]],
            )
            for n, title in enumerate(["Chance of making it", "Expected points"])
        ]

    def picture(self) -> Drawing:
        parts = []
        for odds in self.answers.values():
            if isinstance(odds, MoveOdds):
                charts = beside(*self._charts(odds))
                words = note(f"{_verdict(odds)} {odds.remark} {_method(odds)}", charts.width, 13)
                parts += [_hand_picture(odds), charts, words]
            else:
                parts.append(note(odds, 720))
        return stacked(*parts)

    def announcement(self) -> str:
        answers = self.answers.values()
        said = (a if isinstance(a, str) else "" if self.pause() else _verdict(a) for a in answers)
        return " ".join(said).strip()


def _hand_picture(odds: MoveOdds) -> Drawing:
    view = odds.view
    held = cards.row(view.hand or list(filter(None, view.seen)), width=290)
    return beside(held, cards.row([view.upcard], ["turned up"])) if view.upcard else held


def _best(odds: MoveOdds) -> int:
    return int(odds.columns()["points"].argmax())


def _verdict(odds: MoveOdds) -> str:
    assert odds.trials is not None
    best, figures = _best(odds), odds.columns()
    close = figures["points"][best] - figures["points"] <= Z95 * odds.trials.points_error(best)
    level = [str(move) for n, move in enumerate(odds.moves) if close[n] and n != best]
    return (
        f"Bid {odds.moves[best]}: it is made {percentage(figures['chance'][best])} of the time, "
        f"for {figures['points'][best]:.1f} points on average."
    ) + f" Too close to call against {' or '.join(level)}." * bool(level)


def _bars(odds: MoveOdds) -> tuple[list[Bar], list[Bar]]:
    figures, best = odds.columns(), _best(odds)
    rows = zip(odds.moves, *(column.tolist() for column in figures.values()), strict=True)
    by_bid = {
        bid: (chance, mean, error, spread, n == best)
        for n, (bid, chance, mean, error, spread) in enumerate(rows)
    }
    return bid_bars(odds.view.cards, by_bid)


def _method(odds: MoveOdds) -> str:
    assert odds.trials is not None
    view = odds.view
    return (
        f"{view.rules.players} players, {count(view.decks, 'deck')}, {view.rules.scoring.name} "
        f"scoring. Your cards are played by {odds.me.name}, against {odds.opponents.name}. "
        f"{odds.trials.deals:,} deals, worth {odds.effective:,.0f} once weighted to fit the bids."
    )


def hand_explorer(
    hand: Cards = openings.HAND,
    upcard: str | Card | None = openings.UPCARD,
    bids_before: Iterable[int] | None = None,
    *,
    versus: Cards = "",
    rules: Rules | str = CLASSIC,
    play: BotLike = "club",
    seed: int = 0,
) -> HandExplorer:
    """Click or type a hand, and see what each bid is worth. `versus` is a second hand."""
    rules = as_rules(rules)
    if bids_before is None:
        bids_before = openings.BIDS[: rules.players - 1] if hand == openings.HAND else ()
    fields = {
        "first": str(read_hand(hand)),
        "second": str(read_hand(versus)),
        "upcard": "" if upcard is None else str(card(upcard)),
        "bids": " ".join(map(str, listed(bids_before, "The earlier bids"))),
    }
    return HandExplorer(fields, rules, play, seed)
