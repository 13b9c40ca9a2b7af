"""How many ways there are to deal one card each, when each player may hold only certain cards."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import perm

from ...rules.cards import Card

Holding = frozenset[Card]  # the cards that one player may hold


def ways_to_deal(pack: Mapping[Card, int], holdings: Sequence[Holding], weakest: Card) -> int:
    """The deals in which each player has a card of their holding. Every copy of a card counts.

    A holding with the `weakest` card is counted as any card at all, less the cards outside it.
    The count is right for any holdings. It is quick for those that bids suggest, since "this card
    or better" is then all that is ever asked, and such demands lie one inside another.
    """
    if len(holdings) > sum(pack.values()):
        return 0
    cards = frozenset(pack)
    demands = [
        (cards - holding, True) if weakest in holding else (cards & holding, False)
        for holding in holdings
    ]
    demands.sort(key=lambda demand: len(demand[0]))
    # Cards are of one kind if the same players ask for them. A kind has a bit for each such player.
    kinds = dict.fromkeys(pack, 0)
    for player, (wanted, _) in enumerate(demands):
        for card in wanted:
            kinds[card] |= 1 << player
    sizes: Counter[int] = Counter()
    for card, kind in kinds.items():
        sizes[kind] += pack[card]

    # The ways so far, by the kinds of the cards dealt. Each player's bit is dropped after their
    # turn, so kinds run together and few entries are needed.
    ways: Mapping[tuple[int, ...], int] = {(): 1}
    for _, is_taken_off in demands:
        wanted_kinds = [kind for kind in sizes if kind & 1]
        after: Counter[tuple[int, ...]] = Counter()
        for dealt, so_far in ways.items():
            merged = tuple(kind >> 1 for kind in dealt)
            if is_taken_off:
                after[merged] += so_far  # any card at all, which is dealt at the end
            for kind in wanted_kinds:
                if left := sizes[kind] - dealt.count(kind):
                    one_more = tuple(sorted((*merged, kind >> 1)))
                    after[one_more] += so_far * (-left if is_taken_off else left)
        ways = after
        sizes = _merged(sizes)
    return sum(
        so_far * perm(sizes.total() - len(dealt), len(holdings) - len(dealt))
        for dealt, so_far in ways.items()
    )


def _merged(sizes: Counter[int]) -> Counter[int]:
    """The size of each kind, once the first player's bit is dropped."""
    merged: Counter[int] = Counter()
    for kind, size in sizes.items():
        merged[kind >> 1] += size
    return merged
