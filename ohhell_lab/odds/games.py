"""`simulate_games`, and each player's chance of winning as a game went on."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from ..bots.bot import Bot, BotLike
from ..bots.win_chances import winning_chances
from ..rules.errors import OhHellError
from ..rules.game import Game
from ..rules.house import CLASSIC, Rules
from ..rules.reading.arguments import plain, whole
from ..rules.reading.limits import seed_or_fresh
from ..rules.reading.named_rules import as_rules
from ..rules.showing.words import count
from ..sim.games import play_games, win_shares
from ..sim.standing import Totals
from .arguments import names, table_of
from .chunks import Workers, chunk_size, chunks
from .intervals import MAX_DEALS, within_limit
from .simulation import MAX_BYTES

ENDINGS = 2_000  # for each point of a chart
ROTATE = "rotate"
Chances = list[list[float]]


@dataclass(frozen=True, eq=False, repr=False)
class Games:
    """The result of `simulate_games`: the points of many games."""

    points: Totals  # (game, round, seat); none once a target has ended the game
    dealers: NDArray[np.int8]  # (game,): the seat that dealt the first round
    rules: Rules
    play: str
    seed: int

    @cached_property
    def totals(self) -> Totals:
        """(game, seat)."""
        return np.asarray(self.points.sum(axis=1, dtype=np.int32))

    @property
    def wins(self) -> NDArray[np.float32]:
        """(game, seat): 1 for finishing first. A tie is shared."""
        return win_shares(self.totals.T).T

    def __repr__(self) -> str:
        games, rounds, players = self.points.shape
        return (
            f"<{count(games, 'game')} of {count(rounds, 'round')} for {players} players, "
            f"played by {self.play}>"
        )


def simulate_games(
    rules: Rules | str = CLASSIC,
    games: int = 1_000,
    *,
    play: BotLike | Iterable[BotLike] = "club",
    dealer: int | str | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Games:
    """Play so many whole games. `play` is one bot for all, or a list by seat.

    `dealer` is the seat that deals first, or "rotate" to move that round from game to game.
    By default it rotates if the seats hold different bots, and is otherwise the last seat.
    """
    rules = as_rules(rules)
    games = whole(games, "The number of games", 1, MAX_DEALS)
    bots = table_of(play, rules.players)
    dealers = _first_dealers(dealer, bots)
    seed = seed_or_fresh(seed)
    rounds = len(rules.sizes)
    within_limit(games * rounds)
    if games > (most := MAX_BYTES // (4 * (rounds + 1) * rules.players)):
        raise OhHellError(
            f"The result would pass the limit of 2 GB: ask for at most {most:,} games."
        )
    points = np.empty((games, rounds, rules.players), np.int32)
    start = 0
    size = max(chunk_size(bots) // (1 + rounds // 20), 1)
    size += -size % len(dealers)  # so that each chunk takes up the turns where the last left off
    todo = chunks(partial(play_games, rules, bots, dealers), games, seed, size=size)
    cards = games * sum(rules.sizes) * rules.players
    for chunk, part in Workers(workers, executor, progress).run(todo, games, cards, bots):
        points[start : start + chunk.deals] = np.moveaxis(part, -1, 0)
        start += chunk.deals
    return Games(points, np.resize(np.array(dealers, np.int8), games), rules, names(bots), seed)


def _first_dealers(dealer: int | str | None, bots: Sequence[Bot]) -> list[int]:
    """The seats that take it in turns. Seats are not equal, so a fixed one would favour a bot."""
    last = len(bots) - 1
    if plain(dealer) is None:
        dealer = last if all(bot.plays_as(bots[0]) for bot in bots) else ROTATE
    if isinstance(dealer, str) and dealer.strip().lower() == ROTATE:
        return [last, *range(last)]
    return [whole(dealer, f"The dealer, unless it is {ROTATE!r},", 0, last)]


def chances_by_round(game: Game, bots: Sequence[Bot | None]) -> Callable[[], Chances]:
    """The work of finding them, which another process can do. It holds none of the cards."""
    by_seat = [bot.stand_in.name if bot else None for bot in bots]
    finished = [one for one in game.rounds if one.over]
    orders = [one.bidding_order for one in finished]
    return partial(_chances, game.rules, by_seat, [one.points for one in finished], orders)


def _chances(
    rules: Rules,
    by_seat: list[str | None],
    points: Sequence[Sequence[int]],
    bidding_orders: Sequence[Sequence[int]],
) -> Chances:
    """By seat: an even share at the start, and then the chance after each finished round."""
    rng = np.random.default_rng(0)
    found = [[1 / rules.players] * rules.players]
    endings = min(ENDINGS, 1_000 * ENDINGS // len(rules.sizes) ** 2 + 20)  # a long game has fewer
    running = accumulate(np.array(won, np.int32) for won in points)
    for number, (order, totals) in enumerate(zip(bidding_orders, running, strict=True), 1):
        by_place = totals[order, None]
        kinds = [by_seat[seat] for seat in order]
        chances = winning_chances(rules, by_place, rules.sizes[number:], endings, rng, bots=kinds)
        found.append(np.roll(chances[:, 0], order[0]).tolist())
    return found
