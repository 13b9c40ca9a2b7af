"""A round or a game at an earlier moment, which somebody names as they would slice a list."""

from dataclasses import replace

from ..errors import OhHellError
from ..game import Game
from ..round import Round
from ..view import Move
from .arguments import any_whole


def round_after(played: Round, moves: int | None) -> Round:
    players = played.rules.players
    start = replace(
        played, hands=played.dealt, bids=(None,) * players, won=(0,) * players, tricks=(), trick=()
    )
    return start.after(*_first_moves(played, moves))


def game_after(game: Game, number: int, moves: int | None) -> Game:
    number = any_whole(number, "The round's number")
    dealt = len(game.rounds)
    if not -dealt <= number < dealt:
        raise OhHellError(f"Round {number} has not been dealt: choose from 0 to {dealt - 1}.")
    earlier, chosen = game.rounds[:number], game.rounds[number]
    points = [finished.points for finished in earlier]
    totals = tuple(sum(row[seat] for row in points) for seat in range(game.rules.players))
    start = replace(game, rounds=(*earlier, chosen.rewind()), totals=totals)
    return start.after(*_first_moves(chosen, moves))


def _first_moves(played: Round, moves: int | None) -> tuple[Move, ...]:
    """So many of the moves: None is all of them, and -1 all but the last."""
    return played.moves[: None if moves is None else any_whole(moves, "The number of moves")]
