"""The score pad for a game with real cards."""

import datetime
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ..rules.cards import decks_needed
from ..rules.errors import IllegalMove, OhHellError
from ..rules.game import Game
from ..rules.house import CLASSIC, Rules
from ..rules.reading.arguments import keyed, listed, one_of, plain, whole, yes_or_no
from ..rules.reading.limits import MAX_DECKS, MAX_PLAYERS, MAX_ROUNDS, hand_size
from ..rules.reading.named_rules import as_rules
from ..rules.reading.names import find_name, player_name, player_names, stored_name
from ..rules.reading.spelling import Cards
from ..rules.showing.words import count
from ..storage import files
from ..storage.files import FileError, as_path, read_bytes
from ..storage.guarded import GuardedFile
from . import export, record
from .dates import night_date
from .night import LOOKS, MAX_DOODLES, PENS, Adjustment, Night, PadRound, tricks_or_blank
from .played import night_from
from .poker import Showdown

Entries = Sequence[int | None] | Mapping[str, int | None]  # a list goes by the names' order
REMOVED = ".removed"  # the folder, beside its own file, to which a night is removed


class ScorePad:
    """The score pad of a game played with real cards.

    Names go clockwise, and rounds count from 1. A refused entry changes nothing. With a `file`,
    every entry is saved as it is made.
    """

    def __init__(
        self,
        names: Iterable[str],
        rules: Rules | str = CLASSIC,
        *,
        dealer: str | None = None,
        title: str = "",
        date: datetime.date | str | None = None,
        file: str | Path | None = None,
    ) -> None:
        players = player_names(names)
        rules = as_rules(rules).replace(players=len(players))
        first = players[-1] if dealer is None else _known(dealer, players)
        rounds = tuple(PadRound(cards, players, first) for cards in rules.sizes)
        self._begin(_labelled(Night(rules, players, rounds).seating(players, 1), title, date))
        if file is not None:
            self.save(file)

    def _begin(self, night: Night) -> None:
        self.night = night
        self.sheet_remarks: list[str] = []  # what reading a sheet found
        self.score_column = ""  # how that sheet's own scores were kept: "running" or "by round"
        self._steps_back: list[record.StepBack] = []  # one for each change, for undo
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
        night, steps_back = record.decode(content, path)
        pad = cls.of(night)
        pad._file, pad._steps_back = GuardedFile(path), steps_back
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
        return cls.of(night_from(game, [players] * len(game.rounds)))

    @property
    def title(self) -> str:
        return self.night.title

    @property
    def date(self) -> datetime.date | None:
        """When it was played, if that is known."""
        return self.night.date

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

    @property
    def removed(self) -> bool:
        """Has its file been removed from the club's nights, and not brought back?"""
        file = self.file
        return bool(file and not file.exists() and (file.parent / REMOVED / file.name).exists())

    def bid(self, name: str, tricks: int | None) -> None:
        """One bid in the round in hand. None rubs it out."""
        self.enter(bids={stored_name(name): tricks})

    def win(self, name: str, tricks: int | None) -> None:
        """One result in the round in hand."""
        self.enter(won={stored_name(name): tricks})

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
        missed = (n for n in before.missed if n in others["bids"] and n not in others["won"])
        return replace(before, missed=tuple(missed), **others)

    @property
    def adjustments(self) -> tuple[Adjustment, ...]:
        return self.night.adjustments

    def adjust(self, name: str, points: int, reason: str = "") -> None:
        """A one-off bonus, or with points below zero a penalty. It counts at once."""
        self._write(_adjusted(self.night, _known(name, self.names), points, reason))

    def rub_out_adjustment(self, number: int) -> None:
        """The first is number 1."""
        kept = list(self.adjustments)
        del kept[whole(number, "The bonus or penalty’s number", 1, len(kept)) - 1]
        self._write(replace(self.night, adjustments=tuple(kept)))

    def add_round(self, cards: int | None = None) -> None:
        """One more at the end, by default of the same size as the last."""
        night, last = self.night, self.rounds[-1]
        if night.cut_short:
            cause = "was ended early: take it up again" if night.ended else "has reached its target"
            raise OhHellError(f"No round can be added, as the game {cause}.")
        whole(len(self.rounds) + 1, "The number of rounds", 1, MAX_ROUNDS)
        added = PadRound(last.cards if cards is None else hand_size(cards), last.players, None)
        self.rules.replace(players=len(added.players), shape=[added.cards])  # if the cards suffice
        longer = replace(night, rounds=(*self.rounds, added))
        self._write(longer.seating(last.players, len(self.rounds)))

    def reseat(self, names: Iterable[str]) -> None:
        """Everybody at the table, in their new clockwise order, from the next round to begin."""
        seated, order = (
            self.night.seated,
            [_known(n, self.names) for n in listed(names, "The names")],
        )
        if sorted(order) != sorted(seated):
            raise OhHellError(f"Name each of {', '.join(seated)} once, in their new order.")
        places = iter(order)  # anybody who has left keeps their line on the pad
        everybody = tuple(next(places) if name in seated else name for name in self.names)
        self._write(self._reseated(everybody, set(seated)))

    def join(self, name: str, after: str | None = None, *, score: int = 0) -> None:
        """From the next round to begin. A newcomer sits on the left of `after`, or last.

        `score` is given to them to start with.
        """
        names, seated = list(self.names), self.night.seated
        name = find_name(stored_name(name), names) or player_name(name)
        if name in names:
            if name in seated:
                raise OhHellError(f"{name} is at the table already: a newcomer needs a new name.")
        else:
            names.insert(
                len(names) if after is None else names.index(_known(after, names)) + 1, name
            )
            whole(len(names), "The number of players", 2, MAX_PLAYERS)
        night = self._reseated(tuple(names), {*seated, name})
        self._write(night if plain(score) == 0 else _adjusted(night, name, score, "starting score"))

    def leave(self, name: str) -> None:
        """From the next round to begin. Their total stays, and waits for them if they return."""
        name = _known(name, self.names)
        if name not in self.night.seated:
            raise OhHellError(f"{name} has left already.")
        if len(self.night.seated) == 2:
            raise OhHellError("A round needs two players: end the game instead.")
        self._write(self._reseated(self.names, set(self.night.seated) - {name}))

    def _reseated(self, names: tuple[str, ...], seated: set[str]) -> Night:
        start = self.night.unstarted
        if self.over or start == len(self.rounds):
            raise OhHellError("No round is left to begin, so nobody can join, leave or move.")
        largest = max(later.cards for later in self.rounds[start:])
        self.rules.replace(players=len(seated), shape=[largest])  # refuses if the cards run out
        players = tuple(name for name in names if name in seated)
        return replace(self.night, names=names).seating(players, start)

    def rename(self, name: str, new: str) -> None:
        old, new = _known(name, self.names), player_name(new)
        if twin := find_name(new, [each for each in self.names if each != old]):
            raise OhHellError(f"Two players are called {twin}: give each a name of their own.")
        self._write(self.night.renamed([new if each == old else each for each in self.names]))

    def end(self, ended: bool = True) -> None:
        """End the game early, or take it up again. An unfinished round is kept, not counted."""
        ended = bool(plain(ended))
        showdown = self.night.showdown if ended else None
        self._write(replace(self.night, ended=ended, showdown=showdown))

    def change_rules(self, rules: Rules | str) -> None:
        """Score every round by these rules. The players and hand sizes stay."""
        self._write(replace(self.night, rules=_at_the_table_of(self.rules, as_rules(rules))))

    def label(self, *, title: str | None = None, date: datetime.date | str | None = None) -> None:
        """Change the night's title, its date, or both."""
        self._write(_labelled(self.night, title, date))

    def style(self, *, pen: str | None = None, look: str | None = None) -> None:
        pen = one_of(plain(pen) or self.night.pen, "The pen", PENS)
        look = one_of(plain(look) or self.night.look, "The look", LOOKS)
        self._write(replace(self.night, pen=pen, look=look))

    def doodle(self, kind: str, x: float, y: float, pen: str | None = None) -> None:
        """A plane or a tank. x and y are shares of the page, from its top left."""
        if len(self.night.doodles) == MAX_DOODLES:
            raise OhHellError(f"The pad is full, with {MAX_DOODLES} doodles: rub some out.")
        drawn = record.doodle(kind, x, y, plain(pen) or self.night.pen)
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
        elif not _has_names(hands):
            raise OhHellError("Give the hands by name, such as {'Ada': 'AS KS QS JS 10S'}.")
        else:
            shown = {_known(name, seated): cards for name, cards in hands.items()}
            showdown = Showdown.from_hands({name: shown.get(name, "") for name in seated}, decks)
        self._write(replace(self.night, showdown=showdown))
        return showdown

    def decorate(self, extras: dict[str, Any]) -> None:
        """Take on the pen, doodles and showdown of another copy of this night."""
        self._write(record.with_extras(self.night, extras))

    def undo(self) -> None:
        """Take back the last change. Where none is remembered, rub out the last entry."""
        if self._steps_back:
            earlier = record.undone(self.night, self._steps_back[-1], self.file or "The pad")
        else:
            earlier = self.night.less_one_entry()
        self._store(earlier, self._steps_back[:-1])

    def save(self, path: str | Path) -> None:
        """Save to a new file, and keep every later entry there too."""
        file = self._file if self._file and as_path(path).absolute() == self.file else None
        file = file or GuardedFile(path)
        file.write(record.encode(self.night, self._steps_back))
        self._file = file

    def take_over(self, kept: "ScorePad") -> None:
        """Carry on in an earlier copy's file, under its title and date if it has them.

        Any showdown or doodles that it alone has are kept too.
        """
        night, earlier = self.night, kept.night
        still_playing = earlier.showdown and earlier.showdown.hands.keys() <= set(night.names)
        kept._write(
            replace(
                night,
                title=earlier.title or night.title,
                date=earlier.date or night.date,
                showdown=night.showdown or (earlier.showdown if still_playing else None),
                doodles=night.doodles or earlier.doodles,
            )
        )
        self.night, self._file, self._steps_back = kept.night, kept._file, kept._steps_back

    def reload(self) -> bool:
        """Catch up with what another pad wrote to the file. Returns whether there was anything."""
        if not (self._file and self._file.changed):
            return False
        content = read_bytes(self._file.path)
        self.night, self._steps_back = record.decode(content, self._file.path)
        self._file.accept(content)
        return True

    def to_csv(self, path: str | Path | None = None, *, replace: bool = False) -> str:
        """A row for each bid, which `read_scores` reads back.

        It writes over an earlier export of this game, and with `replace` over any CSV file.
        """
        objection: Callable[[bytes], str | None] = partial(export.unlike_this_game, self.night)
        if yes_or_no(replace, "replace"):
            is_csv = path is not None and as_path(path).suffix.lower() == ".csv"
            objection = (lambda _: None) if is_csv else export.unlike_our_csv
        return _written(export.night_as_csv(self.night), path, objection)

    def to_svg(self, path: str | Path | None = None) -> str:
        from ..draw.pad import pad  # here, since the draw package builds on this one

        return _written(pad(self.night)._repr_svg_(), path, export.unlike_our_svg)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _write(self, night: Night) -> None:
        if night != self.night:
            self._store(night, [*self._steps_back, record.step_back(night, self.night)])

    def _store(self, night: Night, steps_back: list[record.StepBack]) -> None:
        if self.removed:  # or writing would make a second copy
            raise FileError(f"{self.file} was removed, so this was not entered: bring it back.")
        if self._file:  # first, so that what the pad shows is always what the file holds
            self._file.write(record.encode(night, steps_back))
        self.night, self._steps_back = night, steps_back

    def __repr__(self) -> str:
        totals = ", ".join(f"{name} {total}" for name, total in self.totals.items())
        return f"A score pad after {count(self.night.finished, 'round')}: {totals}"


def _labelled(night: Night, title: object, date: object) -> Night:
    """What is None stays as it was."""
    return replace(
        night,
        title=night.title if plain(title) is None else record.pad_title(title),
        date=night.date if plain(date) is None else night_date(date),
    )


def _at_the_table_of(old: Rules, new: Rules) -> Rules:
    """The new rules, for the players and the hand sizes of the old."""
    enough = (new.stated_decks or 0) >= decks_needed(old.players, old.peak)
    # Only a fixed shape, or a game with a target, has a number of rounds.
    can_keep_shape = old.rounds is None or old.shape == "fixed" or new.target is not None
    return new.replace(
        players=old.players,
        decks=new.stated_decks if enough else None,
        peak=old.peak,
        shape=old.shape if can_keep_shape else old.sizes,
        rounds=old.rounds if can_keep_shape else None,
    )


def _adjusted(night: Night, name: str, points: int, reason: str) -> Night:
    """It goes with the latest round to have begun, so that round's leaders stay as they were."""
    added = record.adjustment(night.unstarted, name, points, reason)
    if not added.points:
        raise OhHellError("Give points above zero for a bonus, or below zero for a penalty.")
    return replace(night, adjustments=(*night.adjustments, added))


def _written(text: str, path: str | Path | None, objection: Callable[[bytes], str | None]) -> str:
    if path is not None:
        if as_path(path).suffix.lower() == ".json":
            raise FileError(f"{path} could be a saved night: export to a .csv or .svg file.")
        files.save(path, text.encode(), objection)
    return text


def _known(name: object, names: Sequence[str]) -> str:
    if known := find_name(stored_name(name), names):
        return known
    raise OhHellError(f"{name} is not playing: choose from {', '.join(names)}.")


def _has_names(given: Any) -> bool:
    """A pandas Series goes by name if its rows have names, and by order if they have numbers."""
    if isinstance(given, Mapping):
        return True
    return hasattr(given, "items") and any(isinstance(label, str) for label, _ in given.items())


def _by_name(given: Entries | None, players: Sequence[str]) -> Iterable[tuple[str, int | None]]:
    if given is None:
        return ()
    if _has_names(given):
        return keyed(given, "The entries").items()
    if isinstance(given, set | frozenset):
        raise OhHellError("A set has no order: give a list, or a dictionary by name.")
    entries = listed(given, "The entries")
    if len(entries) != len(players):
        raise OhHellError(f"Give one number each for {', '.join(players)}, not {len(entries)}.")
    return zip(players, entries, strict=True)
