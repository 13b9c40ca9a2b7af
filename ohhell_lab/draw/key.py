"""The teacher's key, made from the same definitions that check the pupils' answers."""

from collections.abc import Iterable, Mapping

from ..course.cases import names_round
from ..course.claims import Claim, claim
from ..course.exercises import EXERCISES
from ..course.hands import HANDS
from ..course.lessons import LABELS, MORE_HANDS, Lesson
from ..course.puzzles import chosen
from ..course.question import Question
from ..course.stages import STAGES
from ..course.task import Task
from ..course.worked import WorkedHand
from ..rules.reading.positions import position
from .markup import Markup, joined, tag
from .paper import Paper, laid_out

FRESH = "Its cases are dealt afresh, and the panel explains each answer."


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


def _item(label: str, words: str, *more: Markup) -> Markup:
    return tag("div", tag("p", tag("b", f"{label}. "), words), more, class_="item")


def _verdict(label: str, tested: Claim) -> Markup:
    verdict = tag("b", f"Verdict among club bots: the saying is {tested.verdict.lower()}. ")
    return _item(label, f"The saying: “{tested.words}”", tag("p", verdict, tested.moral))


def _turning_points(label: str, hand: WorkedHand) -> Markup:
    answers = []
    for page in hand.pages:
        if page.stop:
            view, move = hand.view(page.moves), hand.played.moves[page.moves]
            where = "The bid" if view.bidding else f"Trick {len(view.tricks) + 1}"
            answers.append(tag("li", tag("b", f"{where}: {move}. "), page.stop.why))
    dealt = f"You hold {hand.view(0).hand}, and the {hand.played.upcard} is turned."
    return _item(label, dealt, tag("ul", answers))


def _best_moves(label: str, theme: str) -> Markup:
    answers = []
    for record in chosen(theme):
        view, best = position(record["position"]), record["lines"][0]
        move = f"{'bid' if view.bidding else 'play'} {best['move']}"
        why = best["reason"].format(*names_round(view))
        held = f"With {view.hand}, and the {view.upcard} turned, "
        answers.append(tag("li", held, tag("b", f"{move}. "), tag("small", why)))
    return _item(label, "Any of these count.", tag("ol", answers))


def _answer_to(step: str, label: str) -> Markup:
    match step.split():
        case ["exercise", name]:
            return answered(label, EXERCISES[name], name)
        case ["claim", number]:
            return _verdict(label, claim(int(number)))
        case ["hand", number]:
            return _turning_points(label, next(h for h in HANDS if h.number == int(number)))
        case [_, theme, "puzzles"]:
            return _best_moves(label, theme)
        case ["stage", name]:
            return _item(label, f"{STAGES[name].why} {FRESH}")
    return _item(label, FRESH)


def _more_hands(labels: Mapping[str, str]) -> Markup:
    answers = (_answer_to(step, label) for step, label in labels.items())
    return joined(tag("h3", "More hands"), answers)


def answer_key(lessons: Iterable[Lesson]) -> Paper:
    sections = (
        joined(
            tag("h2", f"{lesson.number}. {lesson.title}"),
            (_answer_to(step, LABELS[step]) for step in lesson.steps_as_met()),
            lesson.number in MORE_HANDS and _more_hands(MORE_HANDS[lesson.number]),
        )
        for lesson in lessons
    )
    return Paper("Answer key", joined(tag("h1", "Oh Hell Lab: answer key"), sections))
