"""The date of a night: as it is given, as people write it, and as it is said."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache

from ..rules.errors import OhHellError

FIRST_YEAR = 1900  # a spreadsheet has no earlier date
MONTH_NAMES = (
    "january february march april may june july august september october november december",
    "januar februar märz april mai juni juli august september oktober november dezember",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "januari februari maart april mei juni juli augustus september oktober november december",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
)
MONTHS = {"mrz": 3, "mrt": 3} | {
    name[:letters]: number
    for names in MONTH_NAMES
    for number, name in enumerate(names.split(), 1)
    for letters in (3, 4, len(name))
}
_DAY = r"\d\d?(?:st|nd|rd|th|er)?"
_MONTH = rf"(?:{'|'.join(MONTHS)})\b\.?"
_YEAR = r"(?:19|20)\d\d"
_FORMS = (
    rf"(?:{_YEAR}|\d\d?)[-./]\d\d?[-./](?:{_YEAR}|\d\d?)",
    rf"(?<!game )(?<!week ){_DAY}[-. ]+(?:de |of )?{_MONTH}(?:,?[- ](?:del? )?{_YEAR}|-\d\d)?",
    rf"{_MONTH}[- ]{_DAY}(?:, ?{_YEAR}| {_YEAR})?",
    r"\d\d?(?:/\d\d?|\.\d\d?\.)$",
)
DATE = re.compile(rf"(?<![^\W_])(?:{'|'.join(_FORMS)})(?!\d)", re.IGNORECASE)
TIME = re.compile(r"[ T,]+\d\d?:\d\d.*")
DAY_FIRST, MONTH_FIRST, YEAR_FIRST = ORDERS = ("%d %m %y", "%m %d %y", "%y %m %d")


def night_date(given: object) -> date:
    """From a date, a time on that date, or text such as '2026-03-14'."""
    with suppress(ValueError):
        written = given.isoformat()[:10] if isinstance(given, date) else given
        if isinstance(written, str) and (day := date.fromisoformat(written)).year >= FIRST_YEAR:
            return day
    raise OhHellError(f"{given!r:.40} is not a date since {FIRST_YEAR}: give one like 2026-03-14.")


@lru_cache(4096)
def readings(written: str) -> dict[str, date]:
    """The day that a date means, for each order in which a sheet might be writing its dates."""
    numbers = re.findall(r"\d+", written) if DATE.fullmatch(written) else []
    months = [MONTHS[word] for word in re.findall(r"[^\W\d]+", written.lower()) if word in MONTHS]
    read_as = {order: order for order in ORDERS}
    if months:
        numbers.insert(1, str(months[0]))
        read_as = dict.fromkeys(ORDERS, DAY_FIRST)
    elif re.match(_YEAR, written):
        read_as = dict.fromkeys(ORDERS, YEAR_FIRST)
    elif "-" not in written:  # 25-03-01 may begin with its year, but nobody writes 25/03/01 so
        del read_as[YEAR_FIRST]
    year = "Y" if re.search(_YEAR, written) else "y"
    found = {}
    for order, pattern in read_as.items():
        with suppress(ValueError):
            found[order] = datetime.strptime(" ".join(numbers), pattern.replace("y", year)).date()
    return found


def certain_day(written: list[str], likely_orders: Collection[str] = ()) -> date | None:
    """The one day that these dates mean: by themselves, or else in the likely orders."""
    for orders in (ORDERS, likely_orders):
        days = {day for one in written for order, day in readings(one).items() if order in orders}
        if len(days) == 1:
            return days.pop()
    return None


def date_in_name(file_name: str) -> date | None:
    return certain_day(DATE.findall(file_name.replace("_", " ")))


def date_words(day: date | None) -> str:
    """'14 March 2026'."""
    return f"{day.day} {day:%B %Y}" if day else ""
