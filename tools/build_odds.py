"""Rebuild the odds in data/, which let the odds explorer open at once.

Name bots to rebuild only theirs.
"""

import csv
import sys
from typing import Any

import ohhell_lab as oh
from ohhell_lab.bots.bot import BATCHED, LEVELS
from ohhell_lab.odds.refining import STORED, plain_table
from ohhell_lab.rules.reading.arguments import one_of
from ohhell_lab.rules.reading.decks import largest_hand

PLAYERS, LARGEST, DEALS, SEED = range(2, 10), 10, 20_000, 1930


def rows(play: str, players: int) -> list[list[object]]:
    rules, deals = plain_table(players), DEALS // (4 if LEVELS[play].effort > 1 else 1)
    sizes = range(1, min(LARGEST, largest_hand(players, rules.decks)) + 1)
    odds = oh.trick_odds(sizes, deals, rules=rules, play=play, seed=SEED, progress=False)
    return [
        [play, players, *cell, " ".join(str(round(chance * deals)) for chance in found["chance"])]
        for cell, found in odds.groupby(["cards", "trumps"])
    ]


def main() -> None:
    wanted = [one_of(name, "A bot", BATCHED) for name in sys.argv[1:]] or BATCHED
    with STORED.open(encoding="utf-8", newline="") as file:
        table: list[Any] = [row for row in csv.reader(file) if row[0] in {*BATCHED} - {*wanted}]
    table += [row for play in wanted for players in PLAYERS for row in rows(play, players)]
    table.sort(key=lambda row: BATCHED.index(row[0]))
    with STORED.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["play", "players", "cards", "trumps", "deals_by_tricks"])
        writer.writerows(table)
    print(f"Wrote {len(table)} cells to {STORED}")


if __name__ == "__main__":
    main()
