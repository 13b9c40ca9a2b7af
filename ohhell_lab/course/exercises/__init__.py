"""Every exercise in the course, named by its lesson and a letter."""

from collections.abc import Callable, Mapping
from typing import Any

from ...rules.errors import OhHellError
from ...rules.reading.arguments import one_of
from ..question import Question
from ..task import CheckResult, Task
from . import coding, method, odds, play, probability, rules, tactics

_ALL: dict[str, Question | Task] = {
    **rules.QUESTIONS,
    **odds.QUESTIONS,
    **tactics.QUESTIONS,
    **probability.QUESTIONS,
    **play.QUESTIONS,
    **coding.TASKS,
    **method.TASKS,
}


def lesson_of(name: str) -> int:
    return int(name[:-1])


# Within a lesson they stay in the order in which they are defined, which gives them their numbers.
EXERCISES = dict(sorted(_ALL.items(), key=lambda pair: lesson_of(pair[0])))


def label_of(name: str) -> str:
    """What a learner sees in place of its name, such as 'Question 3'.

    Those in Python are numbered apart, so that a page, which has none, shows no gaps.
    """
    kind = type(EXERCISES[name])
    alike = [n for n in EXERCISES if lesson_of(n) == lesson_of(name) and type(EXERCISES[n]) is kind]
    return f"{'Python' if kind is Task else 'Question'} {alike.index(name) + 1}"


def exercise(name: str) -> Question | Task:
    return EXERCISES[one_of(name, "The exercise", EXERCISES)]


def _task(name: str) -> Task:
    if not isinstance(task := exercise(name), Task):
        in_python = ", ".join(each for each in EXERCISES if isinstance(EXERCISES[each], Task))
        raise OhHellError(
            f"Exercise {name} is answered in its panel, so it has no function: "
            f"those in Python are {in_python}."
        )
    return task


def check(name: str, function: object) -> CheckResult:
    """The verdict on a function for a Python exercise, with no panel. No progress is recorded.

    It has `passed` and `message`, and is true if passed: `assert result, result.message`.
    """
    return _task(name).mark(function)


def yours_or_ours(name: str, names: Mapping[str, Any]) -> Callable[..., Any]:
    """The function of a Python exercise: yours from among `names` if it is right, or else ours.

    Give `globals()` as the names. So a lesson runs on your code, and still runs without it.
    """
    task = _task(name)
    if not isinstance(names, Mapping):
        raise OhHellError(f'Say where to look for yours: oh.yours_or_ours("{name}", globals()).')
    if not task.mark(names.get(task.function_name)):
        names = dict(names)  # ours uses the lesson's `oh`, and must not replace the learner's work
        exec(task.solution, names)
    function: Callable[..., Any] = names[task.function_name]
    return function
