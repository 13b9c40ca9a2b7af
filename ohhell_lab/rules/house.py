"""House rules: everything that tables disagree about.

Each rule is a field of Rules, and one method says what it means. Everything else asks that method.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any, Final, Literal

from . import reading
from .cards import SUITS, Pack, Suit, decks_needed
from .scoring import SCORINGS, Scoring

TURNED: Final = "turned"  # trump is the suit of the next card in the pack
DEALER: Final = "dealer"  # or of the dealer's last card, which stays in their hand
Source = Suit | Literal["turned", "dealer"] | None  # where a round's trump comes from
TRUMPS: dict[str, tuple[Source, ...]] = {
    TURNED: (TURNED,),
    "rotation": SUITS,
    "rotation-no-trump": (*SUITS, None),
    **{suit.word: (suit,) for suit in SUITS},
    "never": (None,),
    DEALER: (DEALER,),
}


@dataclass(frozen=True, init=False)
class Rules:
    """One table's rules. Start from CLASSIC or BROAD_STREET, and `replace` what differs."""

    players: int = 4
    stated_decks: int | None = None  # given as decks=. None is as many as the largest hand needs
    peak: int = 7  # the largest hand
    shape: str | tuple[int, ...] = "up-down"  # or the hand sizes themselves
    rounds: int | None = None  # how many, if the shape is fixed or there is a target
    hook: bool | int = True  # on, off, or on from this hand size up
    scoring: Scoring = SCORINGS["classic"]
    trump: str | tuple[Source, ...] = TURNED  # one of TRUMPS, or a rotation of your own
    blind: bool = False  # whether one-card rounds are held to the forehead
    first_lead: str = "left"
    identical: str = "first"  # which of two identical cards wins a trick
    bidding: str = "in-turn"
    lead_trump: str = "any"
    target: int | None = None  # a total that ends the game
    showdown: bool = False  # whether the night ends with a hand of poker

    @property
    def sizes(self) -> tuple[int, ...]:
        """The hand size of each round. Up-down to a peak of 3 is 1, 2, 3, 2, 1."""
        up = tuple(range(1, self.peak + 1))
        down = up[::-1]
        shapes = {"up": up, "down": down, "up-down": up + down[1:], "down-up": down + up[1:]}
        shapes["fixed"] = (self.peak,)
        once = shapes[self.shape] if isinstance(self.shape, str) else self.shape
        if self.rounds is None:
            return once
        ends_where_it_began = self.shape in ("up-down", "down-up") and self.peak > 1
        return tuple(islice(cycle(once[:-1] if ends_where_it_began else once), self.rounds))

    def hooks(self, cards: int) -> bool:
        """Does the hook apply to a hand of this size? Not if the dealer cannot hear the bids."""
        wanted = self.hook if isinstance(self.hook, bool) else cards >= self.hook
        return wanted and not self.sealed

    @property
    def sealed(self) -> bool:
        """Is each bid hidden until all are made?"""
        return self.bidding == "sealed"

    def is_blind(self, cards: int) -> bool:
        return self.blind and cards == 1

    def first_leader(self, bids: Sequence[int]) -> int:
        """The place in the bidding order that leads first. Of equal bids, the earliest counts."""
        fixed = self.fixed_leader(len(bids))
        return bids.index(max(bids)) if fixed is None else fixed

    def fixed_leader(self, players: int) -> int | None:
        """The place that leads first whatever is bid, or None if the highest bidder does."""
        return {"left": 0, "dealer": players - 1, "highest-bidder": None}[self.first_lead]

    @property
    def trump_must_be_broken(self) -> bool:
        """Must a trump have been played before one is led?"""
        return self.lead_trump == "broken"

    @property
    def last_identical_wins(self) -> bool:
        return self.identical == "last"

    def reaches_target(self, totals: Iterable[int]) -> bool:
        """Do these totals end the game, whatever rounds are left?"""
        return self.target is not None and max(totals) >= self.target

    def trump_source(self, pack: Pack, number: int) -> Source:
        """Where trump comes from in this round, counted from 0. None is no trump."""
        sources = self.trump_sources(pack)
        return sources[number % len(sources)]

    def trump_sources(self, pack: Pack) -> tuple[Source, ...]:
        """The sources that the rounds go through. With no card left to turn, there is no trump."""
        sources = TRUMPS[self.trump] if isinstance(self.trump, str) else self.trump
        return tuple(None if source == TURNED and not pack.spare else source for source in sources)

    @property
    def rotation(self) -> tuple[Source, ...]:
        """Each round's trump in turn. It is empty where a card is always turned up instead."""
        if self.trump in (TURNED, DEALER):
            return ()
        return TRUMPS[self.trump] if isinstance(self.trump, str) else self.trump

    def turns_a_card(self, cards: int) -> bool:
        """Is a card turned up in any round of this size?"""
        return any(source in (TURNED, DEALER) for source in self.trump_sources(self.pack(cards)))

    @property
    def dealer_keeps_upcard(self) -> bool:
        return self.trump == DEALER

    @property
    def decks(self) -> int:
        return self.decks_for(self.peak)

    def decks_for(self, cards: int) -> int:
        """The decks in use for a hand of this size, which may be past the peak."""
        return self.stated_decks or decks_needed(self.players, max(cards, self.peak))

    def pack(self, cards: int) -> Pack:
        return Pack(self.decks_for(cards), self.players, cards)

    def replace(self, **changes: Any) -> "Rules":
        """These rules with some of them changed."""
        return Rules(**reading.settings.changed(self, changes))

    def __init__(self, **settings: Any) -> None:
        reading.settings.settle(self, settings, CHOICES)


CHOICES = {
    "shape": ("up-down", "down-up", "down", "up", "fixed"),
    "trump": tuple(TRUMPS),
    "first_lead": ("left", "dealer", "highest-bidder"),
    "identical": ("first", "last"),
    "bidding": ("in-turn", "sealed"),
    "lead_trump": ("any", "broken"),
}
CLASSIC = Rules()
BROAD_STREET = Rules(players=9, peak=10, shape="down-up", scoring="broad-street", showdown=True)
