"""Positions with one clearly best move, each judged over all the hidden hands that fit it."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Any

from ..rules.errors import IllegalMove, OhHellError
from ..rules.reading.arguments import one_of
from ..rules.reading.spelling import read_move
from ..rules.reading.views import in_a_game
from ..rules.round import Round
from ..rules.showing.words import both_chances
from ..rules.view import Move, View
from ..storage.shipped import DATA

STORED = DATA / "puzzles.json"
LEVELS = ("easy", "medium", "hard")
FIGURES_AND_WORDS = ("best", "chance", "error", "points", "reason", "idea")
THEMES = {  # each with its first hint
    "bid-it": "Count your sure tricks, then your hopeful ones. What have the others claimed?",
    "the-hook": "The bid you want is barred. Is it easier to find one more trick, or to lose one?",
    "take-it-early": "You still need a trick. Will a better chance than this one really come?",
    "shed-the-danger-card": "Which card could later win you a trick that you do not want?",
    "draw-trump": "What could spoil your winners, and can you get it out of the other hands?",
    "stay-at-zero": "Think past this trick. Which cards do you want to be left holding?",
    "the-lead": "Do your trumps cover what you need? And who else still wants tricks?",
    "count-it": "Look back at the tricks. What is still out, who is void, and who needs what?",
    "spoil-a-bid": "Your own bid is gone. Who could still pass you, and what do they need?",
    "play-to-win": "Add each bid to its owner’s total. What must happen for you to finish first?",
}
FOR_THE_WIN = ("spoil-a-bid", "play-to-win")  # last rounds, judged by who finishes first


@dataclass(frozen=True)
class LineOfPlay:
    """One legal move, and how it fares."""

    move: Move
    best: bool
    chance: float  # of making the bid, or in a last round of winning the game
    error: float
    usual: float | None  # the chance of making a bid as most people play it, unless for the win
    usual_error: float | None
    points: float
    reason: str  # in which `{2}` stands for seat 2
    idea: str
    # For a poor move: one deal that fits, played to the end after this move and after the best.
    punished: Round | None
    rewarded: Round | None


@dataclass(frozen=True)
class Puzzle:
    """A position with one clearly best move, and how each legal move fares."""

    name: str
    theme: str
    level: str
    view: View
    deals: int
    lines: tuple[LineOfPlay, ...]  # best first

    @classmethod
    def of(cls, record: dict[str, Any]) -> "Puzzle":
        view = position_of(record)

        def played(layout: dict[str, Any] | None, line: str) -> Round | None:
            if layout is None:
                return None
            dealt = Round.from_hands(layout["hands"], upcard=view.upcard)
            return dealt.after(*view.moves, *layout[line].split())

        lines = tuple(
            LineOfPlay(
                read_move(line["move"]),
                **{name: line[name] for name in FIGURES_AND_WORDS},
                usual=line.get("usual"),
                usual_error=line.get("usual_error"),
                punished=played(line.get("layout"), "poor"),
                rewarded=played(line.get("layout"), "best"),
            )
            for line in record["lines"]
        )
        return cls(record["name"], record["theme"], record["level"], view, record["deals"], lines)

    def line(self, move: Move) -> LineOfPlay:
        if refusal := self.view.refusal(move):
            raise IllegalMove(refusal)
        return next(line for line in self.lines if line.move == move)

    @property
    def to_win(self) -> bool:
        return self.theme in FOR_THE_WIN

    def fares(self, line: LineOfPlay) -> str:
        aim = "wins you the game" if self.to_win else "makes your bid"
        return f"{aim} {both_chances(line.chance, line.usual, not line.error)}"

    def cost(self, line: LineOfPlay) -> float:
        """In points."""
        return 0.0 if line.best else self.lines[0].points - line.points

    @property
    def hints(self) -> tuple[str, ...]:
        worst = self.lines[-1]
        named = f"bid {worst.move}" if self.view.bidding else f"play the {worst.move}"
        return THEMES[self.theme], f"Do not {named}: that {self.fares(worst)}."


def position_of(record: dict[str, Any]) -> View:
    start = {"upcard": record["upcard"], "moves": record["moves"].split()}
    view = View.from_play(record["hand"], seat=record["seat"], **start)
    return in_a_game(view, record["totals"], []) if "totals" in record else view


@cache
def records() -> list[dict[str, Any]]:
    """Easy ones first. A record is only made into a Puzzle when it is wanted."""
    found = json.loads(STORED.read_text(encoding="utf-8"))["puzzles"]
    return sorted(found, key=lambda record: LEVELS.index(record["level"]))


def chosen(theme: str | None = None, level: str | None = None) -> list[dict[str, Any]]:
    themes = THEMES if theme is None else [one_of(theme, "The theme", THEMES)]
    levels = LEVELS if level is None else [one_of(level, "The level", LEVELS)]
    if found := [r for r in records() if r["theme"] in themes and r["level"] in levels]:
        return found
    raise OhHellError(f"No {theme} puzzle is {level}: choose another level.")
