"""What the teacher's three plans have in common."""

import re

from ohhell_lab.storage.shipped import NOTEBOOKS
from tests.course.prose.text import Text


def check_another_sheet(text):
    sheet = text.run("seed={})").value
    (other,) = text.tries("Change `seed` to {} for the same questions", "seed={})")
    pages = [each.paper.file() for each in (sheet, other.value)]
    questions = [re.findall(r"<b>(\d+)\.", page) for page in pages]
    assert pages[0] != pages[1]
    assert questions[0] == questions[1] != []


def lesson(number):
    return Text(next(NOTEBOOKS.glob(f"{number:02}-*.ipynb")))
