"""For the teacher: who has done what in the lessons, and the commonest wrong answers."""

from collections import defaultdict
from collections.abc import Callable, Collection
from pathlib import PurePosixPath

from ...classroom.classroom import Classroom
from ...classroom.reading import Coursework, Reading
from ...course.cases import names_round
from ...course.finder import Judging, shared_judging
from ...course.lessons import LESSONS, Checklist, with_themes
from ...course.question import Choice, Question
from ...course.wanted import KINDS
from ...draw.markup import Markup, joined, tag
from ...draw.paper import grid
from ...rules.errors import OhHellError
from ...rules.showing.words import count
from ..controls import button, group, listed_remarks, pressed, remark, select
from ..lessons.puzzle import JUDGING, judging_job
from ..part import Job, Part, Urgency

WRONG_ANSWERS_SHOWN = 3
KEY = "✓ is done, (✓) is done after a wrong answer, and ✗ is tried but not yet right."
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
        self._awaited: list[Judging] = []

    def render(self) -> Markup:
        if not (lesson := self._lesson) or not lesson.is_served:
            return Markup() if lesson else remark(NOT_HERE)
        work = self._room.coursework()
        return joined(
            self._with_answers and self._wrong_answers(lesson, work),
            who_has_done(lesson, self._room.pupils().values(), work),
            lesson.has_practice and who_has_practised(self._room),
        )

    def _wrong_answers(self, lesson: Checklist, work: Coursework) -> Markup:
        """The question that caught most pupils comes first."""
        caught = {step: len(work.wrong.get(step, ())) for step in lesson.questions}
        steps = sorted(filter(caught.get, caught), key=lambda step: -caught[step])
        shown = [self._wrong_answers_to(lesson, step, work.commonest(step)) for step in steps]
        return joined(tag("h3", "The commonest wrong answers"), shown or tag("p", "None so far."))

    def _wrong_answers_to(
        self, lesson: Checklist, step: str, given: list[tuple[str, int]]
    ) -> Markup:
        label, question = lesson.labels[step], lesson.questions[step]
        choices = question.choices or self._the_coachs(question)
        why = {choice.label: choice.why for choice in choices if not choice.right}
        right = ", ".join(choice.label for choice in choices if choice.right)
        listed = (
            tag("li", tag("b", answer), f" ({count(pupils, 'pupil')}). {why.get(answer, '')}")
            for answer, pupils in given[:WRONG_ANSWERS_SHOWN]
        )
        return group(
            tag("p", tag("b", f"{label}. "), question.prompt),
            tag("ul", listed),
            tag("p", "The answer: ", tag("b", right)) if right else tag("p", JUDGING),
            kind="oh-remark",
        )

    def _the_coachs(self, question: Question) -> tuple[Choice, ...]:
        """The moves of a position, once they have been judged."""
        assert question.view
        judging = shared_judging(question.view)
        if not judging.puzzle:
            self._awaited.append(judging)
            return ()
        names = names_round(question.view)
        lines = judging.puzzle.lines
        return tuple(Choice(str(n.move), n.best, n.reason.format(*names)) for n in lines)

    def job(self) -> Job | None:
        return judging_job(self._awaited[0], Urgency.ASKED_FOR, tuple) if self._awaited else None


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
        tag("h3", "Practice: right at the first try"),
        group(table, kind="oh-sideways", tabindex=0, role="group", aria_label="Who has practised"),
    )


def who_has_done(lesson: Checklist, pupils: Collection[str], work: Coursework) -> Markup:
    if not lesson.labels:
        return tag("p", "This lesson’s page has nothing to mark.")
    done = {name: with_themes(work.done.get(name, set())) for name in pupils}

    def mark(name: str, step: str) -> str:
        slipped = name in work.wrong.get(step, {})
        if step in done[name]:
            return "(✓)" if slipped else "✓"
        return "✗" if slipped else ""

    totals = ["Done", *(sum(step in theirs for theirs in done.values()) for step in lesson.labels)]
    rows = [[name, *(mark(name, step) for step in lesson.labels)] for name in pupils]
    head = ["Pupil", *lesson.labels.values()]
    table = grid(head, [totals, *rows], class_="oh-list oh-names oh-marks")
    return joined(
        group(table, kind="oh-sideways", tabindex=0, role="group", aria_label="Who has done what"),
        tag("p", KEY, class_="oh-small"),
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
