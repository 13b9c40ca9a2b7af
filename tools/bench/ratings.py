"""Do five games put the bots of a rating's scale in order?"""

from collections.abc import Iterator

import ohhell_lab as oh
from ohhell_lab.coach.decisions import YARDSTICKS
from ohhell_lab.coach.rating import ENOUGH_ROUNDS, RatedRound, Rating, rated_rounds
from ohhell_lab.coach.records import reviewed
from ohhell_lab.odds.chunks import Workers

from . import Row
from .strength import SEED

SETS, GAMES = 6, 5


def played_by(name: str, rules: oh.Rules, seed: int) -> oh.Game:
    """That bot in seat 0, among `people`."""
    game = oh.Game.new(rules, seed)
    ours, theirs = oh.bot(name, seed), oh.bot("people", seed + 1)
    while not game.over:
        game = game.after((theirs if game.view().seat else ours)(game.view()))
    return game


def rounds_of(name: str, number: int) -> list[RatedRound]:
    """One set of games. Each bot has cards of its own, as three learners would."""
    first = SEED + 1_000 * YARDSTICKS.index(name) + 10 * GAMES * number
    games = [played_by(name, oh.CLASSIC, first + 10 * n) for n in range(GAMES)]
    found, _ = reviewed(games, 0, None, None, Workers(progress=False), with_marks=True)
    return list(rated_rounds(found))


def rows() -> Iterator[Row]:
    sets = [{name: rounds_of(name, number) for name in YARDSTICKS} for number in range(SETS)]
    in_order = 0
    for number, played in enumerate(sets, 1):
        found = {name: Rating.of(rounds) for name, rounds in played.items()}
        cells = (f"`{name}` {r.cost:.2f} ± {r.error:.2f}" for name, r in found.items())
        yield Row(f"Set {number}", ", ".join(cells))
        in_order += found["greedy"].cost > found["people"].cost > found["strong"].cost
    yield Row("Sets in the right order", f"{in_order} of {SETS}", "all", in_order == SETS)

    every = {name: [each for played in sets for each in played[name]] for name in YARDSTICKS}
    for length in (ENOUGH_ROUNDS, GAMES * len(oh.CLASSIC.sizes)):
        cells_by_bot = []
        for name, rounds in every.items():
            starts = range(0, len(rounds) - length + 1, length)
            right = sum(Rating.of(rounds[n : n + length]).like == name for n in starts)
            cells_by_bot.append(f"`{name}` {right} of {len(starts)}")
        yield Row(f"Ranked as itself after {length} rounds", ", ".join(cells_by_bot))

    pooled = Rating.of(every["people"])
    measured = f"{pooled.cost:.2f} ± {pooled.error:.2f}, and {pooled.marks['people']:.2f}"
    yield Row("`people`'s rating over all its games, and its mark in them", measured)
