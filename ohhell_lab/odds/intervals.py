"""How far a simulated figure can be trusted."""

from math import ceil
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..rules.errors import OhHellError
from ..rules.reading.arguments import whole

Float64s = NDArray[np.float64]
Z95 = 1.959964
MAX_DEALS = 100_000_000


def standard_error(chance: ArrayLike, deals: ArrayLike) -> Float64s:
    """One standard error of a chance measured on so many deals.

    Two made-up hits and two misses are mixed in (Agresti and Coull, 1998), so that something
    never seen in a few deals is not reported as impossible for certain.
    """
    padded = np.asarray(deals, float) + 4
    middle = (np.asarray(chance, float) * (padded - 4) + 2) / padded
    return np.asarray(np.sqrt(middle * (1 - middle) / padded))


def deals_to_pin(chance: Float64s, precision: float) -> Float64s:
    """About how many deals bring the 95% interval of `standard_error` within that precision."""
    usual = chance * (1 - chance) * (Z95 / precision) ** 2
    return np.asarray((usual + np.sqrt(usual**2 + 8 * (Z95 / precision) ** 2)) / 2)


def interval(chance: float, error: float) -> tuple[float, float]:
    """The 95% interval of a chance."""
    return max(chance - Z95 * error, 0.0), min(chance + Z95 * error, 1.0)


def give_or_take(error: float, places: int = 2, at_least: float = 0) -> str:
    """'± 0.20' for a standard error of 0.1. Every ± that a learner reads is this 95% interval."""
    return f"± {max(Z95 * error, at_least):.{places}f}"


def plus_or_minus(error: float) -> str:
    """' ± 2', to follow a chance: in percentage points, at least 1. Empty if it is certain."""
    return f" {give_or_take(100 * error, places=0, at_least=1)}" if error else ""


def wilson(share: ArrayLike, tries: ArrayLike) -> tuple[Float64s, Float64s]:
    """The 95% interval of a share (Wilson, 1927). It holds for a handful of tries too."""
    seen, n = np.asarray(share, float), np.asarray(tries, float)
    middle = seen + Z95**2 / (2 * n)
    half = Z95 * np.sqrt(seen * (1 - seen) / n + (Z95 / n) ** 2 / 4)
    low, high = ((middle + side * half) / (1 + Z95**2 / n) for side in (-1, 1))
    return np.clip(low, 0, seen), np.clip(high, seen, 1)


def deal_count(deals: object) -> int:
    return whole(deals, "The number of deals", 1, MAX_DEALS)


def asked_precision(deals: int | None, precision: object, below: float = 1) -> float | None:
    """The half-width of the 95% interval, if that was asked for in place of a number of deals."""
    if precision is None:
        return None
    if deals is not None:
        raise OhHellError("Ask for a number of deals or for a precision, not both.")
    if isinstance(precision, Real) and 1e-6 <= float(precision) < below:
        return float(precision)
    raise OhHellError(
        f"The precision must be a number from 0.000001 to below {below:g}, such as 0.01, "
        f"not {precision!r:.40}."
    )


def deals_for(deals: int | None, precision: float | None, default: int) -> int:
    """The deals asked for, or enough to pin down even a chance of one half to this precision."""
    if (width := asked_precision(deals, precision)) is None:
        return default if deals is None else deal_count(deals)
    return within_limit(ceil((Z95 / 2 / width) ** 2))


def within_limit(deals: int) -> int:
    if deals > MAX_DEALS:
        raise OhHellError(
            f"That takes about {deals:,} deals, and the limit is 100 million in a call: "
            "ask for fewer deals, fewer cases or a looser precision."
        )
    return deals
