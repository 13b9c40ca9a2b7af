"""Saved games. A file records the cards and moves, and loading replays them by the rules."""

import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from ..rules.errors import OhHellError
from ..rules.game import Game
from ..rules.house import Rules
from ..rules.reading.arguments import any_whole, listed, whole
from ..rules.reading.limits import seed_or_fresh
from ..rules.reading.names import stored_name
from ..rules.round import Round
from . import files
from .rule_records import recorded_rules, rules_record, with_first_rules

FORMAT, VERSION = "ohhell-game", 3
UPGRADES: dict[int, files.Upgrade] = {
    1: lambda body: with_first_rules(body) | {"pad": None},
    2: lambda body: body | {"seats": [seat | {"not_theirs": []} for seat in body["seats"]]},
}
Moves = Collection[tuple[int, int]]  # each one's round, from 1, and how many came before it there


@dataclass(frozen=True)
class Seat:
    """Who sat somewhere: their name, and the name of their bot unless they are a person."""

    name: str
    bot: str | None
    not_theirs: Moves = ()  # made from this seat by a bot standing in, or by another person


@dataclass(frozen=True)
class TableNotes:
    """What a table knows of its game's other files, and of where the game was begun."""

    filed_as: str = ""  # its name among the finished games, once it has been finished
    saved_as: str = ""  # the file that a person saved it in
    saved_hash: str = ""  # of what that file then held
    lesson: int | None = None
    identity: str = ""  # the same in every copy and save of one game, however each goes on


NO_NOTES = TableNotes()


def save(game: Game, path: str | Path, seats: Sequence[Seat] = ()) -> None:
    files.write(path, FORMAT, VERSION, _body(game, seats, None))


def encode(
    game: Game,
    seats: Sequence[Seat],
    pad: dict[str, Any] | None = None,
    notes: TableNotes = NO_NOTES,
) -> bytes:
    """`pad` is whatever was added to the game's score pad, as the club package records it."""
    noted = {name: note for name, note in asdict(notes).items() if note not in ("", None)}
    body = _body(game, seats, pad)
    return files.encoded(FORMAT, VERSION, body | {"table": noted} if noted else body)


def notes_in(content: bytes) -> TableNotes:
    """No game depends on its notes, so damaged ones count as none."""
    try:
        notes = TableNotes(**json.loads(content)["table"])
    except (ValueError, KeyError, TypeError, RecursionError):
        return NO_NOTES
    names = notes.filed_as, notes.saved_as, notes.saved_hash, notes.identity
    sound = all(isinstance(name, str) for name in names) and isinstance(notes.lesson, int | None)
    return notes if sound else NO_NOTES


def goes_on_from(earlier: bytes, later: bytes) -> bool:
    """Are these two files one game, with all that the earlier holds still in the later?"""
    try:
        with _reading("", earlier) as before, _reading("", later) as after:
            begun, whole_story = _story(before), _story(after)
            companies = {tuple(seat["name"] for seat in body["seats"]) for body in (before, after)}
            return (
                begun == whole_story[: len(begun)]
                and len(companies - {()}) <= 1  # a Game that saved itself names nobody
                and before["pad"] in (None, after["pad"])
                and recorded_rules(before["rules"]) == recorded_rules(after["rules"])
            )
    except files.FileError:
        return False


def _story(body: dict[str, Any]) -> list[object]:
    """The seed, and then every deal and move in order. Far quicker than to replay the game."""
    story = [body["seed"]]
    for each in body["rounds"]:
        story += [each["dealer"], each["hands"], each["upcard"], each["trump"]]
        story += [*each["bids"], *each["plays"].split()]
    return story


def _reading(path: str | Path, content: bytes | None) -> AbstractContextManager[dict[str, Any]]:
    return files.reading(path, FORMAT, VERSION, content, UPGRADES)


def record(
    game: Game, seats: Sequence[Seat], pad: dict[str, Any] | None, rounds: list[dict[str, Any]]
) -> dict[str, Any]:
    """A game's whole file, for another file to hold, given the `round_record` of each round."""
    return {"format": FORMAT, "version": VERSION} | _body(game, seats, pad, rounds)


def round_record(played: Round) -> dict[str, Any]:
    return {
        "dealer": played.dealer,
        "hands": [str(hand) for hand in played.dealt],
        "upcard": played.upcard and str(played.upcard),
        "trump": played.trump,
        "bids": played.bids_made,
        "plays": " ".join(str(play.card) for play in played.plays),
    }


def _body(
    game: Game,
    seats: Sequence[Seat],
    pad: dict[str, Any] | None,
    rounds: list[dict[str, Any]] | None = None,
) -> dict[str, Any]:
    return {
        "rules": rules_record(game.rules),
        "seed": game.seed,
        "seats": list(map(vars, seats)),
        "rounds": rounds or list(map(round_record, game.rounds)),
        "pad": pad,
    }


def load(path: str | Path) -> Game:
    """The game that was saved in this file."""
    with opened(path) as (game, _, _):
        return game


@contextmanager
def opened(
    path: str | Path, content: bytes | None = None
) -> Iterator[tuple[Game, list[Seat], dict[str, Any] | None]]:
    """The game, who sat where, and the pad's record. Trouble with that is reported as damage."""
    with _reading(path, content) as body:
        rules = recorded_rules(body["rules"])
        seats = [_seat(**seat) for seat in listed(body["seats"], "The seats")]
        if len(seats) not in (0, rules.players):
            raise OhHellError(f"it names {len(seats)} players, not {rules.players}")
        if body["seed"] is None:
            raise KeyError("seed")
        yield _replay(rules, seed_or_fresh(body["seed"]), body["rounds"]), seats, body["pad"]


def _seat(name: str, bot: object, not_theirs: list[list[int]]) -> Seat:
    moves = tuple((any_whole(n, "A round"), any_whole(move, "A move")) for n, move in not_theirs)
    return Seat(stored_name(name), None if bot is None else str(bot), moves)


def _replay(rules: Rules, seed: int, records: list[dict[str, Any]]) -> Game:
    whole(len(records), "The number of rounds", 1, len(rules.sizes))
    game = Game.new(rules, seed, dealer=records[0]["dealer"])
    for number, recorded in enumerate(records, 1):
        try:
            if len(game.rounds) != number:
                raise OhHellError("the round before it is unfinished, or ended the game")
            game = _replay_round(game, recorded)
        except OhHellError as error:
            raise OhHellError(f"round {number}: {error}") from error
    if len(game.rounds) != len(records):
        raise OhHellError(f"round {len(game.rounds)} is missing")
    return game


def _replay_round(game: Game, record: dict[str, Any]) -> Game:
    """Put the recorded cards in place of the ones just dealt, and make the recorded moves."""
    due = game.round
    dealt = Round.from_hands(
        record["hands"],
        upcard=record["upcard"],
        dealer=record["dealer"],
        rules=game.rules,
        leaders=due.leaders,
        trump=record["trump"],
    )
    trump = dealt.upcard.suit if dealt.upcard and due.upcard else due.trump
    if (dealt.cards, dealt.dealer, dealt.trump) != (due.cards, due.dealer, trump):
        raise OhHellError("its hand size, dealer or trump does not fit the rules")
    if (dealt.upcard is None) != (due.upcard is None):
        raise OhHellError("its turned card does not fit the rules")
    moves = [*listed(record["bids"], "The bids"), *record["plays"].split()]
    whole(len(moves), "The number of moves", 0, game.rules.players * (due.cards + 1))
    return replace(game, rounds=(*game.rounds[:-1], dealt)).after(*moves)
