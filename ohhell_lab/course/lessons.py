"""The map of the course: each lesson, and the things to be done in it."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from urllib.parse import quote

from ..rules.game import Game
from ..storage.shipped import NOTEBOOKS
from .cells import source_of
from .claims import claim
from .drills import drill_label
from .exercises import EXERCISES, label_of, lesson_of
from .hands import HANDS
from .puzzles import THEMES
from .question import Question
from .stages import STAGES
from .task import Task

RUN = 5  # right in a row, to have done a drill
PUZZLES_A_THEME = 3
TESTED_IN = 0, 15  # the lessons that send a learner to the test's two papers


def theme_step(theme: str) -> str:
    return f"{PUZZLES_A_THEME} {theme} puzzles"


def game_step(file: str) -> str:
    """That of playing to the end at a table on this notebook's page."""
    return f"game {file.removesuffix('.ipynb')}"


def _theme_label(theme: str) -> str:
    return f"{PUZZLES_A_THEME} puzzles: {theme.replace('-', ' ')}"


def _labels(
    drills: tuple[str, ...] = (),
    claims: tuple[int, ...] = (),
    hands: tuple[int, ...] = (),
    themes: tuple[str, ...] = (),
) -> dict[str, str]:
    worked = {hand.number: hand for hand in HANDS}
    return {
        **{f"drill {kind}": drill_label(kind) for kind in drills},
        **{f"claim {number}": claim(number).label for number in claims},
        **{f"hand {number}": f"Worked hand: {worked[number].title}" for number in hands},
        **{theme_step(theme): _theme_label(theme) for theme in themes},
    }


THEME_STEPS = _labels(themes=THEMES)
TEST_STEPS = {f"test {paper}": f"Test: {paper} the course" for paper in ("before", "after")}


def _step_of(function: str, argument: str) -> str:
    """That of a panel's call, such as `oh.worked_hand(2)`."""
    name = argument.replace(" ", "-")
    if function == "puzzles":
        return theme_step(name)
    return f"{function.removeprefix('worked_')} {name}"


def with_themes(done: set[str]) -> set[str]:
    """Those steps, and one more for each theme of which enough puzzles are among them."""
    solved = {t: sum(step.startswith(f"puzzle {t} ") for step in done) for t in THEMES}
    return done | {theme_step(theme) for theme, n in solved.items() if n >= PUZZLES_A_THEME}


@dataclass(frozen=True)
class Checklist:
    """What there is to do on one lesson's page, whether it is ours or a teacher's own."""

    file: str
    heading: str
    labels: Mapping[str, str] = field(default_factory=dict)  # each step, as a learner reads it
    questions: Mapping[str, Question] = field(default_factory=dict)  # by step
    has_practice: bool = False
    notes: tuple[str, ...] = ()  # for the teacher: what the page lacks, and why
    is_served: bool = True
    # What the page offers besides. It is not counted as progress, but a teacher sees it.
    extras: Mapping[str, str] = field(default_factory=dict)

    @property
    def columns(self) -> dict[str, str]:
        """The label of all that a teacher may be told of."""
        extras = {game_step(self.file): "A whole game", **self.extras}
        return {**self.labels, **{s: label for s, label in extras.items() if s not in self.labels}}

    def steps(self, done: set[str]) -> dict[str, bool]:
        """Each label, and whether its step is among those done."""
        done = with_themes(done)
        return {label: step in done for step, label in self.labels.items()}


@dataclass(frozen=True)
class Lesson:
    """One lesson of the course, and the things to be done in it."""

    number: int
    title: str
    question: str
    drills: tuple[str, ...] = ()
    claims: tuple[int, ...] = ()
    themes: tuple[str, ...] = ()  # of puzzles
    hands: tuple[int, ...] = ()  # worked ones
    stages: tuple[str, ...] = ()
    has_practice: bool = False  # which has no end, and so is no step

    @property
    def file(self) -> str:
        return f"{self.number:02}-{'-'.join(self.title.lower().replace(',', '').split())}.ipynb"

    @property
    def exercises(self) -> list[str]:
        return [name for name in EXERCISES if lesson_of(name) == self.number]

    @property
    def labels(self) -> dict[str, str]:
        """Each thing to do: its step, as progress stores it, and what a learner knows it by."""
        return {
            **{f"exercise {name}": label_of(name) for name in self.exercises},
            **{STAGES[name].step: STAGES[name].label for name in self.stages},
            **_labels(self.drills, self.claims, self.hands, self.themes),
        }

    def steps_as_met(self) -> list[str]:
        """In its notebook's order. On the static site, whose package has none, by kind."""
        if not (notebook := NOTEBOOKS / self.file).exists():
            return list(self.labels)
        cells = json.loads(notebook.read_bytes())["cells"]
        code = "".join(source_of(cell) for cell in cells if cell["cell_type"] == "code")
        met = [_step_of(*call) for call in re.findall(r'oh\.(\w+)\("?([\w -]+)', code)]
        return sorted(self.labels, key=lambda step: met.index(step) if step in met else len(met))

    @cached_property
    def checklist(self) -> Checklist:
        """For its page or for a player, and so without the exercises in Python."""
        asked = {f"exercise {name}": EXERCISES[name] for name in self.exercises}
        in_python = {step for step, each in asked.items() if isinstance(each, Task)}
        return Checklist(
            self.file,
            f"Lesson {self.number}: {self.title}",
            labels={step: label for step, label in self.labels.items() if step not in in_python},
            questions={step: each for step, each in asked.items() if isinstance(each, Question)},
            has_practice=self.has_practice,
            extras=TEST_STEPS if self.number in TESTED_IN else MORE_HANDS.get(self.number, {}),
        )

    @cached_property
    def checklist_with_python(self) -> Checklist:
        return replace(self.checklist, labels=self.labels)


LESSONS = (
    Lesson(0, "Start here", "What is this game?"),
    Lesson(1, "Tricks and trump", "Who wins this trick?", drills=("winner", "legal")),
    Lesson(
        2,
        "Bids, the hook and the score",
        "Why must somebody miss?",
        drills=("score", "hook"),
        hands=(8,),
    ),
    Lesson(3, "A whole game", "How does the game change as hands grow?", ("over-under", "duck")),
    Lesson(4, "One card", "Can we work out the odds exactly?", drills=("one-card",), claims=(8,)),
    Lesson(5, "Trusting a simulation", "How many deals are enough?"),
    Lesson(
        6,
        "Hand size and trump length",
        "What is a hand worth?",
        drills=("count",),
        claims=(2, 3, 6),
    ),
    Lesson(
        7,
        "Listening to the table",
        "What do the other bids tell me?",
        claims=(4, 7),
        themes=("bid-it", "the-hook"),
    ),
    Lesson(
        8,
        "Playing for exactly",
        "How do I win two and not three?",
        claims=(5,),
        hands=(1,),
        stages=(
            "take-it-while-it-is-safe",
            "count-your-sure-tricks",
            "shed-the-danger-card",
            "draw-trump",
        ),
        has_practice=True,
    ),
    Lesson(9, "Luck or skill", "Did I play badly, or just lose?", claims=(1,), hands=(9,)),
    Lesson(10, "House rules", "What does one rule change?"),
    Lesson(11, "Build a bot", "Can I beat the club player?"),
    Lesson(12, "Counting hands", "How likely is a hand?"),
    Lesson(13, "What a bid reveals", "How far should I believe them?"),
    Lesson(
        14,
        "Leads and counting",
        "What do I lead, and what is left?",
        drills=("voids", "trumps"),
        hands=(11, 10),
        stages=("lead-a-spare-trump", "get-off-lead", "win-cheaply"),
    ),
    Lesson(
        15,
        "Playing the score",
        "When is the safe bid wrong?",
        themes=("play-to-win", "spoil-a-bid"),
        has_practice=True,
    ),
    Lesson(16, "Build a coach", "How does the hint work?"),
)
# What practice/more-hands.ipynb adds to a lesson. It is in the key, but the map does not count it.
MORE_HANDS = {
    8: _labels(
        hands=(2, 3),
        themes=("take-it-early", "shed-the-danger-card", "draw-trump", "stay-at-zero"),
    ),
    14: _labels(drills=("needs",), hands=(4, 5, 6, 7), themes=("count-it", "the-lead")),
}
LABELS = {
    step: label
    for labels in (*(lesson.labels for lesson in LESSONS), *MORE_HANDS.values())
    for step, label in labels.items()
}
PLAYERS_PATH = "Play well"  # on which the exercises in Python are extras
PATHS = {
    "Every lesson": tuple(range(len(LESSONS))),
    PLAYERS_PATH: (0, 1, 2, 3, 4, 6, 7, 8, 9, 10, 14, 15),
    "Learn probability": (0, 1, 2, 4, 5, 6, 7, 11, 12, 13, 16),
}
SELF_TEST = "practice/test-yourself.ipynb"
ELSEWHERE = {  # notebooks that are not lessons: each one's title, and what it is for
    SELF_TEST: ("Test yourself", "Ten positions, before and after"),
    "practice/bidding-atlas.ipynb": (
        "Bidding atlas",
        "Every hand at once, and what would change it",
    ),
    "practice/more-hands.ipynb": ("More hands", "Worked hands and puzzles, after lessons 8 and 14"),
    "practice/post-mortem.ipynb": ("Post-mortem", "Ask the coach about a round with real cards"),
    "club/score-pad.ipynb": ("Score pad", "Keep the score at a club night"),
    "club/season.ipynb": ("A club’s season", "Standings, and who overbids"),
    "teacher/start-here.ipynb": ("For teachers", "Plans, worksheets and a live class"),
}
READABLE = [  # as web pages
    *(lesson.file for lesson in LESSONS),
    *(file for file in ELSEWHERE if file.startswith("practice/")),
]


# The lesson of each table in the course, by the table's seed and its hand sizes.
TABLES = {
    (416, (1, 2, 3, 2, 1)): 0,
    (11, (5,)): 1,
    (29, (3,)): 2,
    (3, (1, 2, 3, 4, 5, 4, 3, 2, 1)): 3,
    (5, (13,)): 3,
    (8, (1, 1, 1, 1, 1)): 4,
    (21, (7, 7, 7)): 8,
    (9, (3, 4, 5, 6)): 9,
    (2, (10, 9, 8)): 10,
    (4, (5, 5, 5)): 11,
    (15, (3, 4, 5)): 15,
}


def lesson_at(first: Game) -> int | None:
    """The lesson in which a table opens with this game, if it is in one.

    A Jupyter server names the notebook, but nothing does in a browser's Python or in an editor.
    """
    notebook = os.environ.get("JPY_SESSION_NAME", "")
    named = (lesson.number for lesson in LESSONS if notebook.endswith(lesson.file))
    return next(named, TABLES.get((first.seed, first.rules.sizes)))


def address(notebook: str) -> str:
    """Where a server has the page that stands for this notebook."""
    return f"/lessons/{quote(notebook.removesuffix('.ipynb'))}"
