"""Trick odds that are ready at once and get better for as long as somebody is looking."""

import csv
from collections.abc import Sequence
from functools import cache

import numpy as np

from ..bots.bot import Bot
from ..rules.house import CLASSIC, Rules
from ..storage.shipped import DATA
from .chunks import Chunk
from .tricks import OddsCell, Tally, TrickCounts

STORED = DATA / "trick_counts.csv"
SLICE = 700_000  # cards played by club in one step: well under a tenth of a second
# The deals wanted for the chosen cell and for every cell, stage by stage. 9,604 deals put any
# chance within one percentage point (95%).
STAGES = ((9_604, 1_000), (40_000, 10_000), (160_000, 10_000))


def plain_table(players: int) -> Rules:
    """The rules that the stored counts were made under."""
    rules = CLASSIC.replace(players=players)
    return rules.replace(decks=rules.decks)


def is_plain(rules: Rules) -> bool:
    """Is a round under these rules just a classic one, for so many players?"""
    as_one_round = rules.replace(shape="up-down", peak=1, decks=rules.decks, showdown=False)
    return as_one_round == plain_table(rules.players).replace(peak=1)


@cache
def stored_counts() -> dict[tuple[str, int], dict[OddsCell, Tally]]:
    tables: dict[tuple[str, int], dict[OddsCell, Tally]] = {}
    with STORED.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            table = tables.setdefault((row["play"], int(row["players"])), {})
            cell = OddsCell(int(row["cards"]), int(row["trumps"]))
            table[cell] = np.array(row["deals_by_tricks"].split(), np.int64)
    return tables


def opening_counts(rules: Rules, bot: Bot, seed: int) -> TrickCounts:
    """The stored counts if they fit this table, or else none."""
    fits = not bot.functions and is_plain(rules)
    stored = stored_counts().get((bot.name, rules.players), {}) if fits else {}
    return TrickCounts(rules, bot, seed, dict(stored))


def shortfalls(
    counts: TrickCounts, chosen: OddsCell, others: Sequence[OddsCell]
) -> list[tuple[OddsCell, int]]:
    """The cells that most want deals, each with how many. Empty when there are enough."""
    for for_chosen, for_all in STAGES:
        wanted = {chosen: for_chosen} | {cell: for_all for cell in others if cell != chosen}
        short = [(cell, n - counts.deals(cell)) for cell, n in wanted.items()]
        if short := [(cell, deals) for cell, deals in short if deals > 0]:
            return short
    return []


def next_step(
    counts: TrickCounts, short: Sequence[tuple[OddsCell, int]], slices: int = 1
) -> list[Chunk[tuple[OddsCell, Tally]]]:
    """Only a little work, so that whoever is waiting may change their mind between steps."""
    budget, effort = slices * SLICE, counts.bot.effort
    step: list[Chunk[tuple[OddsCell, Tally]]] = []
    for cell, deals in short:
        each = cell.cards * counts.rules.players
        deals = min(deals, max(budget // (each * effort), 16))
        step += counts.chunks(cell, deals)
        # Even a tiny batch costs about as much as 2,000 deals, in Python's own time.
        budget -= (deals * effort + 2_000) * each
        if budget <= 0:
            break
    return step
