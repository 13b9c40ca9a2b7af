"""Players' names: which can be shown and stored, and when two are the same."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from unicodedata import category, normalize

from ..errors import OhHellError
from .arguments import listed

MAX_NAME = 60
# A phone curls the marks that a laptop leaves straight. The plain one comes first.
ALIKE = ("'’\u2018\u02bc`\xb4", "-\u2010\u2011–—", '"“”', " \u115f\u1160\u2800\u3164\uffa0")
STRAIGHTENED = {ord(mark): marks[0] for marks in ALIKE for mark in marks}
# Beside Unicode's formatting codes, these take no room on the screen.
UNSEEN = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Control codes, halves of surrogate pairs, and the two characters that XML forbids besides.
UNSTORABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def folded(name: str) -> str:
    """A name without its capitals, and with its accents joined to their letters."""
    return normalize("NFKC", name).casefold()


@lru_cache(4096)
def name_key(name: str) -> str:
    """What two names share if they are one name, whichever keyboard typed each."""
    seen = "".join(letter for letter in UNSEEN.sub("", name) if category(letter) != "Cf")
    # Twice, because folding takes one mark apart and makes others.
    return " ".join(folded(seen.translate(STRAIGHTENED)).translate(STRAIGHTENED).split())


def stored_name(name: object) -> str:
    """A name with its spaces tidied, if it can be stored. In an older file it may look blank."""
    tidy = " ".join(name.split()) if isinstance(name, str) else ""
    if isinstance(name, str) and not tidy:
        raise OhHellError(f"A name is blank: type one of 1 to {MAX_NAME} characters.")
    if not 1 <= len(tidy) <= MAX_NAME:
        raise OhHellError(f"A name must be text of 1 to {MAX_NAME} characters, not {name!r:.70}.")
    if UNSTORABLE.search(tidy):
        raise OhHellError(f"The name {name!r} holds an invisible control code: type it again.")
    return tidy


def player_name(name: object) -> str:
    """A name that somebody has just given, if it can be stored and seen."""
    tidy = stored_name(name)
    if not name_key(tidy):
        raise OhHellError(f"A name is blank: type one of 1 to {MAX_NAME} characters that show.")
    return tidy


def player_names(names: object) -> tuple[str, ...]:
    return _all_different(map(player_name, listed(names, "The names")), name_key)


def stored_names(names: object) -> tuple[str, ...]:
    """The players of a stored game, who in an older file may be both O'Neil and O’Neil."""
    return _all_different(map(stored_name, listed(names, "The names")), folded)


def _all_different(names: Iterable[str], key: Callable[[str], str]) -> tuple[str, ...]:
    names = tuple(names)
    copies = Counter(map(key, names))
    if twin := next((name for name in names if copies[key(name)] > 1), None):
        raise OhHellError(f"Two players are called {twin}: give each a name of their own.")
    return names


def find_name(name: str, among: Collection[str]) -> str | None:
    """That name as `among` spells it. If it has two spellings, the nearer one."""
    same = (known for known in among if name_key(known) == name_key(name))
    return min(same, key=lambda known: folded(known) != folded(name), default=None)


def first_spellings(companies: Sequence[Collection[str]]) -> dict[str, str]:
    """Each name, and its first spelling. Two that played against each other are two people."""
    shared_keys: set[str] = set()
    for company in companies:
        spellings = Counter(map(name_key, set(map(folded, company))))
        shared_keys.update(key for key, copies in spellings.items() if copies > 1)
    firsts: dict[str, str] = {}
    return {
        name: firsts.setdefault(
            folded(name) if name_key(name) in shared_keys else name_key(name), name
        )
        for company in companies
        for name in company
    }
