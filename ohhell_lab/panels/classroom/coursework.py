"""For the teacher: who has done what in the lessons."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from functools import lru_cache
from pathlib import PurePosixPath

from ...classroom.classroom import Classroom
from ...classroom.reading import Coursework, Reading
from ...course.lessons import LESSONS, RUN, Checklist
from ...course.marks import Mark, Marked
from ...course.wanted import KINDS
from ...draw.markup import Markup, joined, tag
from ...draw.paper import grid
from ...rules.errors import OhHellError
from ...rules.showing.words import count
from ..controls import button, group, listed_remarks, pressed, remark, select
from ..part import Part
from .wrong_answers import WrongAnswers

TALLY = (
    "A figure such as 7 of 9 counts the cases that were right first time, out of those tried. "
    f"It stops when the step is done, which for a drill is at {RUN} in a row."
)
TOTALS = "Done counts each ✓ and ●."
NOT_HERE = (
    "Only ohhell class can show this lesson’s marks, and only while its notebook is in my-lessons. "
    "The CSV has all its answers."
)


class Marks(Part):
    """One lesson's results. It keeps nothing, so it can be made afresh for each frame."""

    def __init__(self, room: Classroom, lesson: Checklist | None, with_answers: bool) -> None:
        super().__init__()
        self._room = room
        self._lesson = lesson
        self._with_answers = with_answers

    def render(self) -> Markup:
        if not (lesson := self._lesson) or not lesson.is_served:
            return Markup() if lesson else remark(NOT_HERE)
        work = self._room.coursework(lesson.columns)
        return joined(
            self._with_answers and self.add("answers", WrongAnswers(lesson, work)).shown(),
            who_has_done(lesson, self._room.pupils().values(), work),
            lesson.has_practice and who_has_practised(self._room),
        )


def who_has_practised(room: Classroom) -> Markup:
    """A row for each pupil and a column for each kind of decision, however much they practise."""
    scores: dict[str, dict[str, str]] = defaultdict(dict)
    for topic, name, tried, right in room.tries():
        if topic.startswith("practice "):
            scores[name][topic.removeprefix("practice ").replace("-", " ")] = f"{right} of {tried}"
    if not scores:
        return Markup()
    rows = [[name, *(scores[name].get(kind, "") for kind in KINDS)] for name in sorted(scores)]
    table = grid(["Pupil", *KINDS], rows, class_="oh-list oh-names oh-marks")
    return joined(
        tag("h3", "All their practice, here or elsewhere: right first time"),
        group(table, kind="oh-sideways", tabindex=0, role="group", aria_label="Who has practised"),
    )


def how_far(room: Classroom, reading: Reading) -> dict[str | None, str]:
    """How many of the lesson's steps each pupil has done."""
    lesson = room.lessons().get(reading.file)
    if not (lesson and lesson.labels):
        return {}
    work = room.coursework(lesson.labels)
    marks = [work.marks(step, lesson.questions.get(step)) for step in lesson.labels]
    done = Counter(name for column in marks for name, each in column.items() if each.mark.is_done)
    return {name: f"{done[name]} of {len(marks)} done" for name in room.pupils().values()}


def _cell(result: Marked) -> Markup:
    return _sign(result.mark, f"{result.right} of {result.tried}" if result.tried else "")


@lru_cache(256)
def _sign(mark: Mark, tally: str) -> Markup:
    """A grid has thousands of cells, and few kinds."""
    spoken = f"{mark.words}: {tally} right first time" if tally else mark.words
    return tag("span", mark.sign, tally and tag("small", tally), role="img", aria_label=spoken)


def who_has_done(lesson: Checklist, pupils: Collection[str], work: Coursework) -> Markup:
    """An extra has a column once somebody has begun it."""
    columns = {s: n for s, n in lesson.columns.items() if s in lesson.labels or s in work.tries}
    if not columns:
        return tag("p", "This lesson’s page has nothing to mark.")
    marks = [work.marks(step, lesson.questions.get(step)) for step in columns]
    totals = ["Done", *(sum(each.mark.is_done for each in column.values()) for column in marks)]
    untried = Marked(Mark.UNTRIED)
    rows = [[name, *(_cell(column.get(name, untried)) for column in marks)] for name in pupils]
    head = ["Pupil", *(n if s in lesson.labels else f"{n} (extra)" for s, n in columns.items())]
    table = grid(head, [totals, *rows], class_="oh-list oh-names oh-marks oh-totalled")
    has_tallies = any(each.tried for column in marks for each in column.values())
    key = (tag("li", tag("b", mark.sign), f" {mark.words}") for mark in Mark)
    return joined(
        tag("h3", "Who has done what"),
        tag("ul", key, class_="oh-small oh-key", aria_label="Key"),
        group(table, kind="oh-sideways", tabindex=0, role="group", aria_label="Who has done what"),
        tag("p", TOTALS, has_tallies and f" {TALLY}", class_="oh-small"),
        listed_remarks(
            [
                f"{lesson.labels[step]}: {question.prompt}"
                for step, question in lesson.questions.items()
                if step.startswith("question ")
            ]
        ),
    )


class LessonChoice(Part):
    """The teacher's drawer for looking at any lesson's results, or sending the class to it."""

    def __init__(self, room: Classroom, send: Callable[[Reading], object]) -> None:
        super().__init__()
        self._room = room
        self._send = send
        self._with_answers = False
        self._with_notes = False
        self.form["lesson"] = next(iter(room.own_lessons()), "0")

    def _lessons(self) -> dict[str, Checklist]:
        """By their values in the menu: the file of the teacher's own, and the number of ours."""
        return {**self._room.own_lessons(), **{str(n.number): n.checklist for n in LESSONS}}

    def render(self) -> Markup:
        chosen = self._lessons().get(self.form["lesson"])
        titles = {
            file: f"{'⚠ ' if lesson.notes else ''}Yours: {PurePosixPath(file).stem}"
            for file, lesson in self._room.own_lessons().items()
        }
        titles |= {str(lesson.number): f"{lesson.number}. {lesson.title}" for lesson in LESSONS}
        titles.setdefault(self.form["lesson"], self.form["lesson"])  # its notebook has just gone
        return joined(
            group(
                select(self.form, "lesson", "Lesson", titles, "oh-inline"),
                button("Send everybody to it", "send", kind="oh-main"),
                button("Wrong answers", "answers", aria_pressed=pressed(self._with_answers)),
            ),
            self.alert(),
            self._notes(chosen.notes if chosen else ()),
            self.add("marks", Marks(self._room, chosen, self._with_answers)).shown(),
        )

    def _notes(self, notes: tuple[str, ...]) -> Markup:
        """Behind a button, since one may quote an answer and this may be on the board."""
        if not notes:
            return Markup()
        label = f"⚠ {count(len(notes), 'thing')} to mend in this notebook"
        return joined(
            group(button(label, "notes", aria_expanded=pressed(self._with_notes))),
            self._with_notes and listed_remarks(notes),
        )

    def on_edit(self, field: str) -> None:
        self._with_answers = self._with_notes = False  # this may be on the board

    def on_answers(self, _: str) -> None:
        self._with_answers = not self._with_answers

    def on_notes(self, _: str) -> None:
        self._with_notes = not self._with_notes

    def on_send(self, _: str) -> None:
        value = self.form["lesson"]
        if not ((lesson := self._lessons().get(value)) and lesson.is_served):
            raise OhHellError(f"{value} has no page, so nobody was sent to it.")
        self._send(Reading.of(int(value) if value.isdecimal() else value))
