"""A bot in a tournament: how it is asked for moves, timed, and stopped at its first fault."""

import os
import random
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from dis import opmap
from math import inf
from pathlib import Path
from textwrap import shorten
from time import monotonic
from traceback import walk_tb
from types import FrameType
from typing import Any

import numpy as np
from numpy.random import Generator

from ...bots.bot import Bot, Chooser, OneByOne
from ...rules.reading.limits import FRESH_SEEDS
from ...rules.reading.names import UNSTORABLE
from ...rules.reading.spelling import read_move
from ...rules.view import View
from ...sim.codes import Int8s, move_code
from ...sim.single import one_view
from ...sim.views import Views

MOVES_IN_A_LIMIT = 500  # so that a bot which is always nearly too slow cannot take hours
POSITION = " Position: "  # ends a fault's line, with the text that `position` reads
# In Python 3.11, `while True: pass` on one line is this alone, and never starts a line again.
JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])


class Fault(BaseException):
    """What a bot did wrong, in words that follow its name. `except Exception` cannot swallow it."""


class Clock:
    """A bot's thinking time. It starts full, and each move puts a little back, as in chess."""

    def __init__(self, limit: float) -> None:
        self.limit = limit
        self._left = limit
        self._deadline = inf

    def start(self) -> None:
        self._deadline = monotonic() + self._left

    def stop(self) -> None:
        self.check()
        self._left = min(self._deadline - monotonic() + self.limit / MOVES_IN_A_LIMIT, self.limit)
        self._deadline = inf

    def reset(self) -> None:
        self._left = self.limit
        self._deadline = inf

    @property
    def run_out(self) -> bool:
        return monotonic() > self._deadline

    def check(self) -> None:
        if self.run_out:
            average = self.limit / MOVES_IN_A_LIMIT
            raise Fault(
                f"ran out of time (time_limit={self.limit:g} allows {self.limit:g} s for a move, "
                f"and {average:g} s on average)."
            )


class Entrant(ABC):
    """A tournament's bot as a player of batches. Its first fault is raised, with the position."""

    @abstractmethod
    def answers(self, views: Views) -> Iterator[int]:
        """The code of a legal move for each deal in turn."""

    def play(self, views: Views, rng: Generator) -> Int8s:
        moves = np.zeros_like(views.place)
        asked = np.arange(len(moves)) if views.asked is None else np.flatnonzero(views.asked)
        answers = self.answers(views.some(asked))
        for deal in asked.tolist():
            try:
                moves[deal] = next(answers)
            except Fault as fault:
                raise Fault(f"{fault}{POSITION}{one_view(views, deal).text}") from None
        return moves

    bid = play


@dataclass(eq=False)
class LocalEntrant(Entrant):
    """A bot that thinks in this process, with luck of its own that leaves the field's alone."""

    bot: Bot
    luck: Generator
    clock: Clock | None  # None where another process keeps the time

    def answers(self, views: Views) -> Iterator[int]:
        half = self.bot.bidder if views.board.bidding else self.bot.player
        if isinstance(half, OneByOne):
            for deal in range(len(views.place)):
                yield self._answer(half.function, one_view(views, deal))
        else:
            yield from (half.bid if views.board.bidding else half.play)(views, self.luck).tolist()

    def _answer(self, function: Chooser, view: View) -> int:
        with crashes_as_faults():
            answer = _timed(function, view, self.clock) if self.clock else function(view)
            if reason := view.refusal(answer):
                raise Fault(f"moved illegally. It chose {_one_line(f'{answer!r:.40}. {reason}')}")
        return move_code(read_move(answer))


def _timed(function: Chooser, view: View, clock: Clock) -> Any:
    """Reads the clock between the function's lines, which needs no thread, signal or process."""

    def check(frame: FrameType, event: str, _argument: object) -> Callable[..., Any] | None:
        if event == "call":
            if _is_ours(frame):
                return None
            frame.f_trace_opcodes = JUMP_TO_ITSELF in frame.f_code.co_code
        clock.check()
        return check

    debugger = sys.gettrace()
    clock.start()
    sys.settrace(check)
    try:
        answer = function(view)
    finally:
        sys.settrace(debugger)
    clock.stop()
    return answer


def _is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith("ohhell_lab.")


@contextmanager
def crashes_as_faults() -> Iterator[None]:
    try:
        yield
    except (Fault, KeyboardInterrupt):
        raise
    except SystemExit as error:
        raise Fault(f"called exit(){_on_line(error)}.") from None
    except EOFError as error:
        raise Fault(f"asked for input(){_on_line(error)}.") from None
    except BaseException as error:
        said = f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
        raise Fault(f"crashed{_on_line(error)}. {_one_line(said).rstrip(':. ')}.") from None


def _on_line(error: BaseException) -> str:
    """' on line 7': the last that ran of the bot's own code, and not of a library's."""
    steps = [(frame, line) for frame, line in walk_tb(error.__traceback__) if not _is_ours(frame)]
    if steps:
        own_module = steps[0][0].f_globals
        lines = [line for frame, line in steps if frame.f_globals is own_module]
        return f" on line {lines[-1]}"
    return f" on line {error.lineno}" if isinstance(error, SyntaxError) and error.lineno else ""


def _one_line(said: str) -> str:
    return shorten(UNSTORABLE.sub(" ", said[:1_000]), 250, placeholder=" …")


@contextmanager
def seeded(seed: int) -> Iterator[Generator]:
    """Fix the luck that a bot may draw on, and afterwards give the caller's own back.

    That is `random`, NumPy's global generator, and any of our calls that is given no seed.
    """
    luck = np.random.default_rng([seed, 1])  # apart from the deals
    python_state = random.getstate()
    numpy_state = np.random.get_state()
    pythons, numpys, ours = luck.integers(2**32, size=3, dtype=np.uint32).tolist()
    random.seed(pythons)
    np.random.seed(numpys)
    token = FRESH_SEEDS.set(random.Random(ours).randrange)
    try:
        yield luck
    finally:
        FRESH_SEEDS.reset(token)
        np.random.set_state(numpy_state)
        random.setstate(python_state)


@contextmanager
def in_this_process(bot: Bot, seed: int, limit: float) -> Iterator[Entrant]:
    """What it prints is dropped, since a line for each move would bury the table."""
    with (
        seeded(seed) as luck,
        Path(os.devnull).open("w", encoding="utf-8") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
    ):
        yield LocalEntrant(bot, luck, Clock(limit))
