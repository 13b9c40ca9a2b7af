"""Telling when a night is one that is kept already, or a mended copy of one."""

from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..rules.names import name_key
from .night import Night

SHORT_GAME = 2  # rounds. Two games that are no longer than this may well have the same entries


def same_game(one: Night, other: Night) -> bool:
    """Whether they are copies of one game, however each was saved, spelt or scored."""
    marks = ("source", "title", "date") if one.finished <= SHORT_GAME else ("source",)
    pairs = ((getattr(one, mark), getattr(other, mark)) for mark in marks)
    return one.entries == other.entries and not any(a and b and a != b for a, b in pairs)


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


ALIKE = 2 / 3  # two different games of the same players share about a third of their entries


class EarlierCopy(NamedTuple):
    path: Path
    night: Night
    is_same_game: bool


def earlier_copies(nights: Sequence[Night], kept: Mapping[Path, Night]) -> list[EarlierCopy | None]:
    """For each night, the kept one that is the same game; or else one that is nearly the same."""
    same = [next((path for path in kept if same_game(n, kept[path])), None) for n in nights]
    others = {path: Outline.of(night) for path, night in kept.items() if path not in same}

    def nearest(night: Night) -> EarlierCopy | None:
        outline = Outline.of(night)
        likeness = {path: outline.likeness(other) for path, other in others.items()}
        path = max(likeness, key=likeness.__getitem__, default=None)
        return EarlierCopy(path, kept[path], False) if path and likeness[path] >= ALIKE else None

    return [
        EarlierCopy(path, kept[path], True) if path else nearest(night)
        for night, path in zip(nights, same, strict=True)
    ]
