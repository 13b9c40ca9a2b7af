"""Every answer of a class, as CSV."""

from collections.abc import Collection, Iterator

from ..club.export import as_csv
from ..course.lessons import Checklist
from ..course.marks import Outcome
from .activity import UNCOUNTED, SpreadsheetRow
from .classroom import Classroom
from .reading import Coursework

# A new column goes at the end, since teachers' own sheets count on the order.
COLUMNS = (
    *("Activity", "Kind", "Pupil", "Deal", "Bid", "Won", "Points", "Count", "Out of"),
    *("Hand", "Trump", "Earlier bids", "Deal number", "Seat", "Total", "Place", "Note"),
    *("Table", "Question", "Title", "Began", "Result", "Right first time", "Tried"),
)


def as_spreadsheet(room: Classroom) -> str:
    rows: list[SpreadsheetRow] = []
    for activity in room.activities():
        setup = activity.setup
        which: SpreadsheetRow = {
            "Activity": activity.number,
            "Kind": setup.kind,
            "Title": setup.title,
            "Began": activity.began and f"{activity.began:%Y-%m-%d %H:%M}",
        }
        rows += (which | row for row in setup.rows(room.answers(activity), room.games(activity)))
        for answers in room.second_tries(activity):
            rows += (which | row | UNCOUNTED for row in setup.rows(answers))
    rows += [
        {"Kind": topic, "Pupil": nickname, "Count": correct, "Out of": tries}
        for topic, nickname, tries, correct in room.tries()
    ]
    rows += _coursework(room.coursework(), room.lessons().values())
    return as_csv([COLUMNS, *([row.get(column) for column in COLUMNS] for row in rows)])


def _coursework(work: Coursework, lessons: Collection[Checklist]) -> Iterator[SpreadsheetRow]:
    questions = {step: asked for each in lessons for step, asked in each.questions.items()}
    # A step that several lessons have goes under one that counts it.
    titles = {
        step: f"{each.heading} · {label}"
        for each, labels in [*((n, n.columns) for n in lessons), *((n, n.labels) for n in lessons)]
        for step, label in labels.items()
    }
    for step in sorted(work.tries):
        question = questions.get(step)
        for nickname, result in sorted(work.marks(step, question).items()):
            answers = "; ".join(dict.fromkeys(each.answer for each in result.answers))
            is_a_guess = any(each.outcome is Outcome.GUESS for each in result.answers)
            yield {
                "Kind": f"lesson: {step}",
                "Pupil": nickname,
                "Count": int(result.mark.is_done),
                "Out of": 1,
                "Note": answers and f"{'guessed' if is_a_guess else 'wrong'}: {answers}",
                "Question": question and question.prompt,
                "Title": titles.get(step),
                "Result": result.mark.words,
                "Right first time": result.right if result.tried else None,
                "Tried": result.tried or None,
            }
