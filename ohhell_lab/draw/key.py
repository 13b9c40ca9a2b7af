"""The teacher's key, made from the same definitions that check the pupils' answers."""

from collections.abc import Iterable

from ..course.claims import claim
from ..course.exercises import EXERCISES, label_of
from ..course.lessons import Lesson
from ..course.question import Question
from ..course.task import Task
from .markup import Markup, joined, tag
from .paper import Paper, laid_out


def answered(label: str, question: Question | Task, name: str = "") -> Markup:
    """The name is the one that `oh.exercise` and `oh.check` take."""
    asked = tag("p", tag("b", f"{label}. "), question.prompt, name and tag("small", f" [{name}]"))
    if isinstance(question, Task):
        answer = tag("pre", question.solution), tag("p", question.explanation)
        return tag("div", asked, answer, class_="item")
    slips: dict[str, list[str]] = {}
    for choice in question.choices:
        if choice.why and not choice.right:
            slips.setdefault(choice.why, []).append(choice.label)
    return tag(
        "div",
        asked,
        laid_out(question.spreads),
        tag("p", tag("b", f"Answer: {question.answer}. "), question.explanation),
        tag(
            "ul",
            (
                tag("li", tag("small", f"If {', '.join(labels)}: {why}"))
                for why, labels in slips.items()
            ),
        ),
        class_="item",
    )


def _verdict(number: int) -> Markup:
    tested = claim(number)
    return tag(
        "div",
        tag("p", tag("b", f"{tested.label}. "), tested.words),
        tag("p", tag("b", f"Verdict among club bots: {tested.verdict}. "), tested.moral),
        class_="item",
    )


def answer_key(lessons: Iterable[Lesson]) -> Paper:
    sections = (
        joined(
            tag("h2", f"{lesson.number}. {lesson.title}"),
            (answered(label_of(name), EXERCISES[name], name) for name in lesson.exercises),
            map(_verdict, lesson.claims),
        )
        for lesson in lessons
    )
    return Paper("Answer key", joined(tag("h1", "Oh Hell Lab: answer key"), sections))
