"""Rebuild the odds in data/, which let the two explorers open at once."""

import csv
import json

import ohhell_lab as oh
from ohhell_lab.bots.bot import BATCHED
from ohhell_lab.odds import openings
from ohhell_lab.odds.hands import MoveOdds
from ohhell_lab.odds.runs import Crew
from ohhell_lab.odds.survey import STORED, plain_table

PLAYERS, LARGEST, DEALS, SEED = range(2, 10), 10, 20_000, 1930


def rows(play: str, players: int) -> list[list[object]]:
    rules, deals = plain_table(players), DEALS // (4 if play == "strong" else 1)  # it is slower
    sizes = range(1, min(LARGEST, 52 * rules.decks // players) + 1)
    odds = oh.trick_odds(sizes, deals, rules=rules, play=play, seed=SEED, progress=False)
    return [
        [play, players, *cell, " ".join(str(round(chance * deals)) for chance in found["chance"])]
        for cell, found in odds.groupby(["cards", "trumps"])
    ]


def opening_trials(play: str) -> dict[str, object]:
    odds = MoveOdds.of(openings.VIEW, play, None, SEED)
    trials = odds.run(None, None, 10_000, Crew(progress=False))
    sums = {name: getattr(trials, name).round(4).tolist() for name in openings.SUMS}
    return {"deals": trials.deals, "effective": round(trials.effective, 4), **sums}


def main() -> None:
    stored = {play: opening_trials(play) for play in BATCHED}
    openings.STORED.write_text(json.dumps(stored) + "\n", encoding="utf-8", newline="\n")
    table = [row for play in BATCHED for players in PLAYERS for row in rows(play, players)]
    with STORED.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["play", "players", "cards", "trumps", "deals_by_tricks"])
        writer.writerows(table)
    print(f"Wrote {len(table)} cells to {STORED}")


if __name__ == "__main__":
    main()
