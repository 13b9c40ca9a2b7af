"""A tournament's result: who came where, and which of those places may be luck."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from ...rules.reading.names import name_key
from ...sim.codes import Mask
from ..intervals import Float64s

FALSE_CALLS = 0.05
FEWEST_TO_CALL = 30  # deals. With fewer, the error is itself too uncertain
DIGITS = 9  # past which two edges differ only by rounding


class League(pd.DataFrame):
    """The result of `tournament`: a DataFrame that draws itself, for as long as it is unchanged.

    Whatever pandas makes from it, such as a slice, is a plain DataFrame.
    """

    _metadata = ["_as_played"]  # noqa: RUF012  (pandas asks for a list)
    _as_played: pd.DataFrame

    @property
    def _unchanged(self) -> bool:
        played = getattr(self, "_as_played", None)
        return played is not None and self.equals(played)

    def _drawing(self) -> Any:
        from ...draw.league import league_table

        return league_table(self._as_played)

    def __repr__(self) -> str:
        """The drawing in words. To fit a terminal, pandas would leave out the edges."""
        return repr(self._drawing()) if self._unchanged else super().__repr__()

    def _repr_svg_(self) -> str | None:
        return self._drawing()._repr_svg_() if self._unchanged else None

    def _repr_html_(self) -> str | None:
        """None while there is a drawing, because a notebook would rather show HTML."""
        return None if self._unchanged else pd.DataFrame(self)._repr_html_()  # type: ignore[operator]


def league(
    edges: Mapping[str, Float64s], faults: Mapping[str, str], attrs: Mapping[str, Any]
) -> League:
    """From the edge in each deal of the bots that finished, and the fault of each that did not."""
    means = {name: round(float(each.mean()), DIGITS) + 0.0 for name, each in edges.items()}
    names = sorted(edges, key=lambda name: (-means[name], name_key(name)))
    close = too_close([edges[name] for name in names])
    rows: dict[str, tuple[int, float, float, str, tuple[str, ...]]] = {}
    for name, near in zip(names, close, strict=True):
        place = 1 + sum(other > means[name] for other in means.values())
        error = round(float(edges[name].std(ddof=1) / len(edges[name]) ** 0.5), DIGITS)
        rivals = tuple(names[n] for n in np.flatnonzero(near))
        rows[name] = place, means[name], error, "", rivals
    for name in sorted(faults, key=name_key):
        rows[name] = len(edges) + len(faults), np.nan, np.nan, faults[name], ()
    table = pd.DataFrame(
        list(rows.values()),
        index=pd.Index(list(rows), name="name"),
        columns=["place", "edge", "error", "faults", "too_close"],
    )
    table.attrs.update(attrs)
    result = League(table.copy())
    result.attrs.update(attrs)
    result._as_played = table
    return result


def too_close(edges: Sequence[Float64s]) -> Mask:
    """(bot, bot), from each bot's edge in each deal: could the gap between the two be luck?

    Both had the same deals, so a gap's error comes from their difference in each. Thirty bots
    make 435 gaps, some of which look large by chance, so the bar rises until no more than one
    in twenty of those that are called should be luck (Benjamini and Hochberg, 1995).
    """
    close = ~np.eye(len(edges), dtype=bool)
    if len(edges) < 2 or len(edges[0]) < FEWEST_TO_CALL:
        return close
    by_luck = np.array([_by_luck(one - other) for one, other in combinations(edges, 2)])
    rising = np.sort(by_luck)
    passed = rising[rising <= FALSE_CALLS * np.arange(1, len(rising) + 1) / len(rising)]
    first, second = np.triu_indices(len(edges), 1)
    close[first, second] = close[second, first] = by_luck > passed.max(initial=0)
    return close


def _by_luck(differences: Float64s) -> float:
    """The chance that two equal bots would be this far apart, either way."""
    gap = round(abs(float(differences.mean())), DIGITS)
    error = float(differences.std(ddof=1)) / len(differences) ** 0.5
    if not gap:
        return 1.0
    return 2 * NormalDist().cdf(-gap / error) if error else 0.0
