"""The puzzles: find the best move, and see a poor one punished."""

from ...course import puzzles as bank
from ...course.cases import NAMES
from ...course.puzzles import Line, Puzzle
from ...draw import cards
from ...draw.charts import percentage
from ...draw.markup import Drawing, Markup, joined, note, stacked, tag
from ...draw.paper import grid
from ...draw.table import Scene, table
from ...odds.trust import Z95
from ...rules.board import Move
from ...rules.errors import count
from ...rules.round import Round
from ...rules.view import read_move
from ..controls import button, feedback, group, move_buttons, responsive, select
from .step import Step, hint_list


class PuzzlePanel(Step):
    title = "Puzzles"

    def __init__(self, theme: str | None, level: str | None) -> None:
        super().__init__()
        first = bank.chosen(theme, level)[0]
        self.form = {
            "theme": first["theme"] if theme else "any",
            "level": first["level"] if level else "any",
        }
        self.on_edit("")
        self.refresh()

    def on_edit(self, field: str) -> None:
        """Starts at the first that is not solved yet."""
        self.records = bank.chosen(*(None if v == "any" else v for v in self.form.values()))
        done = self.done()
        self.on_go(str(next((n for n, r in enumerate(self.records) if _step(r) not in done), 0)))

    def on_go(self, number: str) -> None:
        self.number = int(number) % len(self.records)
        self.puzzle = Puzzle.of(self.records[self.number])
        self.tried: Line | None = None
        self.hints, self.revealed = 0, False

    def on_try(self, move: str) -> None:
        first, self.tried = self.tried is None, self.puzzle.line(read_move(move))
        if self.report and first and not self.revealed:
            self.report(f"puzzle {self.records[self.number]['theme']}", self.tried.best)
        if self.tried.best and not self.revealed:
            self.revealed = True
            self.record(_step(self.records[self.number]))

    def on_help(self, _: str) -> None:
        self.revealed = self.hints == len(self.puzzle.hints)
        self.hints += not self.revealed

    def render(self) -> Markup:
        puzzle, done = self.puzzle, self.done()
        scene, solved = _scene(puzzle), [_step(record) in done for record in self.records]
        themes = {theme: _words(theme) for theme in ("any", *bank.THEMES)}
        more = self.hints < len(puzzle.hints)
        return joined(
            group(
                select(self.form, "theme", "Theme", themes),
                select(self.form, "level", "Level", {n: _words(n) for n in ("any", *bank.LEVELS)}),
                button("Previous", "go", self.number - 1, data_key="previous", data_again=True),
                button("Next", "go", self.number + 1, data_key="next", data_again=True),
                tag("span", f"{sum(solved)} of {len(solved)} solved", class_="oh-small"),
            ),
            tag(
                "p",
                f"Puzzle {self.number + 1} · {puzzle.level}" + " · solved" * solved[self.number],
                class_="oh-label",
            ),
            group(responsive(table(scene), table(scene, narrow=True)), kind="oh-felt"),
            _earlier_tricks(puzzle),
            tag("p", tag("b", _question(puzzle)), class_="oh-status"),
            move_buttons(puzzle.view, "try"),
            self.alert(),
            hint_list(puzzle.hints[: self.hints]),
            feedback(self._feedback()),
            self.tried and self._punishment(self.tried),
            self.revealed and _all_lines(puzzle),
            group(
                button("Next puzzle", "go", self.number + 1, "oh-main", data_key="onward")
                if self.revealed
                else button("Hint" if more else "Show the answer", "help"),
                kind="oh-line oh-centre",
            ),
        )

    def _feedback(self) -> str:
        if (line := self.tried) is None:
            return f"The answer is {_named(self.puzzle.lines[0].move)}." * self.revealed
        makes = f"It makes your bid {percentage(line.chance)} of the time"
        if line.best:
            return f"✓ Right: {_named(line.move)}. {makes}. {line.reason}"
        cost = self.puzzle.lines[0].points - line.points
        return f"✗ Not {_named(line.move)}. {makes}, and gives away {cost:.1f} points."

    def _punishment(self, line: Line) -> Markup:
        """The better line is held back until the answer is known."""
        if line.punished is None or line.rewarded is None:
            return Markup()
        view, names = self.puzzle.view, _names(self.puzzle)
        hands = line.punished.rewind(len(view.moves)).hands
        hidden = (
            tag("div", tag("b", f"{names[seat]} holds"), cards.chips(hand).svg())
            for seat, hand in enumerate(hands)
            if seat != view.seat and hand
        )
        ends = [line.punished, *[line.rewarded] * self.revealed]
        return group(
            tag("h3", "Here is one way that it goes wrong"),
            group(hidden, kind="oh-line oh-spaced"),
            group((_ending(self.puzzle, end) for end in ends), kind="oh-columns"),
            kind="oh-drawer",
        )

    def announcement(self) -> str:
        hints = self.puzzle.hints[: self.hints]
        return self._feedback() or (hints[-1] if hints else _question(self.puzzle))

    def picture(self) -> Drawing:
        """Always the first puzzle, so that a saved notebook does not depend on who saved it."""
        first = Puzzle.of(self.records[0])
        felt = table(_scene(first))
        return stacked(felt, note(_question(first), felt.width), cards.row(first.view.hand))


def _step(record: dict[str, str]) -> str:
    return f"puzzle {record['theme']} {record['name']}"


def _words(name: str) -> str:
    return name.replace("-", " ").capitalize()


def _named(move: Move) -> str:
    return f"a bid of {move}" if isinstance(move, int) else f"the {move}"


def _names(puzzle: Puzzle) -> list[str]:
    return [("You", *NAMES)[(seat - puzzle.view.seat) % 4] for seat in range(4)]


def _scene(puzzle: Puzzle) -> Scene:
    return Scene(puzzle.view, _names(puzzle), puzzle.view.seat, "Puzzle")


def _question(puzzle: Puzzle) -> str:
    view = puzzle.view
    if view.bidding:
        return (
            "" if view.barred is None else f"You deal, and {view.barred} is barred. "
        ) + "What do you bid?"
    doing = "play" if view.trick else "lead"
    return (
        f"You bid {view.bids[view.seat]} and have won {view.won[view.seat]}. What do you {doing}?"
    )


def _tricks(puzzle: Puzzle, board: Round | None = None) -> Markup:
    """The tricks before the puzzle, or with a finished round, the rest."""
    view, names = puzzle.view, _names(puzzle)
    first = len(view.tricks) if board else 0
    rows = (
        [
            number,
            names[trick[0].seat],
            cards.chips([play.card for play in trick]).svg(),
            names[view.winner(trick).seat],
        ]
        for number, trick in enumerate((board or view).tricks[first:], first + 1)
    )
    return grid(["Trick", "Led by", "Cards", "Won by"], rows, class_="oh-list")


def _earlier_tricks(puzzle: Puzzle) -> Markup:
    return group(_tricks(puzzle), kind="oh-line oh-centre") if puzzle.view.tricks else Markup()


def _ending(puzzle: Puzzle, end: Round) -> Markup:
    seat, move = puzzle.view.seat, end.moves[len(puzzle.view.moves)]
    made = end.bids[seat] == end.won[seat]
    result = f"you win {count(end.won[seat], 'trick')}, and {'make it' if made else 'miss'}"
    return tag(
        "div", tag("p", tag("b", f"After {_named(move)}: "), f"{result}."), _tricks(puzzle, end)
    )


def _all_lines(puzzle: Puzzle) -> Markup:
    rows = (
        [
            "★ " * line.best + "Bid " * puzzle.view.bidding + str(line.move),
            f"{100 * line.chance:.0f}% ± {max(100 * Z95 * line.error, 1):.0f}",
            f"{line.points:.1f}",
        ]
        for line in puzzle.lines
    )
    method = (
        f"Theme: {_words(puzzle.theme).lower()}. Judged on {puzzle.deals:,} deals of the hidden "
        "cards that fit the bids and plays, against club bots, with strong playing your later "
        "cards. ± is a 95% interval."
    )
    return joined(
        group(
            grid(["Move", "Bid made", "Points"], rows, class_="oh-list"), kind="oh-line oh-centre"
        ),
        tag("p", method, class_="oh-small"),
    )


def puzzles(theme: str | None = None, level: str | None = None) -> PuzzlePanel:
    """Positions with one clearly best move, of one theme or level or of all."""
    return PuzzlePanel(theme, level)
