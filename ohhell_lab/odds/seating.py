"""Who is taken to sit in each seat, when one player's moves are judged."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..bots.bot import Bot, BotLike, as_bot
from ..bots.evidence import cards_read
from ..rules.errors import OhHellError
from ..rules.house import Rules
from ..rules.reading.arguments import listed, plain
from ..rules.showing.words import ordinal, together
from ..rules.view import View

PEOPLE, GOOD_PLAYER = "people", "strong"  # the defaults of every adviser
Opponents = BotLike | Iterable[BotLike | None]
# With at least so many of both, `strong` is not reliably the better player: see docs/bots.md.
HUGE_TABLE, HUGE_HAND = 14, 23


def good_player(rules: Rules, cards: int) -> str:
    """The bot that plays our later cards, unless another is named."""
    return "club" if rules.players >= HUGE_TABLE and cards >= HUGE_HAND else GOOD_PLAYER


def opponents(play: Opponents) -> Bot | tuple[Bot | None, ...]:
    """One bot for all, or one for each seat."""
    if isinstance(play, str) or callable(play) or not isinstance(play, Iterable):
        return as_bot(play)
    return tuple(None if plain(kind) is None else as_bot(kind) for kind in listed(play, "play"))


@dataclass(frozen=True)
class Seating:
    """The bot that is taken to sit in each seat, when one player's moves are judged."""

    bots: tuple[Bot, ...]  # by seat; the one in our own seat plays our later cards
    seat: int
    past_strong: bool = False  # no bot was named for our seat, and the round is too big for strong

    @classmethod
    def of(cls, view: View, play: Opponents = PEOPLE, me: BotLike | None = None) -> "Seating":
        """Seat the bots for this view. In a list, None stands for ourselves, or for a person."""
        given, players = opponents(play), view.rules.players
        each = [given] * players if isinstance(given, Bot) else list(given)
        if len(each) != players:
            raise OhHellError(
                f"Give one bot for all, or one for each of the {players} seats with None for "
                f"your own, not {len(each)}."
            )
        return cls.around(each, view.seat, me, good_player(view.rules, view.cards))

    @classmethod
    def around(
        cls, others: Sequence[Bot | None], seat: int, me: BotLike | None, good: str
    ) -> "Seating":
        """`me` takes our seat, or failing that the `good` player. Any other None is a person."""
        bots = [bot or as_bot(PEOPLE) for bot in others]
        bots[seat] = as_bot(good if me is None else me)
        return cls(tuple(bots), seat, past_strong=me is None and good != GOOD_PLAYER)

    @cached_property
    def players(self) -> list[Bot]:
        """Who really plays. Seats that play alike share a bot, so are asked for cards together."""
        shared: dict[object, Bot] = {}
        stand_ins = (bot.stand_in for bot in self.bots)
        return [shared.setdefault((bot.bidder, bot.player), bot) for bot in stand_ins]

    @property
    def me(self) -> str:
        return self.bots[self.seat].stand_in.name

    @property
    def others(self) -> list[str]:
        """Their names in seat order, or one name if all are alike."""
        names = [bot.stand_in.name for seat, bot in enumerate(self.bots) if seat != self.seat]
        return names[:1] if len(set(names)) == 1 else names

    @property
    def has_functions(self) -> bool:
        return any(bot.functions for bot in self.bots)

    @property
    def against(self) -> str:
        """'club bots', or 'people-like and strong bots'."""
        names = (name.replace(PEOPLE, "people-like") for name in dict.fromkeys(self.others))
        return f"{together(list(names))} bots"

    @property
    def remark(self) -> str:
        remarks = []
        if any(bot.stand_in is not bot for bot in self.bots):
            remarks.append("Here strong plays in place of expert, which is far too slow.")
        if self.past_strong:
            remarks.append(
                f"With {HUGE_TABLE} or more players and {HUGE_HAND} or more cards, club plays your "
                "later cards: strong is not reliably better there."
            )
        return " ".join(remarks)

    def misread(self, view: View, loosened: Collection[int]) -> str:
        """A remark on the moves that the sampler left unread, or had to read more loosely."""
        unread = ""
        if (latest := cards_read(view)) is not None:
            unread = (
                "In a round this long, the others' hands are guessed from their bids, their voids "
                f"and their last {latest} cards."
            )
        return f"{unread} {self._misfits(view, loosened)}".strip()

    def _misfits(self, view: View, seats: Collection[int]) -> str:
        if not seats:
            return ""
        places = [ordinal(n) for n, seat in enumerate(view.bidding_order, 1) if seat in seats]
        bots = together(sorted({self.bots[seat].name for seat in seats}))
        return (
            f"No hands were found with which {bots} would have moved as the {together(places)} to "
            "bid did, so those moves are read as a person's."
        )
