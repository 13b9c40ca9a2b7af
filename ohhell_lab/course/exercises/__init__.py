"""Every exercise in the course, named by its lesson and a letter."""

from ...rules.errors import one_of
from ..question import Question
from ..task import Task
from . import coding, odds, rules, tactics

_ALL: dict[str, Question | Task] = {
    **rules.QUESTIONS,
    **odds.QUESTIONS,
    **tactics.QUESTIONS,
    **coding.TASKS,
}


def lesson_of(name: str) -> int:
    return int(name[:-1])


EXERCISES = dict(sorted(_ALL.items(), key=lambda pair: (lesson_of(pair[0]), pair[0])))


def exercise(name: str) -> Question | Task:
    return EXERCISES[one_of(name, "The exercise", EXERCISES)]
