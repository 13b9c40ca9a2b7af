"""The score pad for a game with real cards."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from ..rules.errors import IllegalMove, OhHellError, count, listed, one_of, whole
from ..rules.game import Game
from ..rules.house import CLASSIC, MAX_DECKS, MAX_PLAYERS, Rules, as_rules, hand_size
from ..rules.spelling import Cards
from ..storage.files import FileError, as_path, read_bytes, write_atomically
from ..storage.games import name_key, player_name, player_names
from ..storage.guarded import GuardedFile
from . import export, record
from .night import LOOKS, MAX_DOODLES, PENS, Night, PadRound, tricks_or_blank
from .poker import Showdown

Entries = Sequence[int | None] | Mapping[str, int | None]  # a list goes by the names' order


class ScorePad:
    """Names go clockwise, and rounds count from 1. A refused entry changes nothing.

    With a `file`, every entry is saved as it is made.
    """

    # Drawing is not the pad's business: the draw package plugs its artist in here.
    artist: ClassVar[Callable[[Night], str]]

    def __init__(
        self,
        names: Iterable[str],
        rules: Rules | str = CLASSIC,
        *,
        dealer: str | None = None,
        title: str = "",
        file: str | Path | None = None,
    ) -> None:
        players = player_names(names)
        rules = as_rules(rules).replace(players=len(players))
        first = players[-1] if dealer is None else _known(dealer, players)
        rounds = tuple(PadRound(cards, players, first) for cards in rules.sizes)
        self._begin(
            Night(rules, players, rounds, title=record.pad_title(title)).seating(players, 1)
        )
        if file is not None:
            self.save(file)

    def _begin(self, night: Night) -> None:
        self.night = night
        self.sheet_remarks: list[str] = []  # what reading a sheet found
        self.score_column = ""  # how that sheet's own scores were kept: "running" or "by round"
        self._earlier: list[Night] = []
        self._file: GuardedFile | None = None

    @classmethod
    def of(cls, night: Night) -> "ScorePad":
        pad = cls.__new__(cls)
        pad._begin(night)
        return pad

    @classmethod
    def open(cls, path: str | Path) -> "ScorePad":
        """Carry on with a saved pad. Later entries go to the same file."""
        if as_path(path).suffix.lower() in (".csv", ".tsv", ".xlsx"):
            raise FileError(f"{path} is a sheet, not a saved pad: open it with oh.read_scores.")
        content = read_bytes(path)
        pad = cls.of(record.decode(content, path))
        pad._file = GuardedFile(path)
        pad._file.accept(content)
        return pad

    @classmethod
    def from_game(cls, game: Game, names: Iterable[str]) -> "ScorePad":
        """The pad of a game played on the screen."""
        players = player_names(names)
        if not isinstance(game, Game):
            raise OhHellError("Give a Game: oh.load opens a saved one.")
        if len(players) != game.rules.players:
            raise OhHellError(f"Give a name for each of the {game.rules.players} players.")
        pad = cls(players, game.rules, dealer=players[game.rounds[0].dealer])
        for played in game.rounds:
            pad.enter(played.bids, played.won if played.over else None)
        return cls.of(pad.night)

    @property
    def names(self) -> tuple[str, ...]:
        return self.night.names

    @property
    def rules(self) -> Rules:
        return self.night.rules

    @property
    def rounds(self) -> tuple[PadRound, ...]:
        """Every round, played or still to come."""
        return self.night.rounds

    @property
    def round(self) -> PadRound | None:
        """The round in hand, or None when the game is over."""
        return None if self.over else self.rounds[self.night.finished]

    @property
    def over(self) -> bool:
        return self.night.over

    @property
    def totals(self) -> dict[str, int]:
        """Each name's points, over the finished rounds."""
        return self.night.totals

    @property
    def places(self) -> dict[str, int]:
        return self.night.places

    @property
    def leaders(self) -> tuple[str, ...]:
        """Who goes into the round in hand with the top total."""
        return self.night.winners if self.over else self.night.scores[-1].leaders

    @property
    def remarks(self) -> list[str]:
        broken = [
            f"Round {n} broke the hook: its bids add up to its {count(played.cards, 'trick')}."
            for n, played in enumerate(self.rounds, 1)
            if played.broke_hook(self.rules)
        ]
        return self.sheet_remarks + broken

    @property
    def score_words(self) -> str:
        kept = self.score_column.replace("running", "as running totals")
        return kept and f"The sheet keeps its scores {kept}."

    @property
    def file(self) -> Path | None:
        return self._file.path if self._file else None

    def bid(self, name: str, tricks: int | None) -> None:
        """One bid in the round in hand. None rubs it out."""
        self.enter(bids={name: tricks})

    def win(self, name: str, tricks: int | None) -> None:
        """One result in the round in hand."""
        self.enter(won={name: tricks})

    def enter(self, bids: Entries | None = None, won: Entries | None = None) -> None:
        """Bids, results or both, in the round in hand."""
        if (before := self.round) is None:
            raise IllegalMove("The game is over: correct a round, or undo.")
        after = self._entered(before, bids, won)
        if after.bids != before.bids and after.broke_hook(self.rules):
            raise IllegalMove(
                f"That makes the bids add up to the {count(after.cards, 'trick')}, which the hook "
                f"forbids: {after.dealer or 'the dealer'}, dealing, must bid something else."
            )
        self._write(self.night.with_round(self.night.finished, after))

    def correct(
        self,
        round: int,
        bids: Entries | None = None,
        won: Entries | None = None,
        *,
        cards: int | None = None,
        dealer: str | None = None,
    ) -> None:
        """Make a round say what really happened, even if that broke the hook."""
        index = whole(round, "The round", 1, len(self.rounds)) - 1
        before = self.rounds[index]
        others: dict[str, Any] = {
            "cards": before.cards if cards is None else hand_size(cards),
            "dealer": before.dealer if dealer is None else _known(dealer, self.names),
        }
        self._write(self.night.with_round(index, self._entered(before, bids, won, **others)))

    def _entered(
        self, before: PadRound, bids: Entries | None, won: Entries | None, **others: Any
    ) -> PadRound:
        for column, given, what in (("bids", bids, "A bid"), ("won", won, "The tricks won")):
            entries = dict(getattr(before, column))
            for name, tricks in _by_name(given, before.players):
                entries[_known(name, self.names)] = tricks_or_blank(tricks, what)
            others[column] = {name: n for name, n in entries.items() if n is not None}
        return replace(before, **others)

    def join(self, name: str, after: str | None = None) -> None:
        """From the next round to begin. A newcomer sits on the left of `after`, or last."""
        name, names, seated = player_name(name), list(self.names), self.night.seated
        if name_key(name) in map(name_key, names):
            name = _known(name, names)
            if name in seated:
                raise OhHellError(f"{name} is at the table already: a newcomer needs a new name.")
        else:
            names.insert(
                len(names) if after is None else names.index(_known(after, names)) + 1, name
            )
            whole(len(names), "The number of players", 2, MAX_PLAYERS)
        self._reseat(tuple(names), {*seated, name})

    def leave(self, name: str) -> None:
        """From the next round to begin. Their total stays, and waits for them if they return."""
        name = _known(name, self.names)
        if name not in self.night.seated:
            raise OhHellError(f"{name} has left already.")
        if len(self.night.seated) == 2:
            raise OhHellError("A round needs two players: end the game instead.")
        self._reseat(self.names, set(self.night.seated) - {name})

    def _reseat(self, names: tuple[str, ...], seated: set[str]) -> None:
        start = self.night.unstarted
        if self.over or start == len(self.rounds):
            raise OhHellError("No round is left to begin, so nobody can join or leave.")
        largest = max(later.cards for later in self.rounds[start:])
        self.rules.replace(players=len(seated), shape=[largest])  # refuses if the cards run out
        players = tuple(name for name in names if name in seated)
        self._write(replace(self.night, names=names).seating(players, start))

    def rename(self, name: str, new: str) -> None:
        old, new = _known(name, self.names), player_name(new)
        player_names([new if each == old else each for each in self.names])
        self._write(self.night.renaming(old, new))

    def end(self, ended: bool = True) -> None:
        """End the game early, or take it up again. An unfinished round is kept, not counted."""
        showdown = self.night.showdown if ended else None
        self._write(replace(self.night, ended=bool(ended), showdown=showdown))

    def change_rules(self, rules: Rules | str) -> None:
        """Score every round by these rules. The players and hand sizes stay."""
        self._write(replace(self.night, rules=as_rules(rules)))

    def style(self, *, pen: str | None = None, look: str | None = None) -> None:
        pen = one_of(pen or self.night.pen, "The pen", PENS)
        look = one_of(look or self.night.look, "The look", LOOKS)
        self._write(replace(self.night, pen=pen, look=look))

    def doodle(self, kind: str, x: float, y: float, pen: str | None = None) -> None:
        """A plane or a tank. x and y are shares of the page, from its top left."""
        if len(self.night.doodles) == MAX_DOODLES:
            raise OhHellError(f"The pad is full, with {MAX_DOODLES} doodles: rub some out.")
        drawn = record.doodle(kind, x, y, pen or self.night.pen)
        self._write(replace(self.night, doodles=(*self.night.doodles, drawn)))

    def rub_out_doodles(self) -> None:
        self._write(replace(self.night, doodles=()))

    def show_down(
        self, hands: Mapping[str, Cards] | None = None, *, seed: int | None = None
    ) -> Showdown:
        """Deal the showdown to those still at the table, or record one dealt with real cards."""
        seated, decks = self.night.seated, min(self.night.decks, MAX_DECKS)
        if hands is None:
            showdown = Showdown.deal(seated, decks, seed)
        elif not isinstance(hands, Mapping):
            raise OhHellError("Give the hands by name, such as {'Ada': 'AS KS QS JS 10S'}.")
        else:
            shown = {_known(name, seated): cards for name, cards in hands.items()}
            showdown = Showdown.from_hands({name: shown.get(name, "") for name in seated}, decks)
        self._write(replace(self.night, showdown=showdown))
        return showdown

    def undo(self) -> None:
        """Take back the last change. On a pad just opened, that is its last bid or result."""
        self._store(self._earlier[-1] if self._earlier else self.night.less_one_entry())
        del self._earlier[-1:]

    def save(self, path: str | Path) -> None:
        """Save to a new file, and keep every later entry there too."""
        file = self._file if self._file and as_path(path).absolute() == self.file else None
        file = file or GuardedFile(path)
        file.write(record.encode(self.night))
        self._file = file

    def reload(self) -> bool:
        """Catch up with what another pad wrote to the file. Returns whether there was anything."""
        if not (self._file and self._file.changed):
            return False
        content = read_bytes(self._file.path)
        self.night, self._earlier = record.decode(content, self._file.path), []
        self._file.accept(content)
        return True

    def to_csv(self, path: str | Path | None = None) -> str:
        """A row for each bid, which `read_scores` reads back."""
        return _written(export.night_as_csv(self.night), path)

    def to_svg(self, path: str | Path | None = None) -> str:
        return _written(ScorePad.artist(self.night), path)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _write(self, night: Night) -> None:
        if night != self.night:
            before = self.night
            self._store(night)
            self._earlier.append(before)

    def _store(self, night: Night) -> None:
        if self._file:  # first, so that what the pad shows is always what the file holds
            self._file.write(record.encode(night))
        self.night = night

    def __repr__(self) -> str:
        totals = ", ".join(f"{name} {total}" for name, total in self.totals.items())
        return f"A score pad after {count(self.night.finished, 'round')}: {totals}"


def _written(text: str, path: str | Path | None) -> str:
    if path is not None:
        if as_path(path).suffix.lower() == ".json":
            raise FileError(f"{path} could be a saved night: export to a .csv or .svg file.")
        write_atomically(as_path(path), text.encode())
    return text


def _known(name: object, names: Sequence[str]) -> str:
    key = name_key(player_name(name))
    for known in names:
        if name_key(known) == key:
            return known
    raise OhHellError(f"{name} is not playing: choose from {', '.join(names)}.")


def _by_name(given: Entries | None, players: Sequence[str]) -> Iterable[tuple[str, int | None]]:
    if given is None or hasattr(given, "items"):  # a pandas Series goes by name too
        return () if given is None else given.items()
    if isinstance(given, set | frozenset):
        raise OhHellError("A set has no order: give a list, or a dictionary by name.")
    entries = listed(given, "The entries")
    if len(entries) != len(players):
        raise OhHellError(f"Give one number each for {', '.join(players)}, not {len(entries)}.")
    return zip(players, entries, strict=True)
