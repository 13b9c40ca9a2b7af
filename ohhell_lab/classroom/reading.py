"""A lesson that the class is sent to, and what pupils have done on the lessons' pages."""

import json
import re
import shutil
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection, DatabaseError
from typing import Any, ClassVar, NamedTuple

from ..course.lessons import LESSONS, THEME_STEPS, Lesson, address, theme_step
from ..course.marks import Marked, Outcome, Try, marked
from ..course.question import Question
from ..room.register import Register
from ..rules.reading.arguments import whole
from ..storage.disk import cause_of
from ..storage.files import unwritable
from ..storage.home import MY_LESSONS
from ..storage.progress import NAME, Progress
from .activity import Setup

OWN_FILE = rf"{MY_LESSONS}/([^/]+)\.ipynb"
MOST_WRONG_ANSWERS = 10  # kept for one pupil and one question, since any number can be typed
DAMAGED = "an answer in a lesson is damaged"
OUTCOMES = {outcome.value: outcome for outcome in Outcome}


@dataclass(frozen=True)
class Reading(Setup):
    """An activity that sends the class to one lesson: ours, or one of the teacher's own."""

    kind: ClassVar[str] = "lesson"
    lesson: Lesson | str  # a teacher's own goes by its notebook's name, with no suffix

    @classmethod
    def of(cls, lesson: int | str) -> "Reading":
        """From its number, or from a file's name such as "my-lessons/Aces.ipynb"."""
        if isinstance(lesson, str) and (own := re.fullmatch(OWN_FILE, lesson)):
            return cls(own[1])
        what = f'A lesson that is not "{MY_LESSONS}/NAME.ipynb"'
        return cls(LESSONS[whole(lesson, what, 0, len(LESSONS) - 1)])

    @property
    def file(self) -> str:
        lesson = self.lesson
        return lesson.file if isinstance(lesson, Lesson) else f"{MY_LESSONS}/{lesson}.ipynb"

    @property
    def in_brief(self) -> str:
        lesson = self.lesson
        return f"lesson {lesson.number}, {lesson.title}" if isinstance(lesson, Lesson) else lesson

    @property
    def title(self) -> str:
        lesson = self.lesson
        return lesson.checklist.heading if isinstance(lesson, Lesson) else f"Your lesson: {lesson}"

    @property
    def sends_to(self) -> str:
        return address(self.file)

    def record(self) -> dict[str, Any]:
        return {"lesson": self.lesson.number if isinstance(self.lesson, Lesson) else self.file}


class Coursework(NamedTuple):
    """What the pupils have done on the lessons' pages."""

    tries: dict[str, dict[str, list[Try]]]  # by step and then by nickname, in order

    def marks(self, step: str, question: Question | None = None) -> dict[str, Marked]:
        """By nickname, for those who have begun it."""
        theirs = self.tries.get(step, {})
        return {nickname: marked(step, tries, question) for nickname, tries in theirs.items()}


def coursework(
    database: Connection, register: Register, steps: Collection[str] | None = None
) -> Coursework:
    """A page asks for its own `steps` alone, since a year's work takes half a second to read."""
    stored = [step for (step,) in database.execute("SELECT DISTINCT step FROM lesson_tries")]
    if not all(isinstance(step, str) for step in stored):
        raise DatabaseError(DAMAGED)
    themes = {step: _theme_of(step) for step in stored}
    wanted = [step for step in stored if steps is None or step in steps or themes[step] in steps]
    work = Coursework({})
    asked = """SELECT pupil, step, outcome, answer, part FROM lesson_tries
        WHERE step IN (SELECT value FROM json_each(?)) ORDER BY id"""
    for pupil, step, outcome, answer, case in database.execute(asked, [json.dumps(wanted)]):
        if outcome not in OUTCOMES or {type(answer), type(case)} != {str}:
            raise DatabaseError(DAMAGED)
        if not (nickname := register.name_of(pupil)):
            continue
        made = [Try(step, OUTCOMES[outcome], answer, case)]
        if theme := themes[step]:
            made.append(Try(theme, OUTCOMES[outcome], answer, case=step))
        for each in made:
            work.tries.setdefault(each.step, {}).setdefault(nickname, []).append(each)
    return work


def _theme_of(step: str) -> str | None:
    """One of our puzzles is a step, and is a case of its theme's step too."""
    theme = theme_step(step.removeprefix("puzzle ").partition(" ")[0])
    return theme if theme in THEME_STEPS else None


def add_try(database: Connection, pupil: int, attempt: Try) -> None:
    """Unless it could change no mark."""
    database.execute(
        """WITH theirs AS (SELECT * FROM lesson_tries WHERE pupil = :pupil AND step = :step)
        INSERT OR IGNORE INTO lesson_tries SELECT NULL, :pupil, :step, :outcome, :answer, :case
        WHERE NOT EXISTS (SELECT 1 FROM theirs WHERE outcome = 'done') AND (:outcome != 'wrong'
        OR (SELECT count(*) FROM theirs WHERE outcome = 'wrong' AND part = :case) < :most)""",
        attempt._asdict() | {"pupil": pupil, "most": MOST_WRONG_ANSWERS},
    )


def merge_folders(newcomer: Path, place: Path) -> None:
    """Where both have a game at one lesson's table, the newcomer's is the later."""
    if not newcomer.exists():
        return
    earlier, later = Progress(place), Progress(newcomer)
    for step in later.done():
        earlier.record(step)
    for paper, answers in later.tests().items():
        earlier.keep_answers(paper, answers)
    if (practice := later.practice()).answers:
        earlier.change_practice(lambda ours: ours.merged(practice))
    try:
        ignored = shutil.ignore_patterns(f"*{NAME}*")
        shutil.copytree(newcomer, place, ignore=ignored, dirs_exist_ok=True)
    except OSError as error:
        raise unwritable(place, cause_of(error)) from error
