"""Whole games: how fast they are played, how well a standing is valued, and playing to win."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import loky
import numpy as np

import ohhell_lab as oh
from ohhell_lab.bots.win_chances import winning_chances
from ohhell_lab.odds.chunks import WORKER_SETTINGS
from ohhell_lab.odds.intervals import Z95
from ohhell_lab.rules.scoring import places

from . import Row, seconds
from .strength import SEED, edge

GAMES, ENDINGS, STANDINGS = 20_000, 400, 2_000
FEWEST_IN_A_GROUP = 200
TABLES = {"classic": oh.CLASSIC, "Broad Street": oh.BROAD_STREET}


def speed(name: str, rules: oh.Rules) -> Row:
    alone, games = {"workers": 1, "progress": False}, 8_192
    whole = seconds(partial(oh.simulate_games, rules, games, **alone), 3)  # type: ignore[arg-type]
    one = partial(oh.simulate, deals=games, rules=rules, workers=1, progress=False)
    apart = seconds(lambda: [one(cards) for cards in rules.sizes], 3)
    measured = (
        f"{games * len(rules.sizes) / whole:,.0f} rounds/s: {apart / whole:.2f} of `simulate`"
    )
    return Row(f"`simulate_games`, {name}, `club`", measured, "0.5", apart / whole >= 0.5)


def valuation(name: str, rules: oh.Rules, kinds: tuple[str, ...]) -> Iterator[Row]:
    """Each standing of many games, valued, and then set beside how the game ended."""
    seats = [kinds[seat % len(kinds)] for seat in range(rules.players)]
    last = rules.players - 1  # `order` below takes it to deal first in every game
    games = oh.simulate_games(rules, GAMES, play=seats, dealer=last, seed=SEED, progress=False)
    rng = np.random.default_rng(SEED)
    for left in (1, 3, 8):
        done = len(rules.sizes) - left
        order = (np.arange(rules.players) + done - 1) % rules.players
        totals = games.points[:, :done].sum(axis=1, dtype=np.int32).T[order]
        bots, to_come = [seats[seat] for seat in order], rules.sizes[done:]
        given = np.hstack(
            [
                winning_chances(rules, some, to_come, ENDINGS, rng, bots=bots)
                for some in np.array_split(totals, GAMES // 1_000, axis=1)
            ]
        )
        gaps = 100 * (games.wins.T[order] - given)
        thirds = (np.minimum(given * 3, 2).astype(int) == third for third in range(3))
        cells, within = [], True
        for among in (totals == totals.max(axis=0), *thirds):
            if among.sum() < FEWEST_IN_A_GROUP:
                cells.append("too few")
                continue
            gap = gaps[among].mean()
            error = np.linalg.norm(((gaps - gap) * among).sum(axis=0)) / among.sum()
            cells.append(f"{gap:+.1f} ± {error:.1f}")
            within &= abs(gap) <= 2 + Z95 * error
        who = ", ".join(f"`{kind}`" for kind in kinds)
        measured = f"leaders {cells[0]}; by chance {'; '.join(cells[1:])}"
        yield Row(f"Valuing {name}, {who}, {left} to come", measured, "2 points", within)


def share_won(totals: tuple[int, ...], number: int, knows_the_score: bool) -> float:
    """The last two rounds of a classic game: one `expert` against three `people`."""
    seat, expert, people = number % 4, oh.bot("expert"), oh.bot("people")
    game = replace(oh.Game.new(oh.Rules(shape=[2, 1]), SEED + number, dealer=2), totals=totals)
    while not game.over:
        luck = np.random.default_rng([number, len(game.rounds), len(game.round.moves)])
        view = game.view() if knows_the_score else game.round.view()
        game = game.after((expert if view.seat == seat else people).choose(view, luck))
    finish = places(game.totals)
    return (finish[seat] == 1) / finish.count(1)


def both_ways(totals: tuple[int, ...], number: int) -> list[float]:
    return [share_won(totals, number, knows) for knows in (True, False)]


def rows() -> Iterator[Row]:
    for name, rules in TABLES.items():
        yield speed(name, rules)
        yield from valuation(name, rules, ("people",))
    for kinds in (("strong",), ("people", "club", "strong")):
        yield from valuation("Broad Street", oh.BROAD_STREET, kinds)
    games = oh.simulate_games(games=STANDINGS, play="people", seed=SEED, progress=False)
    standings = map(tuple, games.points[:, :-2].sum(axis=1).tolist())
    pool = loky.get_reusable_executor(env=WORKER_SETTINGS)
    won = 100 * np.array(list(pool.map(both_ways, standings, range(STANDINGS), chunksize=20)))
    gains, (knowing, blind) = won[:, 0] - won[:, 1], won.mean(axis=0)
    gain, error = gains.mean(), gains.std() / STANDINGS**0.5
    measured = f"{knowing:.1f}% of games, against {blind:.1f}%: {edge(gain, error)}"
    yield Row("`expert`, told the totals and not", measured, "3 standard errors", gain >= 3 * error)
