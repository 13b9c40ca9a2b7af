"""A night's title, made from words that people wrote or from the name of its file."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath

from ..rules.reading.names import MAX_NAME
from .dates import DATE, date_in_name
from .night import Night


def as_title(parts: Iterable[str], between: str = " ") -> str:
    words = between.join(filter(None, parts))
    storable = re.sub("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "", words)
    return " ".join(storable[:MAX_NAME].split())


def ending_in(title: str, ending: str) -> str:
    """A title that has these words, though its own be cut short to make room."""
    if not ending or re.search(rf"(?i)(?<!\w){re.escape(ending)}(?!\w)", title):
        return title
    return as_title([title[: max(MAX_NAME - len(ending) - 2, 0)], ending], ", ")


def named_after_file(night: Night, file_name: str) -> Night:
    """A sheet's game, with whatever title or date it lacks taken from the file's name."""
    file = PurePath(file_name)
    if file.suffix.lower() == ".json":  # a saved pad says all that it has to
        return night
    words = file.stem.replace("_", " ")
    if day := date_in_name(words):
        words = DATE.sub("", words)
    if not night.date and not DATE.search(night.title):
        night = replace(night, date=day)
    if re.fullmatch(r"(?i)(game \d+)?", night.title):
        night = replace(night, title=ending_in(as_title([words.strip(" -,")]), night.title))
    return night
