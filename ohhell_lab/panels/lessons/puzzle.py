"""Puzzles: find the best move, and see a poor one punished."""

from collections.abc import Callable, Iterable
from functools import cache

from ...coach.contrast import named
from ...coach.positions import moves_before
from ...course import puzzles as bank
from ...course.cases import names_round
from ...course.finder import MOST_PUZZLES, Judging, shared_judging
from ...course.lessons import PUZZLES_A_THEME, theme_step
from ...course.marks import Outcome
from ...course.puzzles import LineOfPlay, Puzzle
from ...course.question import Question
from ...draw.markup import Drawing, Markup, joined, tag
from ...draw.paper import grid
from ...odds.intervals import plus_or_minus
from ...odds.seating import good_player
from ...rules.errors import OhHellError
from ...rules.reading.arguments import listed, whole
from ...rules.reading.positions import position
from ...rules.reading.spelling import read_move
from ...rules.showing.words import percentage
from ...rules.view import View
from ..coach.face_up import ShowMe
from ..controls import button, feedback, group, remark, select, stamp
from ..part import Job, Urgency
from ..positions import copyable
from .asking import asked, asked_picture, question
from .learner import Learner
from .step import SOLVED_BEFORE, Step, hint_list

JUDGING = "Judging this position…"
AGAIN = button("Try it again", "retry")


class PuzzlePanel(Step):
    """One puzzle at a time, with its hints and its answer. A subclass says where they come from."""

    title = "Puzzles"

    def __init__(self, learner: Learner | None) -> None:
        super().__init__(learner)
        self._given_away: set[str] = set()  # puzzles whose answers were shown
        self.pose(None)

    def pose(self, puzzle: Puzzle | None) -> None:
        self.puzzle = puzzle
        self.tried: LineOfPlay | None = None
        self.hints = 0
        self.revealed = False
        self._slip: LineOfPlay | None = None  # the latest poor move
        self.parts.pop("deal", None)

    @property
    def _posed_puzzle(self) -> Puzzle:
        if self.puzzle is None:
            raise OhHellError("There is no puzzle on show yet: wait for it, or choose another.")
        return self.puzzle

    def hints_for(self, puzzle: Puzzle) -> tuple[str, ...]:
        return tuple(hint.format(*names_round(puzzle.view)) for hint in puzzle.hints)

    def first_try(self, right: bool) -> None:
        """Called once for each puzzle posed. To ask for the answer is a wrong try."""

    def tell(self, outcome: Outcome, move: str = "") -> None:
        """Tell the teacher of a try at the puzzle on show."""
        raise NotImplementedError

    def solved(self) -> None:
        """The best move was found, at any try, before it was shown."""

    def on_try(self, move: str) -> None:
        puzzle, first = self._posed_puzzle, self.tried is None
        self.tried = line = puzzle.line(read_move(move))
        if puzzle.name not in self._given_away and not self.revealed:
            self.tell(Outcome.RIGHT if line.best else Outcome.WRONG, str(line.move))
            if first:
                self.first_try(line.best)
            if line.best:
                self.solved()
        self.revealed = self.revealed or line.best
        self._slip = self._slip if line.best else line
        self._show_a_deal()

    def on_help(self, _: str) -> None:
        puzzle = self._posed_puzzle
        if self.hints < len(self.hints_for(puzzle)):
            self.hints += 1
            return self.tell(Outcome.HINT)
        self.tell(Outcome.SHOWN)
        if self.tried is None and puzzle.name not in self._given_away:
            self.first_try(right=False)
        self._given_away.add(puzzle.name)
        self.revealed = True
        self.tried = None
        self._show_a_deal()

    def _show_a_deal(self) -> None:
        """The better line is held back until the answer is known."""
        puzzle = self._posed_puzzle
        poor = self._slip or next((line for line in puzzle.lines if not line.best), None)
        self.parts.pop("deal", None)
        if poor and poor.example:
            ends = [end.round for end in (poor.example if self.revealed else poor.example[1:])]
            view = puzzle.view
            self.add("deal", ShowMe(ends, moves_before(view), names_round(view)))

    def asking(self, label: str, onward: Markup, skip: Markup | None = None) -> Markup:
        """The puzzle on show. The button `onward` is offered once its answer is known."""
        puzzle = self._posed_puzzle
        hints = self.hints_for(puzzle)
        more = "Hint" if self.hints < len(hints) else "Show the answer"
        helping = button(more, "help", meant_for=stamp(puzzle.name, self.hints))
        return joined(
            tag("p", label, class_="oh-label", data_posed=puzzle.name),
            self.position(puzzle.view),
            remark(_caution(puzzle)),
            self.alert(),
            hint_list(hints[: self.hints]),
            feedback(self.verdict(puzzle)),
            "deal" in self.parts and self._deal(),
            self.revealed and _all_lines(puzzle),
            group(onward if self.revealed else (helping, skip), kind="oh-line oh-centre"),
        )

    def position(self, view: View) -> Markup:
        return asked(view, "Puzzle", "try", self.narrow)

    def verdict(self, puzzle: Puzzle) -> str:
        line, best, names = self.tried, puzzle.lines[0], names_round(puzzle.view)
        why_best = (self._slip.why_best if self._slip else best.reason).format(*names)
        if line is None:
            return f"The answer is {named(best.move)}. {why_best}" if self.revealed else ""
        why = line.reason.format(*names)
        makes = f"It {puzzle.fares(line)}"
        if line.best:
            seen = " You were shown the answer, so it does not count this time."
            caveat = seen if puzzle.name in self._given_away else ""
            why = why_best if line is best else why
            return f"✓ Right: {named(line.move)}. {why} {makes}.{caveat}"
        cost = f". That gives away {puzzle.cost(line):.1f} points"
        if puzzle.to_win:
            cost = f", where the best move has {percentage(best.chance)}"
        elif puzzle.cost(line) < 0.05:  # the best is the safer, or spoils another's bid
            cost = ". It costs next to nothing, but there is a better move"
        why = f" {why}" if self.revealed else ""  # it would name the answer
        return f"✗ Not {named(line.move)}. {makes}{cost}.{why}"

    def _deal(self) -> Markup:
        title = "One typical deal" if self.revealed else "Here is one way that it goes wrong"
        return group(tag("h3", title), self.parts["deal"].shown(), kind="oh-drawer")

    def announcement(self) -> str:
        if not (puzzle := self.puzzle):
            return ""
        hint = self.hints and self.hints_for(puzzle)[self.hints - 1]
        return self.verdict(puzzle) or hint or question(puzzle.view)


class PuzzleList(PuzzlePanel):
    """Puzzles in a fixed order, each of which is a step of the learner's progress."""

    finished = "✓ You have solved them all."
    steps: list[str]
    number = 0
    _solved_before = False  # the one on show, when it was turned to

    def puzzle_at(self, number: int) -> Puzzle | None:
        """None until it has been judged."""
        raise NotImplementedError

    def start(self, steps: list[str]) -> None:
        """At the first that is not solved yet."""
        self.steps, done = steps, self.done()
        self.on_go(str(next((n for n, step in enumerate(steps) if step not in done), 0)))

    def on_go(self, number: str) -> None:
        self.number = int(number) % len(self.steps)
        self._pose_as_it_stands()

    def _pose_as_it_stands(self) -> None:
        self.pose(self.puzzle_at(self.number))
        self._solved_before = self.steps[self.number] in self.done()
        if self.puzzle and self._solved_before:
            self.revealed = True
            self._show_a_deal()

    def on_retry(self, _: str) -> None:
        self.tell(Outcome.SHOWN)  # it is news only if their progress came from elsewhere
        self._solved_before = False
        self.pose(self.puzzle)

    def verdict(self, puzzle: Puzzle) -> str:
        said = super().verdict(puzzle)
        return f"{SOLVED_BEFORE} {said}" if self._solved_before and not self.tried else said

    def tell(self, outcome: Outcome, move: str = "") -> None:
        self.tried_at(self.steps[self.number], outcome, move)

    def solved(self) -> None:
        self.record(self.steps[self.number])

    def listing(self, *choices: Markup) -> Markup:
        done = self.done()
        solved = [step in done for step in self.steps]
        level = self.puzzle.level if self.puzzle else ""
        label = f"Puzzle {self.number + 1}", level, self.when_done if solved[self.number] else ""
        onward = button("Next puzzle", "go", self.number + 1, "oh-main", data_key="onward")
        return joined(
            group(
                choices,
                button("Previous", "go", self.number - 1, data_key="previous", data_again=True),
                button("Next", "go", self.number + 1, data_key="next", data_again=True),
                tag("span", f"{sum(solved)} of {len(solved)} solved", class_="oh-small"),
            ),
            self.is_done and feedback(self.finished),
            self.asking(" · ".join(filter(None, label)), joined(AGAIN, onward))
            if self.puzzle
            else joined(remark(JUDGING), self.alert()),
        )


class StoredPuzzles(PuzzleList):
    """The course's own puzzles, by theme and level."""

    finished = f"✓ This theme is done. It needs {PUZZLES_A_THEME} puzzles, and any more are extra."

    def __init__(self, theme: str | None, level: str | None, learner: Learner | None) -> None:
        super().__init__(learner)
        first = bank.chosen(theme, level)[0]
        self.form["theme"] = first["theme"] if theme else "any"
        self.form["level"] = first["level"] if level else "any"
        self._first = _step(first)
        self.on_edit("")

    def on_edit(self, field: str) -> None:
        self.steps = []  # an empty choice is refused, and leaves no puzzle on show
        self.pose(None)
        records = bank.chosen(*(None if v == "any" else v for v in self.form.values()))
        self.start(list(map(_step, records)))

    def to_do(self) -> dict[str, Question | None]:
        return {} if self.form["theme"] == "any" else {theme_step(self.form["theme"]): None}

    def puzzle_at(self, number: int) -> Puzzle | None:
        return stored_puzzle(self.steps[number])

    def render(self) -> Markup:
        themes = {theme: _words(theme) for theme in ("any", *bank.THEMES)}
        choices = (
            select(self.form, "theme", "Theme", themes),
            select(self.form, "level", "Level", {n: _words(n) for n in ("any", *bank.LEVELS)}),
        )
        return self.listing(*choices) if self.steps else joined(group(choices), self.alert())

    def picture(self) -> Drawing:
        """Always the first puzzle, so that a saved notebook does not depend on who saved it."""
        first = stored_puzzle(next(iter(self.steps), self._first))
        assert first is not None
        return asked_picture(first.view, "Puzzle")


class OwnPuzzles(PuzzleList):
    """Anybody's own positions, each judged when it is nearly wanted."""

    def __init__(self, questions: list[tuple[str, Question]], learner: Learner | None) -> None:
        """Each question has a `view`, and comes with its step."""
        super().__init__(learner)
        self._questions = questions
        self._views = [each.view for _, each in questions if each.view]
        self._judged: dict[int, Judging] = {}
        self.start([step for step, _ in questions])

    def to_do(self) -> dict[str, Question | None]:
        return dict(self._questions)

    def _judging(self, number: int) -> Judging:
        if number not in self._judged:
            self._judged[number] = shared_judging(self._views[number])
        return self._judged[number]

    def puzzle_at(self, number: int) -> Puzzle | None:
        return self._judging(number).puzzle

    def job(self) -> Job | None:
        if not self.puzzle:
            return judging_job(self._judging(self.number), Urgency.FIRST_ANSWER, self._take_up)
        coming = self._judging((self.number + 1) % len(self._views))
        return None if coming.over else judging_job(coming, Urgency.REFINING, self._take_up)

    def _take_up(self) -> None:
        if not self.puzzle:
            self._pose_as_it_stands()

    def render(self) -> Markup:
        return self.listing()

    def picture(self) -> Drawing:
        return asked_picture(self._views[0], "Puzzle")


def judging_job(judging: Judging, urgency: Urgency, then: Callable[[], object]) -> Job:
    """Its next step. Another panel may have done that step first, or even the last one."""
    if judging.over:
        return Job(tuple, lambda _: then(), urgency)
    step = judging.steps_done

    def done(result: object) -> None:
        if judging.steps_done == step:
            judging.add(result)
        then()

    return Job(judging.next_step(), done, urgency)


def _step(record: dict[str, str]) -> str:
    return f"puzzle {record['theme']} {record['name']}"


@cache
def stored_puzzle(step: str) -> Puzzle | None:
    """Replaying its deals is slow, and a whole class may open it at once."""
    return next((Puzzle.of(record) for record in bank.records() if _step(record) == step), None)


def _caution(puzzle: Puzzle) -> str:
    """For a position in which no move is clearly best."""
    if puzzle.level:
        return ""
    if len(puzzle.lines) == 1:
        return "There is no choice here: only one move is legal."
    if all(line.best for line in puzzle.lines):
        return "There is no real choice here: every legal move is about as good as the others."
    return "No one move is clearly best here, so choose any that is as good as the best."


def _words(name: str) -> str:
    return name.replace("-", " ").capitalize()


def _chances(line: LineOfPlay) -> list[str]:
    """As most people play it, where the line has that figure, and then played well."""
    figures = (line.usual, line.usual_error), (line.chance, line.error)
    return [
        percentage(chance, not error) + plus_or_minus(error or 0)
        for chance, error in figures
        if chance is not None
    ]


def _all_lines(puzzle: Puzzle) -> Markup:
    rows = (
        [
            ("★ " if line.best else "") + ("Bid " if puzzle.view.bidding else "") + str(line.move),
            *_chances(line),
            f"{line.points:.1f}",
            line.idea,
        ]
        for line in puzzle.lines
    )
    aims = ["Game won" if puzzle.to_win else "Bid made"]
    good = good_player(puzzle.view.rules, puzzle.view.cards)
    playing = f"{good} playing your later cards"
    if puzzle.lines[0].usual is not None:
        aims = ["Made, as most people play it", "Made, played well"]
        playing = f"your cards played by a people-like bot, or played well by {good}"
    theme = puzzle.theme and f"Theme: {_words(puzzle.theme).lower()}. "
    method = (
        f"{theme}Judged on {puzzle.deals:,} deals of the hidden cards that fit the bids and plays, "
        f"against people-like bots, with {playing}. ± is a 95% interval."
    )
    return joined(
        group(
            grid(["Move", *aims, "Points", "Idea"], rows, class_="oh-list"),
            kind="oh-line oh-centre",
        ),
        tag("p", method, class_="oh-small"),
        copyable(puzzle.view),
    )


def to_move(given: View | str) -> View:
    """The position, if it is its player's turn."""
    view = given if isinstance(given, View) else position(given)
    if not view.legal_moves():
        raise OhHellError("This player has no move to make: end it where it is their turn.")
    return view


def _own_questions(positions: Iterable[View | str] | View | str) -> list[tuple[str, Question]]:
    alone = isinstance(positions, View | str)
    given = listed([positions] if alone else positions, "The positions")
    whole(len(given), "The number of positions", 1, MOST_PUZZLES)
    views = []
    for number, each in enumerate(given, 1):
        try:
            views.append(to_move(each))
        except OhHellError as error:
            raise type(error)(f"Position {number}: {error}") from None
    return [
        (f"puzzle own {bank.name_of(v)}", Question(v.text, (), "", view=v, table=v)) for v in views
    ]


def puzzles_for(
    learner: Learner | None,
    theme: str | None = None,
    level: str | None = None,
    *,
    positions: Iterable[View | str] | View | str | None = None,
) -> PuzzleList:
    if isinstance(theme, View | list | tuple):
        raise OhHellError("For your own positions, name the argument: positions=.")
    if positions is None:
        return StoredPuzzles(theme, level, learner)
    if theme is not None or level is not None:
        raise OhHellError("Your own positions have no theme or level: leave those out.")
    return OwnPuzzles(_own_questions(positions), learner)


def puzzles(
    theme: str | None = None,
    level: str | None = None,
    *,
    positions: Iterable[View | str] | View | str | None = None,
) -> PuzzleList:
    """The course's puzzles, of one theme or level or of all. Or your own Views, or their text."""
    return puzzles_for(None, theme, level, positions=positions)
