"""The rules of thumb for playing a card, as one picture that is narrow enough for a phone."""

from textwrap import wrap

from ..course.rules_of_thumb import (
    HOW_TO_TELL,
    QUESTION,
    SMALL_PRINT,
    SQUARES,
    Rule,
    Situation,
    Square,
    rules_of_thumb,
)
from ..rules.reading.arguments import yes_or_no
from ..rules.reading.positions import position
from . import cards
from .markup import Drawing, Markup, at, box, joined, stacked, tag, text

WIDTH, MARGIN = 380, 8
COLUMN = (WIDTH - 3 * MARGIN) // 2
HEADINGS = {False: ("Need more", "Try to win"), True: ("Have enough", "Try to lose")}
STRONG = {False: "#1d6b3f", True: "#27477d"}  # these too go by whether you have enough
PALE = {False: "#e6f3ea", True: "#e8eef9"}
ROWS = {False: "When you follow", True: "When you lead"}
CARD_SCALE, CARD_STEP = 0.56, 31


def _lines(words: str, width: float, size: float, bold: bool = False) -> Drawing:
    """Centred, and wrapped with room for a wide font."""
    lines = wrap(words, int(width / (size * (0.64 if bold else 0.56))))
    weight, step = 700 if bold else None, size * 1.25
    drawn = (
        text(width / 2, size + n * step, line, size, "middle", font_weight=weight)
        for n, line in enumerate(lines)
    )
    return Drawing(width, len(lines) * step + 2, words, drawn)


def _example(square: Square) -> Drawing:
    """A hand, with the bot's own choice lifted out of it."""
    view = position(square.example)
    choice = rules_of_thumb(view)
    left = (COLUMN - CARD_STEP * (len(view.hand) - 1)) / 2
    held = (
        at(
            left + n * CARD_STEP,
            28 if card == choice else 40,
            card == choice and cards.WINNING,
            cards.face(card),
            scale=CARD_SCALE,
        )
        for n, card in enumerate(view.hand)
    )
    setting = f"The {view.trick[0].card} is led" if view.trick else "Spades are trump"
    said = f"{setting}: from {' '.join(map(str, view.hand))}, play the {choice}."
    drawn = stacked(_lines(setting, COLUMN, 13), Drawing(COLUMN, 66, "", held), gap=0)
    return Drawing(drawn.width, drawn.height, said, drawn.body)


def _square(square: Square) -> Drawing:
    headline, _, more = square.usually.words.partition(". ")
    parts = [_lines(f"{headline.removesuffix('.')}.", COLUMN, 15, bold=True), _example(square)]
    small = [more, square.failing_that.words if square.failing_that else ""]
    parts += [_lines(words, COLUMN, 14) for words in small if words]
    if square.unless:
        parts.append(_lines("But count first:", COLUMN, 15, bold=True))
        parts += [_lines(rule.words, COLUMN, 14) for rule in square.unless]
    return stacked(*parts, gap=6)


def _in_column(has_enough: bool, *drawn: object) -> Markup:
    return at(MARGIN + has_enough * (COLUMN + MARGIN), 0, *drawn)


def _fork() -> Drawing:
    """From the question to its two answers."""
    parts = []
    for has_enough, (answer, aim) in HEADINGS.items():
        middle = MARGIN + has_enough * (COLUMN + MARGIN) + COLUMN / 2
        branch = f"M{WIDTH / 2} 0V8H{middle}V20"
        words = joined(
            text(COLUMN / 2, 42, answer, 18, "middle", font_weight=700),
            text(COLUMN / 2, 61, aim, 14, "middle"),
        )
        label = box(0, 20, COLUMN, 50, 8, fill=STRONG[has_enough]), tag("g", words, fill="#fff")
        parts.append(tag("path", d=branch, fill="none", stroke="currentColor", stroke_width=2))
        parts.append(_in_column(has_enough, label))
    return Drawing(WIDTH, 72, "", parts)


def _exception(rule: Rule, has_enough: bool) -> Drawing:
    """It goes across both columns, to leave the squares alike and easy to remember."""
    width = WIDTH - 2 * MARGIN
    heading = _lines(f"One exception, if you {HEADINGS[has_enough][0].lower()}:", width, 14, True)
    words = stacked(heading, _lines(rule.words, width, 14), gap=0)
    frame = box(0, 0, width, words.height + 10, 8, fill="none", stroke=STRONG[has_enough])
    return Drawing(width, words.height + 10, words.description, frame, at(0, 5, words.body))


def _row(leading: bool) -> Drawing:
    squares = {enough: _square(SQUARES[Situation(leading, enough)]) for enough in HEADINGS}
    height = max(square.height for square in squares.values()) + 2 * MARGIN
    drawn = (
        _in_column(enough, box(0, 0, COLUMN, height, 8, fill=PALE[enough]), at(0, 8, square.body))
        for enough, square in squares.items()
    )
    said = (f"{HEADINGS[enough][0]}: {square.description}" for enough, square in squares.items())
    heading = _lines(f"{ROWS[leading]}:", WIDTH, 16, bold=True)
    buts = {enough: SQUARES[Situation(leading, enough)].but for enough in HEADINGS}
    exceptions = (_exception(rule, enough) for enough, rule in buts.items() if rule)
    return stacked(heading, Drawing(WIDTH, height, " ".join(said), drawn), *exceptions, gap=5)


def playing_picture(leads: bool = True) -> Drawing:
    """How `rules_of_thumb` chooses a card, as a picture. `leads=False` draws only following."""
    rows = [_row(False), _row(True)] if yes_or_no(leads, "leads") else [_row(False)]
    margin = Drawing(WIDTH, 2, "")
    return stacked(
        margin,
        _lines(QUESTION, WIDTH, 21, bold=True),
        _lines(HOW_TO_TELL, WIDTH, 14),
        _fork(),
        *rows,
        _lines(SMALL_PRINT, WIDTH, 13),
        margin,
        gap=6,
    )
