"""The homework: who gets its source, and how it is marked. nbval runs the source itself."""

import csv
import json
import os
import re
import sys
import tarfile
import warnings
from copy import deepcopy
from shutil import copytree
from zipfile import ZipFile

import nbformat
import pytest

from ohhell_lab.cli.copy import CourseCopy
from ohhell_lab.cli.site import lessons, wheels
from ohhell_lab.storage.shipped import NOTEBOOKS
from tests.optional import fetched, needs
from tools.start import ROOT, python_in

NAME = "first-card"
FILE = f"{NAME}/{NAME}.ipynb"
SOURCE = nbformat.read(ROOT / "homework" / "source" / FILE, 4)
CELLS = {cell.id: cell.source for cell in SOURCE.cells}
SECRET = re.compile(r" *### BEGIN (?:SOLUTION|HIDDEN TESTS)\n(.*?)\n *### END [A-Z ]+", re.S)
MARKS = {"1": 3, "2": 4, "3a": 2, "3b": 2, "4": 3, "5": 2}  # and 4 more, by hand


def changed(question, old, new):
    """Our answer, with one slip in it."""
    ours = CELLS[f"answer-{question}"]
    assert old in ours
    return ours.replace(old, new)


RIGHT = {question: CELLS[f"answer-{question}"] for question in MARKS}
# With fractions, a shuffle, an array, rounding, a warning from pandas, and a simulation of its own.
ALSO_RIGHT = {
    "1": """
from fractions import Fraction
def peek_chance(n, k):
    return Fraction(k, n) * oh.trump_length_odds(n)[k] / Fraction(12, 51)
""",
    "2": """
def peek_lengths(n, deals):
    spades = np.tile(np.arange(51) < 12, (deals, 1))
    hands = np.random.default_rng(8).permuted(spades, axis=1)[:, :n]
    return hands[hands[:, 0]].sum(axis=1)
""",
    "3a": """
def at_least(t, n, k, tricks):
    return 1 - sum(t[t.cards == n][t.trumps == k][t.tricks < tricks].chance)
""",
    "3b": """
def at_least_error(t, n, k, tricks):
    p = at_least(t, n, k, tricks)
    return round(np.sqrt(p * (1 - p) / t.deals.iloc[0]), 4)
""",
    "4": """
def overall(t, n, lengths, tricks):
    return round(float(sum(lengths[k] * at_least(t, n, k, tricks) for k in lengths)), 3)
""",
    "5": """
figure, axes = oh.chart()
mine = oh.trick_odds(range(2, 11), deals=8192, seed=99, progress=False)
pd.DataFrame({
    "peek": {n: overall(mine, n, peek_dictionary(n), 2) for n in range(2, 11)},
    "none": {n: overall(mine, n, oh.trump_length_odds(n), 2) for n in range(2, 11)},
}).plot(ax=axes)
""",
}
# Each gives just what the visible checks ask for.
HARD_CODED = {
    "1": """
def peek_chance(cards, trumps):
    return {(1, 1): 1, (2, 2): 0.22, (5, 2): 0.4365}.get((cards, trumps), 0)
""",
    "2": """
def peek_lengths(cards, deals):
    return [1] * 565 + [2] * 4141
""",
    "3a": changed("3a", "table[(table.cards", "(table := odds)[(table.cards"),
    "3b": changed("3b", "rows.deals.max()", "16_384"),
    "4": """
def overall(table, cards, lengths, tricks):
    return at_least(table, 5, 2, 2) if len(lengths) == 1 and cards == 5 else 0.354
""",
    "5": """
figure, axes = oh.chart()
axes.plot(range(2, 11), [0.354] * 9, label="no peek")
axes.plot(range(2, 11), [0.556] * 9, label="peek")
""",
}
# The question, a likely slip, and what its pupil is told before handing in.
SLIPS = [
    ("1", "comb(11,", "comb(12,", "Two trumps are out of the pack"),
    ("1", "comb(50,", "comb(51,", "How many are left?"),
    ("1", "return comb", "return 100 * comb", "not a percentage"),
    ("1", "return comb", "comb", "Check the return"),
    ("2", "hand[0].suit == oh.Suit.SPADES", '"♠" in str(hand)', "only at the first card"),
    ("2", "hand[0].suit == oh.Suit.SPADES", 'hand[0].suit == "S"', "the test for a spade"),
    ("2", "hand[0].suit == oh.Suit.SPADES", "True", "Every deal was kept"),
    ("2", "in hand))", "in hand[1:]))", "Count its first card"),
    ("2", "return lengths", "return np.mean(lengths)", "Return a list"),
    ("3a", ">= tricks", "> tricks", "includes the number itself"),
    ("3a", ">= tricks", "== tricks", "Add the rows for more"),
    ("3a", "(table.cards == cards) & ", "", "this hand size"),
    ("3b", "sqrt(chance * (1 - chance) / rows.deals.max())", "rows.error.sum()", "error column"),
    ("3b", "return sqrt", "return ", "square root"),
    ("3b", "return sqrt", "return 1.96 * sqrt", "one standard error"),
    ("4", "chance * at_least", "1 / len(lengths) * at_least", "by its chance"),
    ("4", "total += ", "total = ", "add them all up"),
    ("5", "peek_dictionary(cards)", "oh.trump_length_odds(cards)", "from peek_dictionary"),
    ("5", "), 2) for", "), 1) for", "two tricks or more"),
    ("5", ', label="no peek"', "", "a label"),
]
# Right but for the dealing, with replacement, which only a hidden check is sure to catch.
ONE_SLIP = RIGHT | {
    "2": changed("2", "random.sample(pack, cards)", "random.choices(pack, k=cards)")
}
WRONG = {question: changed(question, old, new) for question, old, new, _ in reversed(SLIPS)}


def secrets_in(content):
    """The lines of the solutions and hidden tests, as a notebook's file or a program has them."""
    regions = [region for source in CELLS.values() for region in SECRET.findall(source)]
    lines = {line.strip() for text in [*regions, CELLS["answer-6"]] for line in text.splitlines()}
    telling = [line for line in lines if len(line) > 45]
    forms = [*telling, *(json.dumps(line, ensure_ascii=False)[1:-1] for line in telling)]
    return {form for form in forms if form.encode() in content}


def test_the_search_for_secrets_finds_every_answer():
    assert all(secrets_in(CELLS[f"answer-{question}"].encode()) for question in [*MARKS, "6"])
    assert all(secrets_in(CELLS[f"check-{question}"].encode()) for question in MARKS)
    assert secrets_in((ROOT / "homework" / "source" / FILE).read_bytes())


def unpacked(path):
    if path.suffix == ".whl":
        with ZipFile(path) as wheel:
            return {name: wheel.read(name) for name in wheel.namelist()}
    if path.name.endswith(".tar.gz"):
        with tarfile.open(path) as sdist:
            return {each.name: sdist.extractfile(each).read() for each in sdist if each.isfile()}
    return {path.name: path.read_bytes()}


def build(kind, folder):
    builder = getattr(needs(f"hatchling.builders.{kind}"), f"{kind.title()}Builder")
    return list(builder(str(ROOT)).build(directory=str(folder)))


# A Hub's pupils get a part of the copy, and the lessons' pages hand out the wheel's notebooks.
FOR_PUPILS = {
    "wheel": lambda to: build("wheel", to),
    "sdist": lambda to: build("sdist", to),
    "copy": lambda to: CourseCopy(to).update(),
    "site": lambda to: (lessons.copy(NOTEBOOKS, to / "lessons", False), wheels.pack_all(to)),
}


@pytest.mark.parametrize("kind", FOR_PUPILS)
def test_nothing_that_a_pupil_is_given_holds_the_homework(kind, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    (given := tmp_path / "given").mkdir()
    FOR_PUPILS[kind](given)
    files = [each for path in given.rglob("*") if path.is_file() for each in unpacked(path).items()]
    assert any(name.endswith("05-trusting-a-simulation.ipynb") for name, _ in files)
    assert [name for name, content in files if b"peek_chance" in content] == []
    assert secrets_in(b"".join(content for _, content in files)) == set()


@pytest.fixture(scope="module")
def run():
    """Runs some code in a notebook that has the right answers."""
    names = {}

    def running(*sources):
        with warnings.catch_warnings():  # the first cell changes the filters
            for source in sources:
                exec(source, names)

    running(*(cell.source for cell in SOURCE.cells if cell.cell_type == "code"))

    def with_another_answer(question, answer, check):
        try:
            running(answer, check)
        finally:
            running(RIGHT[question])

    return with_another_answer


def visible(question):
    return SECRET.sub("", CELLS[f"check-{question}"])


@pytest.mark.parametrize(("question", "old", "new", "told"), SLIPS)
def test_a_visible_check_says_why_an_answer_is_wrong(run, question, old, new, told):
    with pytest.raises(AssertionError, match=re.escape(told)):
        run(question, changed(question, old, new), visible(question))


@pytest.mark.parametrize("question", MARKS)
def test_only_a_hidden_check_catches_hard_coding(run, question):
    run(question, HARD_CODED[question], visible(question))
    with pytest.raises(AssertionError):
        run(question, HARD_CODED[question], CELLS[f"check-{question}"])


@pytest.mark.slow
def test_an_honest_simulation_passes_with_any_seed(run):
    for seed in range(200):
        run("2", ALSO_RIGHT["2"].replace("rng(8)", f"rng({seed})"), CELLS["check-2"])


@pytest.fixture(scope="module")
def teacher(tmp_path_factory):
    """A shell with the wheel and nbgrader, in a folder where the homework has been released."""
    needs("uv")
    from tools.check_install import Failed, install

    scratch = tmp_path_factory.mktemp("teacher")

    def installing():
        try:
            shell, _, pins = install("wheel", sys.executable, scratch)
            shell.uv("pip", "install", f"--group={ROOT / 'pyproject.toml'}:grading", *pins)
        except Failed as error:
            raise ConnectionError(error) from error
        return shell

    shell = fetched(installing)
    shell.folder = copytree(ROOT / "homework", scratch / "homework")
    # As if activated, since nbgrader runs alembic by its name.
    shell.variables["PATH"] = (
        f"{python_in(shell.environment).parent}{os.pathsep}{os.environ['PATH']}"
    )
    for kind in ("CONFIG", "DATA"):
        shell.variables[f"JUPYTER_{kind}_DIR"] = str(scratch / kind.lower())
    as_the_manual_says(shell, "generate_assignment")
    return shell


def as_the_manual_says(shell, command):
    page = (ROOT / "docs" / "homework.md").read_text("utf-8")
    shell.run(*re.search(rf"^nbgrader {command}\b[^#\n]*", page, re.M)[0].split())


@pytest.mark.slow
def test_the_release_holds_no_solution_hidden_test_or_output(teacher):
    path = teacher.folder / "release" / FILE
    assert [each.name for each in path.parent.iterdir()] == [path.name]
    assert secrets_in(path.read_bytes()) == set()
    released = {cell.id: cell for cell in nbformat.read(path, 4).cells}
    assert not any(cell.get("outputs") or "BEGIN" in cell.source for cell in released.values())
    assert all("raise NotImplementedError" in released[f"answer-{q}"].source for q in MARKS)
    assert released["answer-6"].source == "YOUR ANSWER HERE"


GRADES = """
import json
from nbgrader.api import Gradebook
with Gradebook("sqlite:///gradebook.db") as book:
    print(json.dumps({
        each.student.id: {grade.name: grade.auto_score for grade in each.notebooks[0].grades}
        for each in book.assignment_submissions("first-card")
    }))
"""


@pytest.mark.slow
def test_nbgrader_marks_each_submission_as_it_deserves(teacher):
    nothing = dict.fromkeys(MARKS, 0)
    pupils = {
        "right": (RIGHT | {"6": "Long hands start with a trump more often."}, MARKS),
        "also-right": (ALSO_RIGHT, MARKS),
        "one-slip": (ONE_SLIP, MARKS | {"2": 0}),
        "wrong": (WRONG, nothing),
        "hard-coded": (HARD_CODED, nothing),
        "empty": ({}, nothing),
    }
    released = nbformat.read(teacher.folder / "release" / FILE, 4)
    for pupil, (answers, _) in pupils.items():
        for cell in (theirs := deepcopy(released)).cells:
            cell.source = answers.get(cell.id.removeprefix("answer-"), cell.source)
        (path := teacher.folder / "submitted" / pupil / FILE).parent.mkdir(parents=True)
        nbformat.write(theirs, path)

    for command in ("autograde", "generate_feedback", "export"):
        as_the_manual_says(teacher, command)

    grades = json.loads(teacher.run("python", "-c", GRADES))
    with (teacher.folder / "grades.csv").open() as file:
        totals = {row["student_id"]: row for row in csv.DictReader(file)}
    for pupil, (answers, marks) in pupils.items():
        assert {question: grades[pupil][f"check-{question}"] for question in MARKS} == marks, pupil
        assert grades[pupil]["answer-6"] == (None if "6" in answers else 0)  # None awaits a teacher
        assert float(totals[pupil]["score"]) == sum(marks.values())
        assert float(totals[pupil]["max_score"]) == 20
    feedback = teacher.folder / "feedback" / "wrong" / NAME / f"{NAME}.html"
    assert "should be 0.220, not 0.240" in feedback.read_text("utf-8")
