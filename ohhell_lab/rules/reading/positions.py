"""A position as one line of text: 'hand A♠ 2♥; turned 3♦; seat 2; bids 1 0; players 5'."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from ..errors import OhHellError
from ..house import CLASSIC, Rules
from ..scoring import Scoring
from ..view import View
from . import BY_THE_RULES
from .arguments import one_of, plain
from .named_rules import as_rules
from .payouts import payouts_of
from .scorings import implies_showdown, own_numbers, scoring
from .settings import changed, settings_of
from .spelling import card, hand, in_order, trump_suit
from .views import in_a_game

LONGEST = 20_000  # characters
MOST_PAYOUTS = 100_000  # bytes, unpacked


def text_of(view: View) -> str:
    """Whatever is classic, or follows from the rest, is left out."""
    rules = view.rules
    settings = settings_of(rules)
    usual = settings_of(CLASSIC) | {"showdown": implies_showdown(rules.scoring)}
    turned_suit = view.upcard.suit if view.upcard and rules.turns_a_card(view.cards) else ""
    trump_is_turned = view.trump == turned_suit
    pieces: dict[str, Any] = {
        "hand": view.dealt_hand,
        "seen": list(filter(None, view.seen)),
        "turned": view.upcard,
        "trump": None if trump_is_turned else view.trump or "none",
        "seat": view.seat,
        "dealer": None if view.dealer == rules.players - 1 else view.dealer,
        "bids": view.bids_made,
        "plays": [play.card for play in view.plays],
        "leaders": view.leaders,
        "totals": view.totals,
        "to-come": view.totals and (view.to_come or "none"),
        **{key: settings[name] for key, name in RULES.items() if settings[name] != usual[name]},
    }
    if not isinstance(rules.shape, str):
        pieces.pop("peak", None)
    written = ((key, _written(value)) for key, value in pieces.items() if value is not None)
    return "; ".join(f"{key} {value}" for key, value in written if value)


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Scoring):
        if value.payouts:
            table = [grid or None for grid in value.payouts]
            packed = zlib.compress(json.dumps(table, separators=(",", ":")).encode(), 9)
            return f"table:{urlsafe_b64encode(packed).decode()}"
        numbers = (f"{name}={number}" for name, number in own_numbers(value).items())
        return " ".join(numbers) if value.name == "own" else value.name
    if isinstance(value, list | tuple):
        return " ".join("none" if each is None else str(each) for each in value)
    return str(value)


def position(text: str, rules: Rules | str | None = None) -> View:
    """The view that this line describes, as `view.text` writes it.

    A house rule that the line leaves out is taken from `rules`, or else is classic.
    """
    if not isinstance(text, str) or len(text) > LONGEST:
        raise OhHellError(
            f"A position is one line, such as 'hand AS 2H; turned 3D', not {text!r:.40}."
        )
    given: dict[str, Any] = {}
    settings: dict[str, Any] = {}
    for piece in filter(str.strip, text.split(";")):
        with _blaming(piece):
            word, *rest = piece.split(maxsplit=1)
            key = one_of(word.rstrip(":="), "Its first word", [*(READERS | RULES)])
            if key in given:
                raise OhHellError("It is there twice, so leave one out.")
            if not rest:
                raise OhHellError("It has nothing after its first word.")
            given[key] = READERS.get(key, _setting)(rest[0].strip())
            if key in RULES:
                settings[RULES[key]] = given[key]
                # Check each rule alone, so that an error can name it. These depend on others.
                if key not in ("rounds", "decks", "scoring", "shape"):
                    Rules(**{"players": 2, "peak": 1, RULES[key]: given[key]})
    if "hand" not in given and "seen" not in given:
        raise OhHellError("A position needs your cards, such as 'hand AS 2H; turned 3D'.")
    if plain(rules) is not None:
        settings = changed(as_rules(rules), settings)
    settings.setdefault("showdown", implies_showdown(settings.get("scoring", CLASSIC.scoring)))
    return _view(given, Rules(**settings))


def _view(given: dict[str, Any], rules: Rules) -> View:
    seat, dealer, bids = given.get("seat", 0), given.get("dealer"), given.get("bids", [])
    start: dict[str, Any] = {name: given[name] for name in ("seen", "leaders") if name in given} | {
        "hand": given.get("hand", ""),
        "upcard": given.get("turned", None if "trump" in given else BY_THE_RULES),
        "trump": given.get("trump", BY_THE_RULES),
    }
    if rules.sealed and len(bids) == 1:  # it is our own, and those before it are never shown
        opening = View.from_play(**start, seat=seat, dealer=dealer, rules=rules)
        bids = [0] * opening.bidding_order.index(seat) + bids
    view = View.from_play(
        **start, seat=seat, dealer=dealer, rules=rules, moves=[*bids, *given.get("plays", [])]
    )
    if "totals" in given or "to-come" in given:
        return in_a_game(view, given.get("totals"), given.get("to-come"))
    return view


@contextmanager
def _blaming(piece: str) -> Iterator[None]:
    try:
        yield
    except OhHellError as error:
        raise type(error)(f"In the piece {piece.strip()!r:.40}: {error}") from None


def _number(word: str) -> int:
    if not word.removeprefix("-").isdecimal() or len(word) > 11:
        raise OhHellError(f"{word!r:.30} is not a whole number: write digits, like 3.")
    return int(word)


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _numbers(text: str) -> list[int]:
    return [] if text.lower() == "none" else list(map(_number, _words(text)))


def _setting(text: str) -> object:
    return _number(text) if text.isdecimal() else {"yes": True, "no": False}.get(text.lower(), text)


def _shape(text: str) -> str | list[int]:
    return _numbers(text) if text[0].isdecimal() else text


def _trumps(text: str) -> str | Iterable[str]:
    """A sign alone is a list of one, as is 'none': a suit's name means always that suit."""
    words = _words(text)
    return words if len(words) > 1 or text in ("♠", "♥", "♦", "♣", "none") else text


def _scoring(text: str) -> Scoring:
    if not text.startswith("table:"):
        return scoring(text)
    try:
        packed = urlsafe_b64decode(text.removeprefix("table:"))
        table = json.loads(zlib.decompressobj().decompress(packed, MOST_PAYOUTS))
    except (ValueError, zlib.error, RecursionError):
        raise OhHellError("Its table of points is cut short or damaged: copy it again.") from None
    return Scoring(payouts=payouts_of(lambda bid, won, cards: table[cards - 1][bid][won], ()))


RULES = {name.replace("_", "-"): name for name in settings_of(CLASSIC) if name != "trump"}
RULES["trumps"] = "trump"  # where the trump comes from; `trump` is this round's
READERS: dict[str, Callable[[str], object]] = {
    "hand": hand,
    "seen": in_order,
    "turned": card,
    "trump": lambda text: trump_suit(text) or "none",
    "seat": _number,
    "dealer": _number,
    "bids": _numbers,
    "plays": in_order,
    "leaders": _numbers,
    "totals": _numbers,
    "to-come": _numbers,
    "shape": _shape,
    "trumps": _trumps,
    "scoring": _scoring,
}
