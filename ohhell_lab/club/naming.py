"""A night's title, made from words that people wrote or from the name of its file."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath

from ..rules.reading.names import MAX_NAME, UNSTORABLE
from .dates import DATE, date_in_name
from .night import Night


def as_title(parts: Iterable[str], between: str = " ") -> str:
    """These parts as one title that can be stored, cut short if it is too long."""
    words = between.join(filter(None, parts))
    storable = UNSTORABLE.sub("", words)
    return " ".join(storable[:MAX_NAME].split())


def ending_in(title: str, ending: str) -> str:
    """The title with this ending added, unless it has those words. It is cut to make room."""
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
