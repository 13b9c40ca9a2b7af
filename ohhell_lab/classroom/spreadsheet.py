"""Every answer of a class, as CSV."""

from collections.abc import Collection, Iterator

from ..club.export import as_csv
from ..course.lessons import Checklist
from .activity import UNCOUNTED, SpreadsheetRow
from .classroom import Classroom
from .reading import Coursework

# A new column goes at the end, since teachers' own sheets count on the order.
COLUMNS = (
    *("Activity", "Kind", "Pupil", "Deal", "Bid", "Won", "Points", "Count", "Out of"),
    *("Hand", "Trump", "Earlier bids", "Deal number", "Seat", "Total", "Place", "Note"),
    *("Table", "Question", "Title"),
)


def as_spreadsheet(room: Classroom) -> str:
    rows: list[SpreadsheetRow] = []
    for activity in room.activities():
        setup, which = activity.setup, {"Activity": activity.number, "Kind": activity.setup.kind}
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
    prompts = {step: asked.prompt for each in lessons for step, asked in each.questions.items()}
    titles = {
        step: f"{each.heading} · {label}" for each in lessons for step, label in each.labels.items()
    }
    done = {(step, nickname) for nickname, steps in work.done.items() for step in steps}
    tried = {(step, nickname) for step, pupils in work.wrong.items() for nickname in pupils}
    for step, nickname in sorted(done | tried):
        wrong = work.wrong.get(step, {}).get(nickname)
        yield {
            "Kind": f"lesson: {step}",
            "Pupil": nickname,
            "Count": int((step, nickname) in done),
            "Out of": 1,
            "Note": wrong and f"wrong: {'; '.join(wrong)}",
            "Question": prompts.get(step),
            "Title": titles.get(step),
        }
