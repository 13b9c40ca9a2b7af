"""Duplicate matches between the bots."""

from collections.abc import Iterator, Sequence
from itertools import starmap

import numpy as np

import ohhell_lab as oh

from . import Row

SEED = 900_001  # training and tuning use seeds below 10,000
SIZES = (1, 3, 5, 7, 10)
LADDER = (("club", "random", 20_000), ("strong", "club", 10_000), ("expert", "strong", 100))
TABLES: dict[str, tuple[oh.Rules, int | tuple[int, ...]]] = {
    "3 players, 7 cards": (oh.Rules(players=3), 7),
    "6 players, 7 cards": (oh.Rules(players=6), 7),
    "Broad Street, 1 to 10 cards": (oh.BROAD_STREET, SIZES),
    "2 players, 10 cards": (oh.Rules(players=2), 10),
    "13 cards, no trump": (oh.CLASSIC, 13),
    "blind, 1 card": (oh.Rules(blind=True), 1),
    "blind, 1 card, the dealer's card is trump": (oh.Rules(blind=True, trump="dealer"), 1),
    "untrained: sealed bids, 1 to 10 cards": (oh.Rules(bidding="sealed"), SIZES),
    "untrained: trump must be broken, 1 to 10 cards": (oh.Rules(lead_trump="broken"), SIZES),
    "untrained: the dealer's card is trump, 1 to 10 cards": (oh.Rules(trump="dealer"), SIZES),
    "every other round no trump, 1 to 10 cards": (oh.Rules(trump=["turned", None]), SIZES),
    "untrained: `lose-ten-times`, 1 to 10 cards": (oh.Rules(scoring="lose-ten-times"), SIZES),
    "untrained: `rising`, 1 to 10 cards": (oh.Rules(scoring="rising"), SIZES),
    "untrained: `keep-if-over`, 1 to 10 cards": (oh.Rules(scoring="keep-if-over"), SIZES),
    "untrained: 12 players, 3 decks, 1 to 10 cards": (oh.Rules(players=12, peak=10), SIZES),
    "untrained: 20 players, 1 and 5 cards": (oh.Rules(players=20), (1, 5)),
    "untrained: 20 players, 8 decks, 20 cards": (oh.Rules(players=20, peak=20), 20),
    "untrained: 16 players, 8 decks, 26 cards": (oh.Rules(players=16, peak=26), 26),
    "untrained: 4 players, 8 decks, 7 cards": (oh.Rules(decks=8), 7),
    "untrained: 2 players, 25 cards": (oh.Rules(players=2), 25),
    "untrained: 4 players, 2 decks, 25 cards": (oh.CLASSIC, 25),
}
HUGE_ROUNDS = ((20, 20), (12, 23), (14, 23), (16, 25), (16, 26))  # players and cards


def edge(points: float, error: float) -> str:
    return f"{points:+.2f} ± {error:.2f}"


def by_size(edges: Sequence[float], errors: Sequence[float]) -> tuple[str, float, float]:
    """Each of SIZES in words, then the mean from three cards up and its standard error."""
    each = "; ".join(f"{n}: {edge(*pair)}" for n, *pair in zip(SIZES, edges, errors, strict=True))
    mean, error = float(np.mean(edges[1:])), float(np.linalg.norm(errors[1:]) / len(errors[1:]))
    return f"**{edge(mean, error)}** ({each})", mean, error


def rows() -> Iterator[Row]:
    played = oh.simulate(5, 100_000, seed=SEED)
    made = (played.bids == played.won).mean(axis=1)
    measured = f"{100 * made.mean():.1f}% ± {100 * made.std() / len(made) ** 0.5:.1f}"
    yield Row(
        "Bids made by four `club` bots, 5 cards, 100,000 deals", measured, "50%", made.mean() >= 0.5
    )
    for challenger, field, deals in LADDER:
        results = [
            oh.match(challenger, field, n, deals, seed=SEED + n, progress=False) for n in SIZES
        ]
        measured, mean, error = by_size([r.edge for r in results], [r.error for r in results])
        least = 1 if challenger == "strong" else 0
        target = "3 standard errors, and 1 point" if least else "3 standard errors"
        work = f"`{challenger}` against `{field}`, {deals:,} deals a size"
        yield Row(work, measured, target, mean >= max(3 * error, least))
    for name, (rules, cards) in TABLES.items():
        deals = 200 if rules.players > 9 else 2_000
        result = oh.match("strong", "club", cards, deals, rules=rules, seed=SEED, progress=False)
        work = f"`strong` against `club`, {name}, {deals:,} deals"
        yield Row(work, edge(result.edge, result.error), "not below 0", result.edge >= 0)
    yield from starmap(card_play, HUGE_ROUNDS)


def card_play(players: int, cards: int) -> Row:
    """What `strong`'s cards gain over `club`'s, for `club`'s bids."""
    rules, gains = oh.Rules(players=players, peak=cards), []
    for field in ("club", "people"):
        strong, club = (
            oh.match(oh.bot(play=play), field, cards, 100, rules=rules, seed=SEED, progress=False)
            for play in ("strong", "club")
        )
        gain = edge(strong.edge - club.edge, float(np.hypot(strong.error, club.error)))
        gains.append(f"{gain} among `{field}`")
    work = f"`strong`'s cards less `club`'s, {players} players, {cards} cards, 100 deals"
    return Row(work, "; ".join(gains))
