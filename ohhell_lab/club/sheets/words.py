"""The words and numbers that people write on a score sheet."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from .cells import Cell, refusal

HEADINGS = {
    "game": "game, games, night, session, match, week, table",
    "date": "date, game date, date played",
    "time": "time",  # known only so that 19:10 is never taken for an entry
    "round": "round, rounds, rd, rnd",
    "cards": "cards, cards dealt, dealt, hand size, size, cards each, cards per player, "
    "cards in hand, cards per hand, card count, tricks available",
    "dealer": "dealer, dealt by, is dealer",
    "seat": "seat",
    "player": "player, players, name, names, who, nickname",
    "bid": "b, bid, bids, call, calls, called, tricks bid, tricks called, bid tricks, prediction",
    "won": "won, taken, got, took, tricks won, tricks taken, tricks got, tricks made, won tricks, "
    "actual, actual tricks",
}
# These can mean other things, so they count only where no plainer heading does, in this order.
SECOND_BEST = {
    "hand": "round",
    "deal": "round",
    "tricks": "won",
    "made": "won",
    "wins": "won",
    "result": "won",
    "w": "won",
    "t": "won",
}
SCORE = {"score", "scores", "points", "pts", "s", "total", "totals", "running", "cumulative"}
_MEANING = {words: role for role, listed in HEADINGS.items() for words in listed.split(", ")}
_FILLER = {"number", "num", "no", "nr", "id", "of", "the", "your"}
DASHES = {"-", "–", "—"}
_TOTAL = r"((grand|final|game|sub) ?)?(totals?|sum)( scores?| points)?\W*"
_SCORES = r"final|(final )?(scores?|points)"  # but "Final" may as well be a game or a round
_OTHER_SUMS = (
    r"(total |sum of )(bids?|calls?|tricks|won)|bids|over/under|place|rank|position|average"
)
_DATE = r"\d+[-. ][^\W\d]{3,}|[^\W\d]{3,}[-. ]\d\d$|\d+[-./]\d+[-./]\d+"


@lru_cache(4096)
def heading(text: str) -> str:
    """What a column holds, a word of SECOND_BEST, or "" if it is none of ours."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-zD])|\(.*\)", " ", text[:60]).casefold()
    words = [word for word in re.findall(r"[^\W_]+", spaced) if word not in _FILLER]
    if text.endswith("?") and "dealer" not in words:  # "Won?" is a yes or a no
        return ""
    if SCORE & set(words) and set(words) <= {*SCORE, "round", "hand", "game", "so", "far"}:
        return "score"
    phrase = " ".join(words).replace("player name", "player").replace("dealer name", "dealer")
    plain = _MEANING.get(phrase) or _MEANING.get(text.casefold(), "")
    return plain or (phrase if phrase in SECOND_BEST else "")


def columns(row: Sequence[Cell], among: Sequence[int]) -> dict[str, list[int]]:
    """For each thing that these columns hold, which of them do. Unused words stay."""
    found: dict[str, list[int]] = {}
    for column in among:
        found.setdefault(heading(row[column].text), []).append(column)
    for word, role in SECOND_BEST.items():
        if word in found and role not in found:
            found[role] = found.pop(word)
    found.pop("", None)
    return found


def means_total(text: str, surely: bool = False) -> bool:
    return bool(re.fullmatch(_TOTAL if surely else f"{_TOTAL}|{_SCORES}", text.casefold()))


def means_another_sum(text: str) -> bool:
    return bool(re.fullmatch(_OTHER_SUMS, text.casefold()))


def looks_like_date(text: str) -> bool:
    return bool(re.match(_DATE, text))


@lru_cache(4096)
def as_number(text: str) -> int | None:
    """2 from '2', '2.0', '2,00' or '+2'. Three noughts might be thousands, so they are not read."""
    text = re.sub(r"^\((.*)\)$", r"-\1", text.lstrip("'")).replace("−", "-").replace("–", "-")
    if not re.fullmatch(r"[+-]?\d{1,9}([.,](?!000$)\d{0,20})?([eE]\+?0\d)?", text):
        return None
    value = float(text.replace(",", "."))
    return int(value) if value.is_integer() else None


def number(cell: Cell, what: str) -> int | None:
    """A blank or a dash is None, and never zero."""
    if not cell.text or cell.text in DASHES:
        return None
    if (value := as_number(cell.text)) is None:
        raise refusal(cell.where, f"{what} is {cell.text!r:.30}, which is not a whole number.")
    return value


@lru_cache(4096)
def as_label(text: str) -> int | None:
    """3 from '3', 'R3', 'Round 3', '3rd' or '3 cards'."""
    around = r"(?i)^((round|hand|deal|rd|r|h)\.? ?)?#?|(st|nd|rd|th| ?cards?)$"
    return as_number(re.sub(around, "", text))


def pair(cell: Cell) -> tuple[Cell, Cell] | None:
    """The bid and the tricks won, from '2/1'. '2/' and '2' are a bid with no result yet."""
    bid, _, won = (part.strip() for part in _slashed(cell.text).partition("/"))
    readable = all(not part or part in DASHES or as_number(part) is not None for part in (bid, won))
    return (Cell(bid, cell.where), Cell(won, cell.where)) if readable else None


def has_pairs(cells: Iterable[Cell]) -> bool:
    return any("/" in _slashed(cell.text) and pair(cell) for cell in cells)


@lru_cache(4096)
def _slashed(text: str) -> str:
    return re.sub(r"[\\:|]|(?<=\d) ?[-–](?= ?\d)", "/", text)
