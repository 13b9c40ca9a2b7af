"""A night as its file records it. Loading checks every entry as the pad would."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..rules.errors import OhHellError
from ..rules.reading.arguments import listed, one_of, plain, whole, yes_or_no
from ..rules.reading.limits import MAX_ROUNDS
from ..rules.reading.names import MAX_NAME, stored_name, stored_names
from ..storage import files
from ..storage.rule_records import recorded_rules, rules_record, with_first_rules
from .dates import date_in_name, night_date
from .night import DOODLES, LOOKS, MAX_DOODLES, MAX_LINES, PENS, Adjustment, Doodle, Night, PadRound
from .poker import Showdown

FORMAT, VERSION = "ohhell-pad", 3
UPGRADES: dict[int, files.Upgrade] = {1: with_first_rules, 2: lambda body: body | {"source": ""}}
MOST_POINTS = 1_000_000
MOST_UNDONE, UNDO_BYTES = 100, 1_000_000  # of the steps back that a file keeps
Body = dict[str, Any]
StepBack = dict[str, Any]  # the parts of a body, and the rounds, as they were before one change


def encode(night: Night, undo: Sequence[StepBack] = ()) -> bytes:
    kept = list(undo[-MOST_UNDONE:])
    while len(json.dumps(kept)) > UNDO_BYTES:
        kept = kept[len(kept) // 2 + 1 :]
    return files.encoded(FORMAT, VERSION, _body(night) | {"undo": kept})


def _body(night: Night) -> Body:
    return {
        "title": night.title,
        "date": night.date and night.date.isoformat(),
        "rules": rules_record(night.rules),
        "names": night.names,
        "rounds": [vars(played) for played in night.rounds],
        "ended": night.ended,
        "source": night.source,
        "adjustments": [adjustment._asdict() for adjustment in night.adjustments],
    } | extras(night)


def step_back(night: Night, earlier: Night) -> StepBack:
    now, then = _body(night), _body(earlier)
    rounds = dict(enumerate(now.pop("rounds")))
    changed = {str(n): was for n, was in enumerate(then.pop("rounds")) if rounds.get(n) != was}
    parts = {key: was for key, was in then.items() if now[key] != was}
    return {"parts": parts, "rounds": changed, "length": len(earlier.rounds)}


def undone(night: Night, step: StepBack, path: str | Path) -> Night:
    body = _body(night)
    with files.reading(path, FORMAT, VERSION, files.encoded(FORMAT, VERSION, step)) as read:
        rounds = {str(n): played for n, played in enumerate(body["rounds"])} | read["rounds"]
        length = whole(read["length"], "The number of rounds", 1, MAX_ROUNDS)
        return _night(body | read["parts"] | {"rounds": [rounds[str(n)] for n in range(length)]})


def extras(night: Night) -> dict[str, Any]:
    """What is on the pad besides the game."""
    showdown = night.showdown and {
        "decks": night.showdown.decks,
        "hands": {name: str(hand) for name, hand in night.showdown.hands.items()},
    }
    doodles = [doodle._asdict() for doodle in night.doodles]
    return {"pen": night.pen, "look": night.look, "doodles": doodles, "showdown": showdown}


def decode(content: bytes, path: str | Path) -> tuple[Night, list[StepBack]]:
    with files.reading(path, FORMAT, VERSION, content, UPGRADES) as body:
        night = _night(body)
        night = night if night.date else replace(night, date=date_in_name(Path(path).name))
        return night, [dict(step) for step in body.get("undo", [])]


def _night(body: Body) -> Night:
    names = stored_names(body["names"])
    whole(len(names), "The number of players", 2, MAX_LINES)
    whole(len(body["rounds"]), "The number of rounds", 1, MAX_ROUNDS)
    adjustments = tuple(adjustment(**each) for each in body.get("adjustments", []))
    if not {each.name for each in adjustments} <= set(names):
        raise OhHellError("it has a bonus or penalty for a player who is not on the pad")
    night = Night(
        recorded_rules(body["rules"]),
        names,
        tuple(_round(n, played, names) for n, played in enumerate(body["rounds"], 1)),
        yes_or_no(body["ended"], "Ended"),
        pad_title(body["title"]),
        adjustments=adjustments,
        source=pad_title(body["source"]),
        date=night_date(body["date"]) if body.get("date") else None,
    )
    return with_extras(night, body)


def with_extras(night: Night, body: dict[str, Any]) -> Night:
    shown = body["showdown"]
    whole(len(body["doodles"]), "The number of doodles", 0, MAX_DOODLES)
    if shown is not None and not set(shown["hands"]) <= set(night.names):
        raise OhHellError("its showdown has a player who is not on the pad")
    return replace(
        night,
        pen=one_of(body["pen"], "The pen", PENS),
        look=one_of(body["look"], "The look", LOOKS),
        doodles=tuple(doodle(**drawn) for drawn in listed(body["doodles"], "The doodles")),
        showdown=None if shown is None else Showdown.from_hands(shown["hands"], shown["decks"]),
    )


def _round(number: int, played: dict[str, Any], names: tuple[str, ...]) -> PadRound:
    try:
        players = tuple(played["players"])
        if len(set(players) & set(names)) < len(players):
            raise OhHellError("its players are not those on the pad")
        bids, won = dict(played["bids"].items()), dict(played["won"].items())
        if None in (*bids.values(), *won.values()):
            raise OhHellError("an entry is empty")
        missed = tuple(played.get("missed", ()))
        return PadRound(played["cards"], players, played["dealer"], bids, won, missed)
    except OhHellError as error:
        raise OhHellError(f"round {number}: {error}") from error


def pad_title(title: object) -> str:
    return "" if plain(title) == "" else stored_name(title)


def adjustment(round: int, name: str, points: int, reason: str) -> Adjustment:
    if not isinstance(reason, str) or len(reason) > MAX_NAME or not reason.isprintable():
        raise OhHellError(f"A reason is text of up to {MAX_NAME} characters, such as 'side bet'.")
    points = whole(points, "The points", -MOST_POINTS, MOST_POINTS)
    return Adjustment(whole(round, "The round", 0, MAX_ROUNDS), name, points, reason.strip())


def doodle(kind: str, x: float, y: float, pen: str) -> Doodle:
    if not all(isinstance(n, int | float) and 0 <= n <= 1 for n in (plain(x), plain(y))):
        raise OhHellError("A doodle’s x and y are shares of the page, from 0 to 1.")
    kind, pen = one_of(kind, "A doodle", DOODLES), one_of(pen, "The pen", PENS)
    return Doodle(kind, round(float(x), 4), round(float(y), 4), pen)
