"""A shared table as it is stored: who sits where, the host's choices, and the game."""

import json
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from ..room.register import NOBODY, Register
from ..rules.errors import OhHellError
from ..rules.reading.arguments import any_whole, whole
from ..rules.reading.limits import seat_number
from ..storage import files, games
from ..storage.rule_records import recorded_rules, rules_record
from .open_tables import OpenTables
from .saving import game_name
from .shared import Choices, SharedTable
from .shared_game import BOT_NAMES, SharedGame, bot_names_for, renamed

KIND = FORMAT, VERSION = "ohhell-table", 2
Body = dict[str, Any]
NumberAt = Callable[[int, str], int]  # given a seat and a name in an older file: who that is


def table_record(shared: SharedTable) -> Body:
    return {
        "rules": rules_record(shared.rules),
        "choices": asdict(shared.choices),
        "holders": shared.holders,
        "standing_in": sorted(shared.standing_in),
        "left": shared.left,
        "game": shared.table and game_record(shared.table, []),
    }


def game_record(table: SharedGame, seats: list[games.Seat]) -> Body:
    """A saved game, with what only a shared table knows of it."""
    extras = table.pad_extras and renamed(table.pad_extras, table.bot_names)
    shared = {name: getattr(table, name) for name in ("name", "bot", "bot_names", "holders")}
    logs = table.logs
    makers = [log.makers for log in logs]
    shared |= {"makers": makers, "sealed": sorted(table.sealed.items()), "night": table.night}
    rounds = [log.record for log in logs]
    return games.record(table.game, seats, extras, rounds) | {"shared": shared}


def table_of(body: Body, path: Path, room: OpenTables, number: int) -> SharedTable:
    rules = recorded_rules(body["rules"])
    shared = SharedTable(room, number, rules, Choices(**body["choices"]))
    table = body["game"] and game_of(body["game"], path, room.register)
    if len(body["holders"]) != rules.players or (table and table.game.rules != rules):
        raise OhHellError("its seats or its game do not fit its rules")
    shared.reseat(
        holders=_numbers(body["holders"]),
        standing_in=frozenset(seat_number(seat, rules) for seat in body["standing_in"]),
        left=tuple(_numbers([who, seat, when]) for who, seat, when in body["left"]),
        table=table or None,
    )
    return shared


def game_of(body: Body, path: Path, register: Register) -> SharedGame:
    with games.opened(path, json.dumps(body).encode()) as (game, _, extras):
        shared, board = body["shared"], game.round
        bot = Choices(shared["bot"]).bot
        table = SharedGame(game, str(shared["name"]), bot, shared["bot_names"])
        table.night = str(shared["night"])
        table.makers = [list(map(int, in_a_round.split())) for in_a_round in shared["makers"]]
        if list(map(len, table.makers)) != [len(played.moves) for played in game.rounds]:
            raise OhHellError("it does not say who made each move")
        for seat, (bid, maker) in shared["sealed"]:
            if not game.rules.sealed or board.bids[seat_number(seat, game.rules)] is not None:
                raise OhHellError("it has a sealed bid that nobody could have made")
            table.sealed[seat] = whole(bid, "A sealed bid", 0, board.cards), int(maker)
        whole(len(shared["holders"]), "The number of seats", len(table.bots), len(table.bots))
        table.seat(register, _numbers(shared["holders"]))
        if extras:
            table.decorate_pad(extras)
        return table


def kept_game(path: Path, register: Register) -> SharedGame:
    with files.reading(path, games.FORMAT, games.VERSION) as body:
        return game_of(body, path, register)


def _numbers(listed: list[object]) -> tuple[int, ...]:
    return tuple(any_whole(number, "A person or a seat") for number in listed)


def opened(path: Path, content: bytes, number_at: NumberAt) -> AbstractContextManager[Body]:
    return files.reading(path, *KIND, content, {1: partial(_numbered, path, number_at)})


def _numbered(path: Path, number_at: NumberAt, body: Body) -> Body:
    """From version 1, which knew people by name.

    It did not say who made each move, so they all go to whoever had the seat, as they did then.
    """
    sitters, game = body["sitters"], body["game"]
    holders = [number_at(seat, name) if name else NOBODY for seat, name in enumerate(sitters)]
    if game:
        with games.opened(path, json.dumps(game).encode()) as (played, seats, _):
            makers = [
                number_at(n, seat.name) if seat.bot is None or seat.name == sitter else NOBODY
                for n, (seat, sitter) in enumerate(zip(seats, sitters, strict=True))
            ]
        names = [seat.name for seat in seats]
        bots = zip(names, makers, bot_names_for(names), strict=True)
        shared = {
            "name": game_name(),
            "bot": body["choices"]["bot"],
            "bot_names": [was if was in BOT_NAMES and not by else new for was, by, new in bots],
            "holders": makers,
            "makers": [" ".join(str(makers[n]) for n in each.movers) for each in played.rounds],
            "sealed": [
                (seat, (bid, dict(enumerate(makers))[seat])) for seat, bid in body["sealed"]
            ],
            "night": body["night"],
        }
        game = game | {"shared": shared}
    return body | {"holders": holders, "left": [], "names": [], "game": game}
