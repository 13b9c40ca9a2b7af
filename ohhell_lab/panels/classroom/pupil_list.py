"""The teacher's list of pupils: who has answered, a slip taken back, and two pupils made one."""

from collections.abc import Mapping, Sequence

from ...classroom.activity import Activity, Answer
from ...classroom.classroom import Classroom
from ...classroom.reading import Reading
from ...course.lessons import LABELS
from ...draw.markup import Markup, joined, tag
from ...draw.paper import grid
from ..controls import button, group, remark, select
from ..part import Part
from ..shared.renaming import Renaming
from .coursework import how_far


class PupilList(Part):
    """An answer shows only once it is revealed, since this may be on the board."""

    def __init__(self, room: Classroom) -> None:
        super().__init__()
        self._room, self._remark = room, ""
        self._leaving = 0  # the pupil whose removal awaits a second click
        self.form |= {"stray": "", "place": ""}
        self.renaming = self.add("names", Renaming(room))
        self.activity: Activity | None = None  # the one on the board

    def reopen(self) -> None:
        self._leaving, self._remark = 0, ""

    def render(self) -> Markup:
        activity, pupils = self.activity, self._room.pupils()
        if not pupils:
            return tag("p", "Nobody yet.")
        answers = self._room.answers(activity) if activity else []
        said = activity.setup.in_words(answers, bool(activity.revealed)) if activity else {}
        if activity and isinstance(activity.setup, Reading):
            said = how_far(self._room, activity.setup)
        latest, rows = {answer.nickname: answer for answer in answers}, []
        for number, name in pupils.items():
            mending = group(self._removing(number, name), self._undoing(latest.get(name)))
            rows.append([name, said.get(name, ""), mending])
        return joined(
            grid(["Pupil", "Answer", "Mend"], rows, class_="oh-list oh-names"),
            len(pupils) > 1 and self._joining(pupils),
            remark(self._remark),
            self.alert(),
            self.renaming.shown(),
            _practice(self._room.tries()),
        )

    def _removing(self, number: int, name: str) -> Markup:
        if number != self._leaving:
            return button("Remove", "remove", number, aria_label=f"Remove {name}")
        label = f"Really remove {name}"
        return button("Yes, with their answers", "remove", number, "", "sure", aria_label=label)

    def _undoing(self, answer: Answer | None) -> Markup | None:
        what = self.activity and self.activity.takes_answers and self.activity.setup.slip
        if not (answer and what):
            return None
        label = f"Take back {answer.nickname}’s {what}"
        return button(f"Take back the {what}", "take_back", answer.number, aria_label=label)

    def _joining(self, pupils: Mapping[int, str]) -> Markup:
        form, names = self.form, {"": "…"} | {str(n): name for n, name in pupils.items()}
        form |= {field: "" for field in ("stray", "place") if form[field] not in names}
        return joined(
            tag("h3", "One pupil under two nicknames?"),
            group(
                select(form, "stray", "This one", names),
                select(form, "place", "is really", names),
                button("Make them one", "join"),
                kind="oh-grid",
            ),
        )

    def on_remove(self, pupil: str) -> None:
        if int(pupil) == self._leaving:
            self._room.remove(self._leaving)
        self._leaving, self._remark = int(pupil), ""

    def on_take_back(self, number: str) -> None:
        self._room.take_back(Answer(int(number), None, {}))

    def on_join(self, _: str) -> None:
        stray, place = (int(self.form[field] or 0) for field in ("stray", "place"))
        pupils = self._room.pupils()
        self._room.give_back({stray: place})
        self._remark = f"{pupils[stray]} is now {pupils[place]}, with the work of both."
        self.form |= {"stray": "", "place": ""}


def _in_words(topic: str) -> str:
    return LABELS.get(topic) or topic.replace(" ", ": ", 1).replace("-", " ").capitalize()


def _practice(tries: Sequence[tuple[str, str, int, int]]) -> Markup:
    topics: dict[str, tuple[int, int, int]] = {}
    for topic, _, tried, correct in tries:
        pupils, total, wrong = topics.get(topic, (0, 0, 0))
        topics[topic] = pupils + 1, total + tried, wrong + tried - correct
    rows = [[_in_words(t), *topics[t]] for t in sorted(topics, key=lambda t: -topics[t][2])]
    table = grid(["Practice", "Pupils", "First tries", "Wrong"], rows, class_="oh-list")
    return joined(tag("h3", "Where practice goes wrong"), table) if rows else Markup()
