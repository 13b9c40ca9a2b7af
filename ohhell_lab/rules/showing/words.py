"""Numbers and lists as they are said."""

from collections.abc import Sequence

NAMES = (  # for players who have none: enough for the largest table
    *("Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo"),
    *("Kit", "Lou", "Max", "Nia", "Oz", "Pia", "Quin", "Ray", "Sol", "Tam"),
)


def count(number: int, thing: str) -> str:
    """'1 trick', '2 tricks'."""
    return f"{number:,} {thing}" + ("" if abs(number) == 1 else "s")


def in_words(number: int) -> str:
    """'two', where a figure could be taken for a card. Large numbers stay as figures."""
    small = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    return small[number] if number < len(small) else str(number)


def ordinal(place: int) -> str:
    ending = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def percentage(chance: float, certain: bool = False) -> str:
    """To the nearest point. Only a chance that is certain is ever shown as never or always."""
    if certain and chance in (0, 1):
        return f"{chance:.0%}"
    return "<1%" if chance <= 0.005 else ">99%" if chance >= 0.995 else f"{chance:.0%}"


def both_chances(chance: float, usual: float | None, certain: bool = False) -> str:
    """'64% of the time as most people play it, and 74% played well'. One figure if they agree."""
    well = percentage(chance, certain)
    if usual is None or percentage(usual, certain) == well:
        return f"{well} of the time"
    return f"{percentage(usual)} of the time as most people play it, and {well} played well"


def together(names: Sequence[str], joint: str = "and") -> str:
    """'Ada, Bo and Cy'."""
    return f" {joint} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def over_or_under(excess: int) -> str:
    """The total bid against the tricks: '1 over', '2 under' or 'even'."""
    return f"{abs(excess)} {'over' if excess > 0 else 'under'}" if excess else "even"
