"""A puzzle: a position, and how each legal move fares over all the hidden hands that fit it."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from typing import Any

from ..bots.bot import as_bot
from ..coach.advice import Advice, Option
from ..coach.stories import Playout
from ..odds.guesses import stakes
from ..odds.judgement import Judgement
from ..odds.seating import PEOPLE
from ..rules.errors import IllegalMove, OhHellError
from ..rules.house import Rules
from ..rules.reading.arguments import one_of
from ..rules.reading.positions import position
from ..rules.reading.spelling import read_move
from ..rules.round import Round
from ..rules.scoring import SCORINGS
from ..rules.showing.words import both_chances
from ..rules.view import Move, View
from ..storage.shipped import DATA

STORED = DATA / "puzzles.json"
LEVELS = EASY, MEDIUM, HARD = "easy", "medium", "hard"
THEMES = (
    *("bid-it", "the-hook", "take-it-early", "shed-the-danger-card", "draw-trump"),
    *("stay-at-zero", "the-lead", "count-it", "spoil-a-bid", "play-to-win"),
)
FOR_THE_WIN = ("spoil-a-bid", "play-to-win")  # last rounds, judged by who finishes first
# How far the best move leads the next, in points at classic stakes.
NARROW, CLEAR, WIDE = 0.5, 1.0, 2.5
WORTH_OF_A_WIN = 12  # such points, so that a clear lead is a twelfth of a game
STILL_A_RACE = 0.01  # the least that a move must change the chance of winning, for that to be shown
FIGURES_AND_WORDS = ("best", "chance", "error", "points", "reason", "idea", "why_best")


def classic_point(rules: Rules, cards: int) -> float:
    """The points under these rules that matter as much as one does under the classic scoring."""
    return stakes(rules, cards) / stakes(rules.replace(scoring=SCORINGS["classic"]), cards)


def is_last_round(view: View) -> bool:
    return bool(view.totals) and not view.to_come


def judgement_of(view: View, play: str = PEOPLE, seed: int = 0) -> Judgement:
    """A game's last round is played to win, and any other round for its points."""
    return Judgement(view, play, seed=seed, goal="win" if is_last_round(view) else "points")


def name_of(view: View) -> str:
    """By its position alone, so that a learner's progress outlives a new judgement."""
    return sha256(view.text.encode()).hexdigest()[:10]


def level_of(view: View, best: set[Move], lead: float) -> str:
    """Hard if club gets it wrong; easy if club is right and nothing else comes near.

    Club never looks at the score, so a last round goes by the best move's lead alone.
    """
    if lead < 1.5 * CLEAR if is_last_round(view) else as_bot("club")(view) not in best:
        return HARD
    return EASY if lead >= WIDE else MEDIUM


@dataclass(frozen=True)
class StoredPlayout:
    """One finished round of a stored puzzle, as text until it is wanted."""

    view: View
    hands: tuple[str, ...]
    moves: str  # from the puzzle's position on

    @cached_property
    def round(self) -> Round:
        dealt = Round.from_hands(self.hands, upcard=self.view.upcard)
        return dealt.after(*self.view.moves, *self.moves.split())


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
    why_best: str  # for a poor move: the reason for the best move, set against this one
    # For a poor move: one deal that fits, played to the end after the best move and after this.
    example: tuple[Playout | StoredPlayout, Playout | StoredPlayout] | None

    @classmethod
    def judged(cls, found: Advice, option: Option, to_win: bool) -> "LineOfPlay":
        poor = not option.best
        return cls(
            move=option.move,
            best=option.best,
            chance=option.win if to_win else option.chance,
            error=option.win_error if to_win else option.error,
            usual=None if to_win else option.usual,
            usual_error=None if to_win else option.usual_error,
            points=option.points,
            reason=option.why.words,
            idea=option.idea,
            why_best=found.why_best(against=option.move).words if poor else "",
            example=option.why.example if poor else None,
        )

    @classmethod
    def stored(cls, view: View, record: dict[str, Any]) -> "LineOfPlay":
        example = None
        if layout := record.get("layout"):
            hands = tuple(layout["hands"])
            best, poor = (StoredPlayout(view, hands, layout[line]) for line in ("best", "poor"))
            example = best, poor
        return cls(
            read_move(record["move"]),
            **{name: record[name] for name in FIGURES_AND_WORDS},
            usual=record.get("usual"),
            usual_error=record.get("usual_error"),
            example=example,
        )


@dataclass(frozen=True)
class Puzzle:
    """A position, and how each legal move fares."""

    name: str
    theme: str  # empty unless it is stored
    level: str  # empty unless one move is clearly best
    view: View
    deals: int
    to_win: bool  # are its chances those of winning the game?
    hint: str  # in which `{2}` stands for seat 2
    lines: tuple[LineOfPlay, ...]  # best first

    @classmethod
    def judged(cls, judgement: Judgement, level: str) -> "Puzzle":
        found, view = Advice(judgement), judgement.view
        top = found.options[0]
        to_win = judgement.to_win and any(top.win - o.win > STILL_A_RACE for o in found.options)
        lines = tuple(LineOfPlay.judged(found, option, to_win) for option in found.options)
        deals = judgement.report()["deals"]
        return cls(name_of(view), "", level, view, deals, to_win, top.why.hint, lines)

    @classmethod
    def of(cls, record: dict[str, Any]) -> "Puzzle":
        """From its stored record."""
        view = position(record["position"])
        return cls(
            **{name: record[name] for name in ("name", "theme", "level", "deals", "hint")},
            view=view,
            to_win=record["theme"] in FOR_THE_WIN,
            lines=tuple(LineOfPlay.stored(view, line) for line in record["lines"]),
        )

    def line(self, move: Move) -> LineOfPlay:
        if refusal := self.view.refusal(move):
            raise IllegalMove(refusal)
        return next(line for line in self.lines if line.move == move)

    def fares(self, line: LineOfPlay) -> str:
        aim = "wins you the game" if self.to_win else "makes your bid"
        return f"{aim} {both_chances(line.chance, line.usual, not line.error)}"

    def cost(self, line: LineOfPlay) -> float:
        """In points."""
        return 0.0 if line.best else self.lines[0].points - line.points

    @property
    def hints(self) -> tuple[str, ...]:
        """The coach's nudge, and then a warning against the best of the poor moves."""
        hints = [self.hint] if self.hint else []
        if poor := next((line for line in self.lines if not line.best), None):
            named = f"bid {poor.move}" if self.view.bidding else f"play the {poor.move}"
            hints.append(f"Do not {named}: that {self.fares(poor)}, and there is better.")
        return tuple(hints)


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
