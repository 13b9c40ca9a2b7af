import re

from pytest import approx  # noqa: PT013

import ohhell_lab as oh
from tests.course.prose.plans import check_another_sheet, lesson  # noqa: F401
from tests.course.prose.text import run

CHANCE = float(oh.one_card_odds("A♥", "5♠"))


def check_the_figures(text):
    first, second, third = text.figures("Counting gives {} × {} × {}.")
    assert first * second * third == approx(CHANCE)
    share, percentage = text.figures("I got {}, so it's {}.")
    assert share == approx(percentage)
    assert share == approx(CHANCE, abs=0.01)


def check_that_lesson_5_is_as_the_plan_says(text):
    five = lesson(5)
    headings = re.findall(r'under "(.*?)"', text.prose)
    assert len(headings) == 2
    assert all(f"## {heading}" in five.prose for heading in headings)
    cell = next(cell for cell in five.cells if "random.seed(1)" in cell)
    (deals,) = re.findall(r"changes `(\w+)` to", text.prose)
    assert deals in cell
    assert run(cell.replace(deals, "100")).value != run(cell).value
