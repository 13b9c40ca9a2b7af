"""The test, before the course and after it."""

from ...bots.bot import bot
from ...coach.contrast import named
from ...coach.ideas import Idea
from ...course.cases import names_round
from ...course.marks import Outcome
from ...course.papers import PAPERS, by_guessing, given_away, paper
from ...course.rules_of_thumb import rules_of_thumb
from ...draw.markup import Drawing, Markup, joined, note, tag
from ...draw.paper import grid
from ...rules.errors import OhHellError
from ...rules.reading.spelling import read_move
from ...storage.files import FileError
from ...storage.progress import PaperAnswer, Progress, Tests
from ..controls import button, felt, group, remark, toggle
from .asking import asked, earlier_tricks, question, scene
from .learner import Learner
from .step import Step

ABOUT = (
    "Ten positions, with no hints and no second tries. The best move costs 0 points, and weaker "
    "ones cost more: keep your total low. You can stop, and carry on another day."
)
METHOD = (
    "Each move was judged on 10,000 deals against people-like bots. The two papers are matched in "
    "kind and in what is at stake, but ten positions are few: one slip moves a score by a point "
    "or more."
)


class PaperPanel(Step):
    """The test's two papers, of which a teacher hears how many moves were best."""

    title = "Test yourself"
    watches = True

    def __init__(self, learner: Learner | None = None) -> None:
        super().__init__(learner)
        self._file = learner.progress if learner else Progress()
        self.tests, self._unsaved = Tests(), ""
        self.catch_up()
        self.paper = "after" if self.tests.get("after") else "before"
        self._looking_at: int | None = None

    def catch_up(self) -> bool:
        before = self.tests
        try:
            if not self._unsaved:  # or the answers that only we hold would be lost
                self.tests = self._file.tests()
        except FileError as error:
            self._unsaved = f"Your answers cannot be kept in your progress. {error}"
        return self.tests != before

    def _score(self, name: str) -> float | None:
        answers = self.tests.get(name, [])
        return sum(a.cost for a in answers) if len(answers) >= len(paper(name)) else None

    def on_paper(self, name: str) -> None:
        self.paper, self._looking_at = name, None

    def on_answer(self, move: str) -> None:
        if self._score(self.paper) is not None:
            raise OhHellError("This paper is finished.")
        answers = self.tests.get(self.paper, [])
        puzzle = paper(self.paper)[len(answers)]
        line = puzzle.line(read_move(move))
        answers = [
            *answers,
            PaperAnswer(puzzle.view.text, str(line.move), round(puzzle.cost(line), 2)),
        ]
        self.tests = self.tests | {self.paper: answers}
        step = f"test {self.paper}"
        self.tried_at(step, Outcome.RIGHT if line.best else Outcome.WRONG, case=str(len(answers)))
        if self._score(self.paper) is not None:
            self.tried_at(step, Outcome.DONE)
        try:
            self._file.keep_answers(self.paper, answers)
            self._unsaved = ""
        except FileError as error:
            self._unsaved = f"Your answers cannot be kept in your progress. {error}"

    def on_look(self, number: str) -> None:
        self._looking_at = int(number)

    def render(self) -> Markup:
        papers = {name: f"{name.capitalize()} the course" for name in PAPERS}
        finished = self._score(self.paper) is not None
        return joined(
            toggle("Paper", "paper", papers, self.paper),
            self._marked() if finished else self._next_position(),
            self.alert(),
            remark(self._unsaved),
        )

    def _next_position(self) -> Markup:
        number, positions = len(self.tests.get(self.paper, [])), paper(self.paper)
        return joined(
            asked(
                positions[number].view, f"{number + 1} of {len(positions)}", "answer", self.narrow
            ),
            tag("p", ABOUT, class_="oh-small"),
        )

    def _marked(self) -> Markup:
        rows = (
            [
                button(f"Look at {number + 1}", "look", number),
                answer.move,
                puzzle.lines[0].move,
                f"{answer.cost:.1f}" if answer.cost else "✓",
                Idea(puzzle.lines[0].idea).lesson if answer.cost else "",
            ]
            for number, (puzzle, answer) in enumerate(
                zip(paper(self.paper), self.tests[self.paper], strict=False)
            )
        )
        others = (
            f"On this paper a blind guess gives away {by_guessing(self.paper):.1f}, the club bot "
            f"{given_away(self.paper, bot('club')):.1f}, and the course’s rules of thumb "
            f"{given_away(self.paper, rules_of_thumb):.1f}."
        )
        marks = grid(["Position", "You", "Best", "Cost", "Lesson"], rows, class_="oh-list")
        score = tag("b", self.announcement())
        return joined(
            tag("p", score, " ", others, class_="oh-prompt", data_outcome=True),
            group(tag("div", marks), self._explained(), kind="oh-columns"),
            tag("p", METHOD, class_="oh-small"),
        )

    def _explained(self) -> Markup:
        if self._looking_at is None:
            return Markup()
        puzzle = paper(self.paper)[self._looking_at]
        view, best = puzzle.view, puzzle.lines[0]
        given = self.tests[self.paper][self._looking_at].move
        mine = next((line for line in puzzle.lines if str(line.move) == given), best)
        why = (mine.why_best or best.reason).format(*names_round(view))
        return group(
            felt(scene(view, f"Position {self._looking_at + 1}"), narrow=True),
            earlier_tricks(view),
            remark(f"You held {view.hand}. Best is {named(best.move)}. {why}"),
            kind="oh-stack",
            data_outcome=True,
        )

    def announcement(self) -> str:
        if (score := self._score(self.paper)) is None:
            number = len(self.tests.get(self.paper, []))
            return f"Position {number + 1}. {question(paper(self.paper)[number].view)}"
        before, after = map(self._score, PAPERS)
        if before is None or after is None:
            return f"You gave away {score:.1f} points."
        return f"You gave away {before:.1f} points before the course, and {after:.1f} after it."

    def picture(self) -> Drawing:
        """With no position, so that each is fresh when it is asked."""
        return note(f"{self.title}. {ABOUT}", 720)


def self_test() -> PaperPanel:
    """Ten positions before the course and ten after, scored in points given away."""
    return PaperPanel()
