"""Who sits where. A seat has a bot, or None for a person."""

from collections.abc import Sequence
from random import Random

from ..bots.bot import Bot, BotLike, as_bot
from ..rules.errors import OhHellError
from ..rules.house import Rules
from ..rules.reading.arguments import listed, plain
from ..rules.showing.words import NAMES

PERSON = "person"
SPEEDS = {"slow": 1500, "steady": 750, "quick": 300, "instant": 0}  # milliseconds a bot's move
Seats = BotLike | Sequence[BotLike | None]


def seat_bots(bots: Seats, players: int) -> list[Bot | None]:
    """Unless every seat is listed, you take seat 0."""
    kinds = (
        [bots] * (players - 1) if isinstance(bots, str) or callable(bots) else listed(bots, "bots")
    )
    if len(kinds) not in (players - 1, players):
        raise OhHellError(
            f"With {players} players, list {players - 1} bots to face you, or all {players} seats "
            f"with None for each person."
        )
    seated = [None if kind in (None, PERSON) else as_bot(kind) for kind in map(plain, kinds)]
    return [None] * (players - len(kinds)) + seated


def default_names(bots: Sequence[Bot | None]) -> list[str]:
    people = [seat for seat, bot in enumerate(bots) if bot is None]
    names = iter(NAMES)
    return ["You" if people == [seat] else next(names) for seat in range(len(bots))]


def dealer_by_lot(rules: Rules, seed: int) -> int:
    """Who deals first. It matters, since that settles who is hooked in each size of hand."""
    return Random(seed).randrange(rules.players)
