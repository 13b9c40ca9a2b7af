"""How long a what-if and a chart take, and what is lost by bidding from the chart alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from unittest.mock import patch

import numpy as np
from numpy.random import Generator

import ohhell_lab as oh
from ohhell_lab.bots.bot import as_bot
from ohhell_lab.bots.search import Positions, Tries
from ohhell_lab.odds import trials
from ohhell_lab.odds.guesses import forecasts
from ohhell_lab.odds.trials import SCORED, measures
from ohhell_lab.panels.explorers.atlas import bidding_atlas
from ohhell_lab.panels.explorers.hand import hand_explorer
from ohhell_lab.panels.part import Urgency
from ohhell_lab.panels.screen import Screen
from ohhell_lab.sim.codes import NO_BID, either, steps
from ohhell_lab.sim.deals import deal
from ohhell_lab.sim.standing import Standing

from . import Row
from .speed import HANDS
from .strength import SEED, edge
from .waits import on_one_core, seven_cards

DEALS = 10_000  # in each seat
FIELDS = ("people", "strong", "club")
OWN_RULES = {
    "6 players, `harsh`": (oh.Rules(players=6, scoring="harsh"), (1, 2, 5)),
    "Broad Street": (oh.BROAD_STREET, (1, 2, 7)),
    "3 players, `soft`, no hook": (oh.Rules(players=3, scoring="soft", hook=False), (1, 2, 7)),
}
HARSH = oh.Rules(scoring="harsh")  # no chart is shipped for it


@dataclass(frozen=True)
class Loss:
    """Points a round that the chart's bid gives up to `strong`'s, and by `strong`'s own rating."""

    points: float
    error: float
    rated: float


def loss(chart: oh.BidChart, field: str, deals: int, rng: Generator) -> Loss:
    """From every seat. Where the two bids differ, `strong` plays out both on the same deal."""
    rules, strong = chart.rules, as_bot("strong")
    seats, gaps, rated = [as_bot(field)] * rules.players, [], []
    nobody = Standing.nobody_leading(rules.players)
    for place in range(rules.players):
        unheard = np.full((rules.players, deals), NO_BID, np.int8)
        dealt = deal(rules, chart.cards, deals, rng)
        found = Positions(rules, dealt, nobody, np.full(deals, place, np.int8), unheard)
        *_, views = found.before_bidding(seats, rng)
        found.bids[:] = either(steps(rules.players) < place, views.board.bids, unheard)
        ours, theirs = chart.bids(views), strong.bid(views, rng)
        worth = forecasts(views)[SCORED]
        rated.append(worth[theirs, np.arange(deals)] - worth[ours, np.arange(deals)])
        gaps.append(np.zeros(deals))
        if len(differ := np.flatnonzero(ours != theirs)):
            never = np.zeros(2 * len(differ), bool)
            tries = Tries(np.tile(differ, 2), np.append(theirs[differ], ours[differ]), never)
            played = found.play_out(tries, seats, strong, strong, rng)
            scored = measures(played, tries, bidding=True, certain=never)[SCORED].reshape(2, -1)
            gaps[-1][differ] = scored[0] - scored[1]
    every = np.concatenate(gaps)
    return Loss(every.mean(), every.std() / len(every) ** 0.5, float(np.mean(rated)))


def losses(name: str, chart: oh.BidChart) -> Row:
    deals = 4 * DEALS // chart.rules.players
    found = [loss(chart, field, deals, np.random.default_rng(SEED)) for field in FIELDS]
    measured = "; ".join(edge(each.points, each.error) for each in found)
    most = 0.15 if chart.cards < 3 else 0.4
    met = all(each.points <= most for each in found)
    work = f"{name}, {chart.cards} card{'s' * (chart.cards > 1)}"
    return Row(work, f"{measured} ({found[1].rated:.2f})", f"{most}", met)


def first_what_if() -> None:
    for hand, upcard, bids in HANDS:
        screen = Screen(hand_explorer(hand, upcard, bids))
        screen.do("what_if")
        screen.work(Urgency.FIRST_ANSWER)


def settled_what_if() -> None:
    for hand, upcard, bids in HANDS:
        oh.what_if(hand, upcard, bids, seed=1)


def first_chart(cards: int, rules: oh.Rules) -> None:
    Screen(bidding_atlas(cards, rules=rules)).work(Urgency.FIRST_ANSWER)


def without_usual() -> None:
    with patch.object(trials, "TWINNED", 0):
        seven_cards("people")


def waits() -> Iterator[Row]:
    times = on_one_core(
        first_what_if, settled_what_if, partial(seven_cards, "people"), without_usual
    )
    first, settled, odds, bare = (took / len(HANDS) for took in times)
    measured = f"{odds:.2f} s: {odds / bare:.2f} × the time without `usual`"
    yield Row("`hand_odds`, 7 cards", measured, "1.5 ×", odds <= 1.5 * bare)
    yield Row("A what-if's first picture, 7 cards", f"{1000 * first:.0f} ms", "300 ms", first < 0.3)
    measured = f"{settled:.1f} s: {settled / odds:.1f} × `hand_odds`"
    yield Row("A settled what-if, 7 cards", measured, "6 ×", settled <= 6 * odds)
    tables = {"`harsh`": (HARSH, (1, 2, 7)), "Broad Street": (oh.BROAD_STREET, (1, 2, 10))}
    for name, (rules, sizes) in tables.items():
        work = f"{name}, with {' / '.join(map(str, sizes))} cards"
        times = on_one_core(*(partial(first_chart, cards, rules) for cards in sizes))
        measured = " / ".join(f"{took:.2f}" for took in times)
        yield Row(f"A chart's first picture, {work}", f"{measured} s", "1 s", max(times) <= 1)
        calls = (partial(oh.bid_chart, n, rules=rules, seed=1, progress=False) for n in sizes)
        times = on_one_core(*calls, runs=1)
        measured = " / ".join(f"{took:.0f}" for took in times)
        yield Row(f"A settled chart, {work}", f"{measured} s", "30 s", max(times) <= 30)


def rows() -> Iterator[Row]:
    yield from waits()
    for cards in range(1, 8):
        yield losses("Classic", oh.bid_chart(cards))
    for name, (rules, sizes) in OWN_RULES.items():
        for cards in sizes:
            yield losses(name, oh.bid_chart(cards, rules=rules, seed=1, progress=False))
