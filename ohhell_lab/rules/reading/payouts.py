"""A scoring function as a table of its values, which can be compared, saved and sent anywhere."""

from collections.abc import Callable, Collection
from numbers import Real

from ..errors import OhHellError
from ..showing.words import count
from .arguments import whole
from .limits import MAX_CARDS

ScoringFunction = Callable[[int, int, int], float]  # of the bid, the tricks won and the hand size
Grid = tuple[tuple[int, ...], ...]  # by bid, then by tricks won
Payouts = tuple[Grid, ...]  # by hand size, from 1; empty for a size that has no points
MOST_POINTS = 100_000


def payouts_of(function: ScoringFunction, needed: Collection[int]) -> Payouts:
    """The function may fail for a hand size that is not `needed`."""
    grids: list[Grid] = []
    for cards in range(1, MAX_CARDS + 1):
        tricks = range(cards + 1)
        try:
            grids.append(tuple(tuple(_ask(function, b, w, cards) for w in tricks) for b in tricks))
        except OhHellError:
            if cards in needed:
                raise
            grids.append(())
    return tuple(grids)


def _ask(function: ScoringFunction, bid: int, won: int, cards: int) -> int:
    case = f"a bid of {bid} and {won} won, with {count(cards, 'card')}"
    try:
        points: object = function(bid, won, cards)
    except Exception as error:
        raise OhHellError(
            f"The scoring function failed for {case} ({type(error).__name__}: {error}): "
            "it must take bid, won and cards, and give points for every result."
        ) from error
    if isinstance(points, Real) and not isinstance(points, bool) and float(points).is_integer():
        points = int(float(points))
    return whole(points, f"The points for {case},", -MOST_POINTS, MOST_POINTS)


def sizes_paid(payouts: Payouts | None) -> list[int]:
    """The hand sizes that a scoring has points for. A function may have failed for some."""
    return [cards for cards in range(1, MAX_CARDS + 1) if not payouts or payouts[cards - 1]]


def size_paying(payouts: Payouts, bid: int, won: int, cards: int | None) -> int:
    """The hand size to look this result up under. If none is given, all sizes must agree."""
    asked = range(max(bid, won, 1), MAX_CARDS + 1) if cards is None else [cards]
    sizes = [size for size in asked if payouts[size - 1]]
    if not sizes:
        hand = count(cards or max(bid, won), "card")
        raise OhHellError(f"This scoring has no points for {hand}: its function gave none.")
    if len({payouts[size - 1][bid][won] for size in sizes}) > 1:
        raise OhHellError("This scoring pays by the hand size, so give cards= too.")
    return sizes[0]
