"""A sheet's columns, listed so that a person can say what each one holds."""

from contextlib import suppress
from typing import NamedTuple

from ...rules.errors import OhHellError
from .blocks import blocks
from .cells import naming_the_file, tabs_in
from .headers import ROWS_SEARCHED, from_likeliest_headings, likeness_to_headings
from .words import MEANINGS, columns, is_word, understood

MOST_COLUMNS = 60
ROLE_IN_WORDS = {"won": "tricks won", "pair": "a player’s bids and tricks", "seat": "seat"}


class PreviewColumn(NamedTuple):
    """One column of a sheet, and what the reader takes it to hold."""

    heading: str
    meaning: str  # "" if it is not understood
    first_values: list[str]


def columns_in(content: bytes, name: str) -> list[PreviewColumn]:
    """The columns of the first table, or else those under the row that looks most like headings."""
    if name.lower().endswith(".json"):
        return []
    with naming_the_file(name):
        tabs = tabs_in(content, None, understood, [])
    if not (rows := from_likeliest_headings(tabs)):
        return []
    top, *below = rows
    lanes = [columns(top)]
    starts = [on_tab[:ROWS_SEARCHED] for on_tab in tabs.values()]
    likeliest_tab = max(starts, key=lambda start: max(map(likeness_to_headings, start)))
    with suppress(OhHellError, StopIteration):  # with no table, that row's headings must do
        _, header, below = next(blocks(likeliest_tab))
        top = header.row
        lanes = (lanes if header.corner else []) + [lane.columns for lane in header.lanes]
    roles = {n: role for lane in lanes for role, places in lane.items() for n in places}
    found: dict[str, PreviewColumn] = {}
    for n in sorted(n for n in top if is_word(top[n].text)):
        role = roles.get(n, "")
        meaning = ROLE_IN_WORDS.get(role, role if role in MEANINGS else "")
        first_values = [row[n].text for row in below[:4] if n in row]
        found.setdefault(top[n].text.casefold(), PreviewColumn(top[n].text, meaning, first_values))
    return list(found.values())[:MOST_COLUMNS]
