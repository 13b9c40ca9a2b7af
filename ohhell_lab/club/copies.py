"""Telling when a night is one that is kept already, or a mended copy of one."""

from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from ..rules.reading.names import name_key
from .night import Night

SHORT_GAME = 2  # rounds. Two games that are no longer than this may well have the same entries
ALIKE = 2 / 3  # the share of a game that a mended copy still has
Key = TypeVar("Key")


class Originals(Generic[Key]):
    """The first copy of each game that it is shown, however each was saved, spelt or scored."""

    def __init__(self) -> None:
        self._by_entries: dict[Hashable, list[tuple[Key, Night]]] = {}

    def find(self, night: Night) -> Key | None:
        alike = self._by_entries.get(night.entries, ())
        return next((key for key, other in alike if not _told_apart(night, other)), None)

    def add(self, key: Key, night: Night) -> Key:
        """Returns the key of that game's first copy, which may be this one."""
        first = self.find(night)
        if first is None:
            self._by_entries.setdefault(night.entries, []).append((key, night))
        return key if first is None else first


def _told_apart(one: Night, other: Night) -> bool:
    """Of two nights with the same entries. A mark that either lacks says nothing."""
    marks: list[tuple[object, object]] = [(one.source, other.source)]
    if one.finished <= SHORT_GAME:
        marks += [(one.title, other.title), (one.date, other.date)]
    return any(ours and theirs and ours != theirs for ours, theirs in marks)


class Outline(NamedTuple):
    """What survives the mending of a sheet."""

    names: frozenset[str]
    rounds: frozenset[Hashable]  # in no order, since a missing round may have been put in
    by_seat: frozenset[Hashable]  # with no names, since one may have been misspelt

    @classmethod
    def of(cls, night: Night) -> "Outline":
        by_seat = frozenset(
            (number, played.cards, seat, played.bids[name], played.won.get(name))
            for number, played in enumerate(night.rounds[: night.finished])
            for seat, name in enumerate(played.players)
        )
        return cls(frozenset(map(name_key, night.names)), frozenset(night.entries), by_seat)

    def likeness(self, other: "Outline") -> float:
        """The share of the shorter game that is in the other."""
        if not (self.names & other.names and self.rounds and other.rounds):
            return 0
        pairs = (self.rounds, other.rounds), (self.by_seat, other.by_seat)
        return max(len(ours & theirs) / min(len(ours), len(theirs)) for ours, theirs in pairs)


class EarlierCopy(NamedTuple):
    path: Path
    night: Night
    is_same_game: bool


def earlier_copies(nights: Sequence[Night], kept: Mapping[Path, Night]) -> list[EarlierCopy | None]:
    """For each night, the kept one that is the same game; or else one that is nearly the same."""
    originals = Originals[Path]()
    for path, night in kept.items():
        originals.add(path, night)
    same = [originals.find(night) for night in nights]
    others = {path: Outline.of(kept[path]) for path in sorted(kept.keys() - same)}

    def nearest(night: Night) -> EarlierCopy | None:
        outline = Outline.of(night)
        likeness = {path: outline.likeness(other) for path, other in others.items()}
        path = max(likeness, key=likeness.__getitem__, default=None)
        return EarlierCopy(path, kept[path], False) if path and likeness[path] >= ALIKE else None

    return [
        EarlierCopy(path, kept[path], True) if path else nearest(night)
        for night, path in zip(nights, same, strict=True)
    ]
