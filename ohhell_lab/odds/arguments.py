"""What every odds call is told about the table, checked once and reported with the answer."""

from collections.abc import Iterable
from typing import Any

from ..bots.bot import Bot, BotLike, as_bot
from ..rules.errors import OhHellError
from ..rules.house import Rules
from ..rules.reading.arguments import is_list, listed
from ..rules.reading.decks import dealable
from ..rules.reading.limits import hand_size
from ..rules.reading.named_rules import as_rules


def hand_sizes(cards: int | Iterable[int]) -> list[int]:
    sizes = sorted(set(map(hand_size, cards if is_list(cards) else [cards])))  # type: ignore[arg-type]
    if not sizes:
        raise OhHellError("Give at least one hand size, such as cards=5 or cards=range(1, 8).")
    return sizes


def with_decks_for(rules: Rules | str, cards: int) -> Rules:
    """The rules with the decks fixed at what the largest hand asked about needs."""
    rules = as_rules(rules)
    return rules.replace(decks=rules.decks_for(dealable(cards, rules)))


def table_of(play: BotLike | Iterable[BotLike], players: int) -> list[Bot]:
    """A bot for each place: one kind for all, or a list in the bidding order."""
    if isinstance(play, str) or not isinstance(play, Iterable):
        return [as_bot(play)] * players
    kinds = listed(play, "play")
    if len(kinds) != players:
        raise OhHellError(f"Give one bot for all, or one for each of the {players} players.")
    # Players of one kind share a bot, and so are asked for their cards together.
    named = {kind: as_bot(kind) for kind in kinds if isinstance(kind, str)}
    return [named[kind] if isinstance(kind, str) else as_bot(kind) for kind in kinds]


def names(bots: Iterable[Bot]) -> str:
    return ", ".join(dict.fromkeys(bot.name for bot in bots))


def report(rules: Rules, bots: Iterable[Bot], seed: int) -> dict[str, Any]:
    """For a DataFrame's `attrs`."""
    return {"players": rules.players, "decks": rules.decks, "play": names(bots), "seed": seed}
