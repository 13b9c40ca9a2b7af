"""A night as its file records it. Loading checks every entry as the pad would."""

from pathlib import Path
from typing import Any

from ..rules.errors import OhHellError, listed, one_of, whole, yes_or_no
from ..rules.house import MAX_PLAYERS, MAX_ROUNDS
from ..storage import files
from ..storage.games import player_name, player_names
from ..storage.house import recorded_rules, rules_record
from .night import DOODLES, LOOKS, MAX_DOODLES, PENS, Doodle, Night, PadRound
from .poker import Showdown

FORMAT, VERSION = "ohhell-pad", 1


def encode(night: Night) -> bytes:
    showdown = night.showdown and {
        "decks": night.showdown.decks,
        "hands": {name: str(hand) for name, hand in night.showdown.hands.items()},
    }
    body = {
        "title": night.title,
        "rules": rules_record(night.rules),
        "names": night.names,
        "rounds": [vars(played) for played in night.rounds],
        "ended": night.ended,
        "pen": night.pen,
        "look": night.look,
        "doodles": [doodle._asdict() for doodle in night.doodles],
        "showdown": showdown,
    }
    return files.encoded(FORMAT, VERSION, body)


def decode(content: bytes, path: str | Path) -> Night:
    with files.reading(path, FORMAT, VERSION, content) as body:
        names, shown = player_names(body["names"]), body["showdown"]
        whole(len(names), "The number of players", 2, MAX_PLAYERS)
        whole(len(body["rounds"]), "The number of rounds", 1, MAX_ROUNDS)
        whole(len(body["doodles"]), "The number of doodles", 0, MAX_DOODLES)
        if shown is not None and not set(shown["hands"]) <= set(names):
            raise OhHellError("its showdown has a player who is not on the pad")
        return Night(
            recorded_rules(body["rules"]),
            names,
            tuple(_round(n, played, names) for n, played in enumerate(body["rounds"], 1)),
            yes_or_no(body["ended"], "Ended"),
            pad_title(body["title"]),
            one_of(body["pen"], "The pen", PENS),
            one_of(body["look"], "The look", LOOKS),
            tuple(doodle(**drawn) for drawn in listed(body["doodles"], "The doodles")),
            None if shown is None else Showdown.from_hands(shown["hands"], shown["decks"]),
        )


def _round(number: int, played: dict[str, Any], names: tuple[str, ...]) -> PadRound:
    try:
        players = tuple(name for name in names if name in played["players"])
        if list(players) != played["players"]:
            raise OhHellError("its players are not those on the pad")
        bids, won = dict(played["bids"].items()), dict(played["won"].items())
        if None in (*bids.values(), *won.values()):
            raise OhHellError("an entry is empty")
        return PadRound(played["cards"], players, played["dealer"], bids, won)
    except OhHellError as error:
        raise OhHellError(f"round {number}: {error}") from error


def pad_title(title: object) -> str:
    return "" if title == "" else player_name(title)


def doodle(kind: str, x: float, y: float, pen: str) -> Doodle:
    if not all(isinstance(share, int | float) and 0 <= share <= 1 for share in (x, y)):
        raise OhHellError("A doodle’s x and y are shares of the page, from 0 to 1.")
    kind, pen = one_of(kind, "A doodle", DOODLES), one_of(pen, "The pen", PENS)
    return Doodle(kind, round(float(x), 4), round(float(y), 4), pen)
