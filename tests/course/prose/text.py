"""A notebook's own words, for a test to hold against the facts."""

import ast
import io
import re
from contextlib import redirect_stdout
from dataclasses import dataclass
from fractions import Fraction

import nbformat

import ohhell_lab as oh
from ohhell_lab.course.claims import claim
from ohhell_lab.course.exercises import EXERCISES
from ohhell_lab.course.question import Question

COUNTS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
WORDS = dict(zip(COUNTS, range(13), strict=True)) | {"twenty": 20, "forty": 40, "half": 0.5}
QUARTERS = {"¼": 0.25, "½": 0.5, "¾": 0.75}
NUMBER = rf"[-−+]?\d+(?:[,_]\d{{3}})*(?:\.\d+|/\d+|[¼½¾])?%?|[¼½¾]|(?i:\b(?:{'|'.join(WORDS)})\b)"
# Every decimal, percentage and fraction must be read by some check. Whole numbers may be.
FIGURE = re.compile(r"(?<![\w.])(?!95%)\d+(?:(?:\.\d+)?%|\.\d+|/\d+)")
# So must every sentence that asks the reader to put something else in a cell.
INVITATION = re.compile(r"(?i)\b(?:change|try|put|replace|run it with)\b[^.?!`\n]*`")
LINK = re.compile(r"\]\(\S+\)")


def number(written):
    """Its value, and half of its last place. A word or a fraction is exact."""
    if written.lower() in WORDS:
        return WORDS[written.lower()], 0
    plain = re.sub("[,_]", "", written).replace("−", "-")
    if plain[-1] in QUARTERS:
        return int(plain[:-1] or 0) + QUARTERS[plain[-1]], 0
    if "/" in plain:
        return float(Fraction(plain)), 0
    unit = 0.01 if plain.endswith("%") else 1
    digits = plain.removesuffix("%")
    return float(digits) * unit, unit / 2 / 10 ** len(digits.partition(".")[2])


def pattern(template):
    """`{}` stands for a number, and `{code}` for anything short of a backtick or a line's end."""
    escaped = re.escape(template).replace(r"\{\}", f"({NUMBER})")
    return re.compile(escaped.replace(r"\{code\}", r"([^`\n]+?)"))


@dataclass
class Run:
    """What one cell did."""

    value: object  # of its last line
    names: dict
    printed: str


def run(source, names=None):
    *body, last = ast.parse(source).body
    names = {"oh": oh} | (names or {})
    is_shown = isinstance(last, ast.Expr)
    statements = ast.Module(body if is_shown else [*body, last], [])
    with redirect_stdout(io.StringIO()) as out:
        exec(compile(statements, "cell", "exec"), names)
        value = (
            eval(compile(ast.Expression(last.value), "cell", "eval"), names) if is_shown else None
        )
    return Run(value, names, out.getvalue())


def words_of_panels(code):
    for name in re.findall(r'oh\.exercise\("(\w+)"', code):
        asked = EXERCISES[name]
        yield from (asked.prompt, *asked.hints)
        if isinstance(asked, Question):
            yield from (asked.explanation, *(choice.why for choice in asked.choices))
    yield from (claim(int(n)).moral for n in re.findall(r"oh\.claim\((\d)", code))


class Text:
    """One notebook: its prose and chart titles, then what its exercises and claims say."""

    def __init__(self, path):
        cells = nbformat.read(path, 4).cells
        self.cells = [cell.source for cell in cells if cell.cell_type == "code"]
        code = "\n".join(self.cells)
        prose = [cell.source for cell in cells if cell.cell_type == "markdown"]
        charts = "".join(re.findall(r"(?ms)(?:oh\.chart\(.*?\)|^(?:finding|method) = .*?)$", code))
        titles = re.findall(r'"(.*?)"', charts)
        self.prose = LINK.sub("]", "\n".join([*prose, *titles]))
        self.words = "\n".join([self.prose, *words_of_panels(code)])
        self._read = set()
        self._tried = set()

    def _find(self, sentence):
        found = list(pattern(sentence).finditer(self.words))
        assert found, f"The notebook does not say: {sentence}"
        return found

    def figures(self, sentence):
        """The numbers that stand in the sentence's gaps, for the caller to check."""
        found = self._find(sentence)
        assert len({match.groups() for match in found}) == 1, f"Said two ways: {sentence}"
        for match in found:
            self._read.update(match.start(n + 1) for n in range(len(match.groups())))
        return [number(written)[0] for written in found[0].groups()]

    def says(self, sentence, *facts, within=0):
        """The sentence is there, and each gap holds its fact, rounded as it is printed.

        `within` is for a fact that is simulated, or a figure that is called rough.
        """
        self.figures(sentence)
        for written, fact in zip(self._find(sentence)[0].groups(), facts, strict=True):
            said, rounding = number(written)
            assert abs(said - float(fact)) <= rounding + within + 1e-9, (sentence, written, fact)

    def cell(self, code):
        (source,) = (cell for cell in self.cells if pattern(code).search(cell))
        return source

    def run(self, code, names=None):
        """Run the one cell that holds this code, as it stands."""
        return run(self.cell(code), names)

    def tries(self, sentence, code, names=None):
        """Do as the sentence invites: a run for each of its gaps, put in the gap in the code."""
        match = self._find(sentence)[0]
        self._tried.update(range(*match.span()))
        self._read.update(range(*match.span()))
        source = self.cell(code)
        start, end = pattern(code).search(source).span(1)
        return [run(source[:start] + new + source[end:], names) for new in match.groups()]

    def unchecked(self):
        """Each figure that no check has read, and each invitation that none has taken up."""
        signs = {start + 1 for start in self._read if self.words[start] in "-−+"}
        figures = [m for m in FIGURE.finditer(self.prose) if m.start() not in self._read | signs]
        invitations = [
            m for m in INVITATION.finditer(self.prose) if self._tried.isdisjoint(range(*m.span()))
        ]
        return [self.prose[max(m.start() - 40, 0) : m.end() + 20] for m in figures + invitations]
