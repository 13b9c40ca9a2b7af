"""Saved games. A file records the cards and moves, and loading replays them by the rules."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any
from unicodedata import category, normalize

from ..rules.cards import seed_or_fresh
from ..rules.errors import OhHellError, listed, whole
from ..rules.game import Game
from ..rules.house import Rules
from ..rules.round import Round
from . import files
from .house import recorded_rules, rules_record

FORMAT, VERSION = "ohhell-game", 1
MAX_NAME = 60


@dataclass(frozen=True)
class Seat:
    """Who sat somewhere: their name, and the name of their bot unless they are a person."""

    name: str
    bot: str | None


def player_name(name: object) -> str:
    """A name with its spaces tidied, if it can be shown and stored."""
    tidy = " ".join(name.split()) if isinstance(name, str) else ""
    if isinstance(name, str) and not tidy:
        raise OhHellError(f"A name is blank: type one of 1 to {MAX_NAME} characters.")
    if not 1 <= len(tidy) <= MAX_NAME:
        raise OhHellError(f"A name must be text of 1 to {MAX_NAME} characters, not {name!r:.70}.")
    if any(category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff" for letter in tidy):
        raise OhHellError(f"The name {name!r} holds an invisible control code: type it again.")
    return tidy


@lru_cache(1024)
def name_key(name: str) -> str:
    """The same for one name however it was typed: in capitals, or with its accents apart."""
    return normalize("NFKC", name).casefold()


def player_names(names: object) -> tuple[str, ...]:
    tidy = tuple(map(player_name, listed(names, "The names")))
    for name, copies in Counter(map(name_key, tidy)).items():
        if copies > 1:
            twin = next(each for each in tidy if name_key(each) == name)
            raise OhHellError(f"Two players are called {twin}: give each a name of their own.")
    return tidy


def save(game: Game, path: str | Path, seats: Sequence[Seat] = ()) -> None:
    files.write_atomically(files.as_path(path), encode(game, seats))


def encode(game: Game, seats: Sequence[Seat]) -> bytes:
    rules = rules_record(game.rules)
    rounds = [
        {
            "dealer": played.dealer,
            "hands": [str(hand) for hand in played.dealt],
            "upcard": played.upcard and str(played.upcard),
            "trump": played.trump,
            "bids": played.bids_made,
            "plays": " ".join(str(play.card) for play in played.plays),
        }
        for played in game.rounds
    ]
    body = {"rules": rules, "seed": game.seed, "seats": list(map(asdict, seats)), "rounds": rounds}
    return files.encoded(FORMAT, VERSION, body)


def load(path: str | Path) -> Game:
    """The game that was saved in this file."""
    return load_with_seats(path)[0]


def load_with_seats(path: str | Path, content: bytes | None = None) -> tuple[Game, list[Seat]]:
    """The game, and who sat where if it was saved from a table."""
    with files.reading(path, FORMAT, VERSION, content) as body:
        rules = recorded_rules(body["rules"])
        seats = [
            Seat(player_name(seat["name"]), None if seat["bot"] is None else str(seat["bot"]))
            for seat in listed(body["seats"], "The seats")
        ]
        if len(seats) not in (0, rules.players):
            raise OhHellError(f"it names {len(seats)} players, not {rules.players}")
        if body["seed"] is None:
            raise KeyError("seed")
        return _replay(rules, seed_or_fresh(body["seed"]), body["rounds"]), seats


def _replay(rules: Rules, seed: int, records: list[dict[str, Any]]) -> Game:
    whole(len(records), "The number of rounds", 1, len(rules.sizes))
    game = Game.new(rules, seed, dealer=records[0]["dealer"])
    for number, record in enumerate(records, 1):
        try:
            if len(game.rounds) != number:
                raise OhHellError("the round before it is unfinished")
            game = _replay_round(game, record)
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


Game.writer = save
