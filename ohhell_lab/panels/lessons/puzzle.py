"""The puzzles: find the best move, and see a poor one punished."""

from functools import cache

from ...coach.contrast import named
from ...course import puzzles as bank
from ...course.cases import names_round
from ...course.puzzles import LineOfPlay, Puzzle
from ...draw.markup import Drawing, Markup, joined, tag
from ...draw.paper import grid
from ...odds.intervals import plus_or_minus
from ...rules.reading.spelling import read_move
from ...rules.showing.words import percentage
from ..coach.face_up import ShowMe
from ..controls import button, feedback, group, select
from ..positions import copyable
from .asking import asked, asked_picture, question
from .learner import Learner
from .step import Step, hint_list


class PuzzlePanel(Step):
    title = "Puzzles"

    def __init__(
        self, theme: str | None, level: str | None, learner: Learner | None = None
    ) -> None:
        super().__init__(learner)
        first = bank.chosen(theme, level)[0]
        self.form |= {
            "theme": first["theme"] if theme else "any",
            "level": first["level"] if level else "any",
        }
        self._given_away: set[str] = set()  # puzzles whose answers were shown
        self._first = first
        self.on_edit("")

    def on_edit(self, field: str) -> None:
        """Starts at the first that is not solved yet."""
        self.records = []  # an empty choice is refused, and leaves no puzzle on show
        self.records = bank.chosen(*(None if v == "any" else v for v in self.form.values()))
        done = self.done()
        self.on_go(str(next((n for n, r in enumerate(self.records) if _step(r) not in done), 0)))

    def on_go(self, number: str) -> None:
        self.number = int(number) % len(self.records)
        self.puzzle = _puzzle(_step(self.records[self.number]))
        self.tried: LineOfPlay | None = None
        self.hints, self.revealed = 0, False
        self.parts.pop("deal", None)

    def on_try(self, move: str) -> None:
        first = self.tried is None
        self.tried = self.puzzle.line(read_move(move))
        if self.puzzle.name not in self._given_away and not self.revealed:
            step = _step(self.records[self.number])
            self.tried_at(step, str(self.tried.move), self.tried.best, first)
            if self.tried.best:
                self.record(step)
        self.revealed = self.revealed or self.tried.best
        self._show(self.tried)

    def on_help(self, _: str) -> None:
        self.revealed = self.hints == len(self.puzzle.hints)
        self.hints += not self.revealed
        if self.revealed:
            self._given_away.add(self.puzzle.name)
            self.tried = None
            self._show(self.puzzle.lines[0])

    def _show(self, line: LineOfPlay) -> None:
        """The better line is held back until the answer is known."""
        poor = next(each for each in (line, *self.puzzle.lines) if not each.best)
        ends = filter(None, (poor.rewarded if self.revealed else None, poor.punished))
        view = self.puzzle.view
        if poor.punished:
            self.add("deal", ShowMe(list(ends), len(view.moves), names_round(view)))

    def render(self) -> Markup:
        themes = {theme: _words(theme) for theme in ("any", *bank.THEMES)}
        choices = (
            select(self.form, "theme", "Theme", themes),
            select(self.form, "level", "Level", {n: _words(n) for n in ("any", *bank.LEVELS)}),
        )
        if not self.records:
            return joined(group(choices), self.alert())
        puzzle, done = self.puzzle, self.done()
        solved = [_step(record) in done for record in self.records]
        helped = f"{self.number}_{self.hints}"
        more = self.hints < len(puzzle.hints)
        return joined(
            group(
                choices,
                button("Previous", "go", self.number - 1, data_key="previous", data_again=True),
                button("Next", "go", self.number + 1, data_key="next", data_again=True),
                tag("span", f"{sum(solved)} of {len(solved)} solved", class_="oh-small"),
            ),
            tag(
                "p",
                f"Puzzle {self.number + 1} · {puzzle.level}"
                + (" · solved" if solved[self.number] else ""),
                class_="oh-label",
            ),
            asked(puzzle.view, "Puzzle", "try", self.narrow),
            self.alert(),
            hint_list(puzzle.hints[: self.hints]),
            feedback(self._feedback()),
            "deal" in self.parts and self._deal(),
            self.revealed and _all_lines(puzzle),
            group(
                button("Next puzzle", "go", self.number + 1, "oh-main", data_key="onward")
                if self.revealed
                else button("Hint" if more else "Show the answer", "help", meant_for=helped),
                kind="oh-line oh-centre",
            ),
        )

    def _feedback(self) -> str:
        puzzle, line = self.puzzle, self.tried
        if line is None:
            best = puzzle.lines[0]
            return (
                f"The answer is {named(best.move)}. {_why(puzzle, best)}" if self.revealed else ""
            )
        makes = f"It {puzzle.fares(line)}"
        if line.best:
            seen = " You were shown the answer, so it does not count this time."
            caveat = seen if puzzle.name in self._given_away else ""
            return f"✓ Right: {named(line.move)}. {_why(puzzle, line)} {makes}.{caveat}"
        cost = f". That gives away {puzzle.cost(line):.1f} points"
        if puzzle.to_win:
            cost = f", where the best move has {percentage(puzzle.lines[0].chance)}"
        why = f" {_why(puzzle, line)}" if self.revealed else ""  # it would name the answer
        return f"✗ Not {named(line.move)}. {makes}{cost}.{why}"

    def _deal(self) -> Markup:
        title = "One typical deal" if self.revealed else "Here is one way that it goes wrong"
        return group(tag("h3", title), self.parts["deal"].shown(), kind="oh-drawer")

    def announcement(self) -> str:
        if not self.records:
            return ""
        hints = self.puzzle.hints[: self.hints]
        return self._feedback() or (hints[-1] if hints else question(self.puzzle.view))

    def picture(self) -> Drawing:
        """Always the first puzzle, so that a saved notebook does not depend on who saved it."""
        first = Puzzle.of(next(iter(self.records), self._first))
        return asked_picture(first.view, "Puzzle")


def _step(record: dict[str, str]) -> str:
    return f"puzzle {record['theme']} {record['name']}"


@cache
def _puzzle(step: str) -> Puzzle:
    """Replaying its deals is slow, and a whole class may open it at once."""
    return Puzzle.of(next(record for record in bank.records() if _step(record) == step))


def _words(name: str) -> str:
    return name.replace("-", " ").capitalize()


def _why(puzzle: Puzzle, line: LineOfPlay) -> str:
    return line.reason.format(*names_round(puzzle.view))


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
    playing = "strong playing your later cards"
    if puzzle.lines[0].usual is not None:
        aims = ["Made, as most people play it", "Made, played well"]
        playing = "your cards played by a people-like bot, or played well by strong"
    method = (
        f"Theme: {_words(puzzle.theme).lower()}. Judged on {puzzle.deals:,} deals of the hidden "
        f"cards that fit the bids and plays, against people-like bots, with {playing}. "
        "± is a 95% interval."
    )
    return joined(
        group(
            grid(["Move", *aims, "Points", "Idea"], rows, class_="oh-list"),
            kind="oh-line oh-centre",
        ),
        tag("p", method, class_="oh-small"),
        copyable(puzzle.view),
    )


def puzzles(theme: str | None = None, level: str | None = None) -> PuzzlePanel:
    """Positions with one clearly best move, of one theme or level or of all."""
    return PuzzlePanel(theme, level)
