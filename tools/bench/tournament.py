"""A class's tournament: how long thirty files take, and how far its close calls can be trusted."""

import os
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

import ohhell_lab as oh

from . import Row
from .strength import SEED

BOTS, DEALS, MOST_SECONDS = 30, 500, 120
TOURNAMENTS, EQUALS = 200, 8
BIDDER = """
import ohhell_lab as oh

def bid(view):
    worth = sum(WORTH * (card.suit == view.trump) + 0.5 * (card.rank == 14) for card in view.hand)
    return min(view.legal_moves(), key=lambda bid: abs(bid - worth))
"""
CARD_PLAY = {
    "their own card play": "bot = lambda v: bid(v) if v.bidding else max(v.legal_moves())",
    '`oh.bot(bid=..., play="club")`': "bot = oh.bot(bid=bid, play='club')",
    "asking `club` for each card": "bot = lambda v: bid(v) if v.bidding else oh.bot('club')(v)",
}


def timed(kind: str, source: str) -> Row:
    with TemporaryDirectory() as folder, redirect_stdout(StringIO()):
        for n in range(BOTS):
            code = BIDDER.replace("WORTH", str(0.3 + n / BOTS)) + source
            Path(folder, f"bot {n}.py").write_text(code, "utf-8")
        start, used = perf_counter(), sum(os.times()[:4])
        table = oh.tournament(folder, cards=5, deals=DEALS, seed=SEED, workers=2, progress=False)
        seconds, used = perf_counter() - start, sum(os.times()[:4]) - used
    met = seconds < MOST_SECONDS and not table.faults.any()
    measured = f"{seconds:.0f} s, and {used:.0f} s of processor time"
    return Row(f"{BOTS} files, {kind}", measured, f"{MOST_SECONDS} s", met)


def erratic(seed: int) -> Callable[[oh.View], int]:
    """A bidder that is as strong as any other of its kind, but has luck of its own."""
    luck = np.random.default_rng(seed)

    def bid(view: oh.View) -> int:
        worth = sum(card.suit == view.trump for card in view.hand) + luck.normal(0, 0.5)
        bids = (bid for bid in range(view.cards + 1) if bid != view.barred)
        return min(bids, key=lambda bid: abs(bid - worth))

    return bid


def false_calls() -> Row:
    called = 0
    for seed in range(TOURNAMENTS):
        bots = {str(n): oh.bot(bid=erratic(seed * EQUALS + n)) for n in range(EQUALS)}
        table = oh.tournament(bots, cards=2, deals=100, seed=seed, progress=False)
        called += any(len(rivals) < EQUALS - 1 for rivals in table.too_close)
    share = called / TOURNAMENTS
    error = (share * (1 - share) / TOURNAMENTS) ** 0.5
    work = f"{EQUALS} equal bots: tournaments in which any two were told apart"
    measured = f"{called} of {TOURNAMENTS}: {share:.1%} ± {error:.1%}"
    return Row(work, measured, "5%", share <= 0.05 + 2 * error)


def rows() -> Iterator[Row]:
    for kind, source in CARD_PLAY.items():
        yield timed(kind, source)
    yield false_calls()
