"""A lesson that the class is sent to, and what pupils have done on the lessons' pages."""

import re
import shutil
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection
from typing import Any, ClassVar, NamedTuple

from ..course.lessons import LESSONS, Lesson, address
from ..room.register import Register
from ..rules.reading.arguments import whole
from ..storage.disk import cause_of
from ..storage.files import unwritable
from ..storage.home import MY_LESSONS
from ..storage.progress import NAME, Progress
from .activity import Setup

OWN_FILE = rf"{MY_LESSONS}/([^/]+)\.ipynb"
MOST_WRONG_ANSWERS = 10  # kept for one pupil and one exercise, since any number can be typed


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
    def sends_to(self) -> str:
        return address(self.file)

    def record(self) -> dict[str, Any]:
        return {"lesson": self.lesson.number if isinstance(self.lesson, Lesson) else self.file}


class Coursework(NamedTuple):
    """What the pupils have done on the lessons' pages."""

    done: dict[str, set[str]]  # each nickname's steps, such as "exercise 1a"
    wrong: dict[str, dict[str, list[str]]]  # by step and then by nickname

    def commonest(self, step: str) -> list[tuple[str, int]]:
        """Each wrong answer, and how many pupils gave it."""
        theirs = self.wrong.get(step, {}).values()
        return Counter(answer for answers in theirs for answer in answers).most_common()


def coursework(database: Connection, register: Register) -> Coursework:
    done: dict[str, set[str]] = defaultdict(set)
    wrong: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for pupil, step in database.execute("SELECT pupil, step FROM steps_done"):
        done[register.name_of(pupil)].add(step)
    for pupil, step, answer in database.execute("SELECT * FROM wrong_answers ORDER BY rowid"):
        if answer not in (theirs := wrong[step].setdefault(register.name_of(pupil), [])):
            theirs.append(answer)
    return Coursework(dict(done), dict(wrong))


def add_wrong_answer(database: Connection, pupil: int, step: str, answer: str) -> None:
    database.execute(
        """INSERT OR IGNORE INTO wrong_answers SELECT :pupil, :step, :answer WHERE
        (SELECT count(*) FROM wrong_answers WHERE pupil = :pupil AND step = :step) < :most""",
        {"pupil": pupil, "step": step, "answer": answer, "most": MOST_WRONG_ANSWERS},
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
