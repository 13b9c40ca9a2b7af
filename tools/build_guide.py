"""Rebuild the crib's bidding guide from the odds, and measure it against club."""

import json
from functools import partial

import ohhell_lab as oh
from ohhell_lab.course.guide import BANDS, KINDS, STORED, Tenths, guide

DEALS, MATCH_DEALS, SIZES = 100_000, 5_000, range(1, 11)


def tenths(deals: int, seed: int) -> Tenths:
    """How often each kind of card wins a trick, to the nearest tenth."""
    odds = oh.card_odds(SIZES, deals, seed=seed, progress=False)

    def chance(trump: bool, ranks: tuple[int, ...], sizes: tuple[int, ...]) -> float:
        rows = odds[(odds["trump"] == trump) & odds["rank"].isin(ranks) & odds["cards"].isin(sizes)]
        return float(rows["chance"].mean())

    return {
        name: [round(10 * chance(*kind, sizes)) for sizes in BANDS.values()]
        for name, kind in KINDS.items()
    }


def main() -> None:
    table = tenths(DEALS, seed=1930)
    bidder = oh.bot(bid=partial(guide, tenths=table), play="club")
    played = oh.match(bidder, "club", SIZES, MATCH_DEALS, seed=900_001, progress=False)
    figures = {"edge": played.edge, "error": played.error, "made": played.made[0]}
    figures["club_made"] = played.made[1]
    match = {"deals": MATCH_DEALS} | {name: round(value, 3) for name, value in figures.items()}
    stored = {"tenths": table, "deals": DEALS, "match": match}
    STORED.write_text(json.dumps(stored) + "\n", encoding="utf-8", newline="\n")
    print(stored)


if __name__ == "__main__":
    main()
