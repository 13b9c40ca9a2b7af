"""Numbers and lists as they are said."""

from collections.abc import Sequence


def ordinal(place: int) -> str:
    ending = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def together(names: Sequence[str]) -> str:
    """'Ada, Bo and Cy'."""
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def over_or_under(excess: int) -> str:
    """The total bid against the tricks: '1 over', '2 under' or 'even'."""
    return f"{abs(excess)} {'over' if excess > 0 else 'under'}" if excess else "even"
