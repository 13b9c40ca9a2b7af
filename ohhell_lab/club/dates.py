"""The date of a night: as it is given, as a file's name has it, and as it is said."""

import re
from contextlib import suppress
from datetime import date

from ..rules.errors import OhHellError

FIRST_YEAR = 1900  # a spreadsheet has no earlier date


def night_date(given: object) -> date:
    """From a date, a time on that date, or text such as '2026-03-14'."""
    with suppress(ValueError):
        written = given.isoformat()[:10] if isinstance(given, date) else given
        if isinstance(written, str) and (day := date.fromisoformat(written)).year >= FIRST_YEAR:
            return day
    raise OhHellError(f"{given!r:.40} is not a date since {FIRST_YEAR}: give one like 2026-03-14.")


def date_in_name(file_name: str) -> date | None:
    with suppress(OhHellError):
        if found := re.search(r"\d{4}-\d\d-\d\d", file_name):
            return night_date(found[0])
    return None


def date_words(day: date | None) -> str:
    """'14 March 2026'."""
    return f"{day.day} {day:%B %Y}" if day else ""
