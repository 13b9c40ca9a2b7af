"""The showdown: seven cards face up to each, and the best five take the pot."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from ..rules.cards import PICTURES, SUITS, Card, Hand, decks_needed, shuffled
from ..rules.errors import CardError, OhHellError
from ..rules.reading.arguments import plain, whole
from ..rules.reading.limits import MAX_DECKS, MAX_PLAYERS, seed_or_fresh
from ..rules.reading.names import stored_names
from ..rules.reading.spelling import Cards, check_copies, hand
from ..rules.showing.words import count

# From the lowest up, each with how it is said. {0} is the first card's rank, {4} the last's.
CATEGORIES = {
    "high card": "{0} high",
    "pair": "a pair of {0}s",
    "two pair": "two pair, {0}s and {2}s",
    "three of a kind": "three {0}s",
    "straight": "a straight to the {0}",
    "flush": "a flush, {0} high",
    "full house": "a full house, {0}s over {3}s",
    "four of a kind": "four {0}s",
    "straight flush": "a straight flush to the {0}",
    "five of a kind": "five {0}s",
}
_ORDER = list(CATEGORIES)
_SETS = {
    "high card": (),
    "pair": (2,),
    "two pair": (2, 2),
    "three of a kind": (3,),
    "full house": (3, 2),
    "four of a kind": (4,),
    "five of a kind": (5,),
}


@dataclass(frozen=True, order=True, repr=False)
class PokerHand:
    """The best five of some cards. A better hand is greater, and suits never break a tie."""

    category: int
    ranks: tuple[int, ...]
    cards: tuple[Card, ...] = field(compare=False)  # the best five, the telling ones first

    @property
    def name(self) -> str:
        return _ORDER[self.category]

    @property
    def words(self) -> str:
        """'a full house, kings over 9s'."""
        return CATEGORIES[self.name].format(*(PICTURES.get(rank, rank) for rank in self.ranks))

    def __repr__(self) -> str:
        return f"{self.words} ({' '.join(map(str, self.cards))})"


def poker_hand(cards: Cards) -> PokerHand:
    """The best five of five to seven cards, from any number of decks."""
    held = sorted(hand(cards), key=lambda card: -card.rank)
    if not 5 <= len(held) <= 7:
        raise CardError(f"A poker hand is the best five of 5 to 7 cards, and this has {len(held)}.")
    return max(
        PokerHand(_ORDER.index(name), tuple(card.rank for card in five), tuple(five))
        for name, five in _readings(held)
        if five
    )


def _readings(held: list[Card]) -> Iterator[tuple[str, list[Card]]]:
    """The best five for each category, or none. `held` runs from high to low."""
    copies = Counter(card.rank for card in held)
    for name, sizes in _SETS.items():
        yield name, _sets(held, copies, sizes)
    yield "straight", _straight(held)
    for suit in SUITS:
        if len(suited := [card for card in held if card.suit is suit]) >= 5:
            yield "flush", suited[:5]
            yield "straight flush", _straight(suited)


def _sets(held: list[Card], copies: Counter[int], sizes: tuple[int, ...]) -> list[Card]:
    five: list[Card] = []
    for size in sizes:
        rank = next((card.rank for card in held if copies[card.rank] >= size), None)
        if rank is None:
            return []
        five += [card for card in held if card.rank == rank][:size]
        held = [card for card in held if card.rank != rank]
    five += held[: 5 - len(five)]
    return five if len(five) == 5 else []


def _straight(held: list[Card]) -> list[Card]:
    by_rank = {card.rank: card for card in held}
    if 14 in by_rank:
        by_rank[1] = by_rank[14]  # an ace may be low
    for top in by_rank:
        if all(top - step in by_rank for step in range(1, 5)):
            return [by_rank[top - step] for step in range(5)]
    return []


@dataclass(frozen=True)
class Showdown:
    """The hand of poker that ends a night, for one make-believe dollar from each player."""

    hands: Mapping[str, Hand]  # empty for a player whose real cards were not typed in
    decks: int

    @classmethod
    def deal(cls, names: Iterable[str], decks: int = 1, seed: int | None = None) -> "Showdown":
        players, decks = _table(names, decks)
        deck = shuffled(decks, seed_or_fresh(seed), round_number=-1)  # no round has this shuffle
        return cls({name: Hand(deck[7 * n : 7 * n + 7]) for n, name in enumerate(players)}, decks)

    @classmethod
    def from_hands(cls, hands: Mapping[str, Cards], decks: int = 1) -> "Showdown":
        players, decks = _table(hands, decks)
        held = {}
        for name, cards in zip(players, hands.values(), strict=True):
            held[name] = hand(plain(cards) or "")
            if len(held[name]) not in (0, 5, 6, 7):
                has = count(len(held[name]), "card")
                raise CardError(f"{name} has {has}: give all seven, or just the best five.")
        if not any(held.values()):
            raise OhHellError("Give at least one hand: the winner’s is enough.")
        check_copies((card for cards in held.values() for card in cards), decks)
        return cls(held, decks)

    @property
    def best(self) -> dict[str, PokerHand]:
        """Each shown hand, the best first."""
        shown = ((name, poker_hand(cards)) for name, cards in self.hands.items() if cards)
        return dict(sorted(shown, key=lambda pair: pair[1], reverse=True))

    @property
    def winners(self) -> tuple[str, ...]:
        best = self.best
        top = max(best.values())
        return tuple(name for name, five in best.items() if five == top)

    @property
    def pot(self) -> int:
        return len(self.hands)

    @property
    def share(self) -> Fraction:
        """What each winner takes."""
        return Fraction(self.pot, len(self.winners))


def _table(names: Iterable[str], decks: int) -> tuple[tuple[str, ...], int]:
    """The players, and the decks with any added that seven cards each would need."""
    players = stored_names(names)
    whole(len(players), "The number of players", 2, MAX_PLAYERS)
    return players, max(whole(decks, "The decks", 1, MAX_DECKS), decks_needed(len(players), 7))
