"""The explanation for a sheet in which no game was found."""

from .cells import Row, Tabs, by_column
from .headers import from_likeliest_headings, role_of
from .words import as_number, columns, has_pairs, heading

MOST_TRICKS = 9  # where a sheet gives no hand sizes, a larger number is taken to be points


def why_no_scores(tabs: Tabs) -> str:
    """Why a sheet gave no game, as far as its cells show and no further."""
    if not (rows := from_likeliest_headings(tabs)):
        return "no scores were found, as it has no filled cells."
    top, *below = rows
    if _holds_only_points(top, below):
        return (
            f"{top.where}: it holds points, but no bids or tricks, so it cannot be scored afresh."
        )
    said = _about_its_headings(top, below)
    unused = (each for row in rows for each in row.values() if not heading(each.text))
    if first := next(unused, None):
        said += f". The first cell that it could not use is {first.text!r:.30}, on {first.where}"
    return (
        f"{top.where}: no scores were found. {said}. A sheet needs entries under Player, Bid and "
        "Won; or under each name’s own Bid and Won; or such as 2/1, beside Cards or Round. If it "
        "has other words for these, say what each column is (columns= in Python)."
    )


def _about_its_headings(top: Row, below: list[Row]) -> str:
    known = [text for text in dict.fromkeys(top.texts()) if heading(text)]
    said = f"It has the headings {', '.join(known):.100}" if known else "It has no known heading"
    if not below:
        return f"{said}, with nothing under them" if known else said
    found = columns(top)
    missing = {"player", "bid", "won"} - set(found)
    if len(missing) == 1 and len(found.get("bid", ())) < 2:
        return f"{said}, but no column is headed {missing.pop().title()}"
    return said


def _holds_only_points(top: Row, below: list[Row]) -> bool:
    """Are there no bids or results, and do most columns have numbers that could not be tricks?"""
    found = columns(top)
    roles = {role_of(text) for row in (top, *below) for text in row.texts()}
    if not found or roles & {"bid", "won", "tricks", "made"} or any(map(has_pairs, below)):
        return False
    numbers = {
        column: [value for each in cells if (value := as_number(each.text)) is not None]
        for column, cells in by_column(below).items()
    }
    sizes = [size for column in found.get("cards", ()) for size in numbers.get(column, ())]
    most_tricks = max(sizes, default=MOST_TRICKS)
    could_be_points = [
        values
        for column, values in numbers.items()
        if values and heading(top[column].text) in ("", "score")
    ]
    are_points = sum(min(values) < 0 or max(values) > most_tricks for values in could_be_points)
    return 2 * are_points > len(could_be_points)
