"""For the teacher: who has done what in the lessons, and the commonest wrong answers."""

from collections import defaultdict
from collections.abc import Callable, Collection

from ...classroom.classroom import Classroom
from ...classroom.reading import Coursework, Reading
from ...course.exercises import exercise
from ...course.lessons import LESSONS, Lesson
from ...course.question import Question
from ...course.wanted import KINDS
from ...draw.markup import Markup, joined, tag
from ...draw.paper import grid
from ...rules.showing.words import count
from ..controls import button, group, pressed, select
from ..part import Part

WRONG_ANSWERS_SHOWN = 3
KEY = "✓ is done, (✓) is done after a wrong answer, and ✗ is tried but not yet right."


def marks(room: Classroom, lesson: Lesson, with_answers: bool) -> Markup:
    work = room.coursework()
    wrong = with_answers and wrong_answers(lesson, work)
    return joined(
        wrong,
        who_has_done(lesson, room.pupils().values(), work),
        lesson.has_practice and who_has_practised(room),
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
        tag("h3", "Practice: right at the first try"),
        group(table, kind="oh-sideways", tabindex=0, role="group", aria_label="Who has practised"),
    )


def who_has_done(lesson: Lesson, pupils: Collection[str], work: Coursework) -> Markup:
    done = {name: lesson.steps(work.done.get(name, set()), python=False) for name in pupils}
    steps = list(lesson.steps(set(), python=False))
    if not steps:
        return tag("p", "This lesson’s exercises are in Python, so the pages have none to mark.")

    def mark(name: str, step: str) -> str:
        slipped = name in work.wrong.get(step, {})
        if done[name][step]:
            return "(✓)" if slipped else "✓"
        return "✗" if slipped else ""

    totals = ["Done", *(sum(theirs[step] for theirs in done.values()) for step in steps)]
    rows = [[name, *(mark(name, step) for step in steps)] for name in pupils]
    head = ["Pupil", *(step.removeprefix("exercise ").replace("-", " ") for step in steps)]
    table = grid(head, [totals, *rows], class_="oh-list oh-names oh-marks")
    return joined(
        group(table, kind="oh-sideways", tabindex=0, role="group", aria_label="Who has done what"),
        tag("p", KEY, class_="oh-small"),
    )


def wrong_answers(lesson: Lesson, work: Coursework) -> Markup:
    """The exercise that caught most pupils comes first."""
    caught = {name: len(work.wrong.get(f"exercise {name}", ())) for name in lesson.exercises}
    shown = [
        _wrong_answers_to(name, question, work.commonest(f"exercise {name}"))
        for name in sorted(caught, key=lambda name: -caught[name])
        if caught[name] and isinstance(question := exercise(name), Question)
    ]
    return joined(tag("h3", "The commonest wrong answers"), shown or tag("p", "None so far."))


def _wrong_answers_to(name: str, question: Question, given: list[tuple[str, int]]) -> Markup:
    why = {choice.label: choice.why for choice in question.choices if not choice.right}
    listed = (
        tag("li", tag("b", answer), f" ({count(pupils, 'pupil')}). {why.get(answer, '')}")
        for answer, pupils in given[:WRONG_ANSWERS_SHOWN]
    )
    return group(
        tag("p", tag("b", f"{name}. "), question.prompt),
        tag("ul", listed),
        tag("p", "The answer: ", tag("b", question.answer)),
        kind="oh-remark",
    )


class LessonChoice(Part):
    """The teacher's drawer for looking at any lesson's results, or sending the class to it."""

    def __init__(self, room: Classroom, send: Callable[[Reading], object]) -> None:
        super().__init__()
        self._room, self._send, self._with_answers = room, send, False
        self.form["lesson"] = "0"

    def render(self) -> Markup:
        titles = {str(lesson.number): f"{lesson.number}. {lesson.title}" for lesson in LESSONS}
        return joined(
            group(
                select(self.form, "lesson", "Lesson", titles, "oh-inline"),
                button("Send everybody to it", "send", kind="oh-main"),
                button("Wrong answers", "answers", aria_pressed=pressed(self._with_answers)),
            ),
            self.alert(),
            marks(self._room, LESSONS[int(self.form["lesson"])], self._with_answers),
        )

    def on_edit(self, field: str) -> None:
        self._with_answers = False  # this may be on the board

    def on_answers(self, _: str) -> None:
        self._with_answers = not self._with_answers

    def on_send(self, _: str) -> None:
        self._send(Reading.of(int(self.form["lesson"])))
