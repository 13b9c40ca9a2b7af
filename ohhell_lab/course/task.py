"""An exercise that is answered in Python, and one learner's attempt at it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

UNANSWERED = "Not answered yet. Replace the three dots in the cell above, and run it again."


class Wrong(Exception):
    """Raised by a check, to say what is wrong with an answer."""


@dataclass(frozen=True)
class Task:
    """Each piece of source defines one function, which is the answer."""

    prompt: str
    starter: str  # as it stands in the lesson
    solution: str
    slip: str  # a likely wrong answer
    check: Callable[[Callable[..., Any]], str]  # raises Wrong, or says what was tried
    explanation: str
    hints: tuple[str, ...]

    @property
    def answer(self) -> str:
        return self.solution


class _Unanswered(Exception):
    """The function still gives back the three dots, or nothing."""


@dataclass
class TaskAttempt:
    question: Task
    hints_shown: int = 0
    right: bool = False
    done: bool = False  # the solution is on show
    feedback: str = UNANSWERED

    def submit(self, function: object) -> None:
        """Whatever the learner's code does, this does not raise."""
        if function is None or function is ...:
            return
        if not callable(function):
            self.feedback = "✗ Hand in the function itself: its name, with no brackets after it."
            return

        def answering(*arguments: object) -> object:
            if (result := function(*arguments)) is ...:
                raise _Unanswered
            if result is None:
                raise Wrong("Your function gave nothing back. Does it end with a return line?")
            return result

        try:
            tried = self.question.check(answering)
        except _Unanswered:
            return
        except Wrong as wrong:
            self.feedback = f"✗ Not yet. {wrong}"
        except Exception as error:
            self.feedback = f"✗ Your code stopped. {type(error).__name__}: {error}"
        else:
            self.right, self.feedback = True, f"✓ Right. {tried} {self.question.explanation}"

    def help(self) -> None:
        """The next hint, or when they run out, the solution."""
        if self.hints_shown < len(self.question.hints) and not self.right:
            self.hints_shown += 1
        else:
            self.done = True
