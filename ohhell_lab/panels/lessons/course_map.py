"""Lesson 0's map of the course, with the learner's progress."""

import sys
from pathlib import Path

from ...course.lessons import (
    ELSEWHERE,
    LESSONS,
    PATHS,
    PLAYERS_PATH,
    READABLE,
    SELF_TEST,
    Checklist,
    Lesson,
    address,
)
from ...course.papers import PAPERS, paper
from ...draw.markup import Drawing, Markup, at, box, joined, tag, text
from ...rules.errors import OhHellError
from ...rules.showing.words import count
from ...storage.files import FileError
from ...storage.progress import Progress, Tests
from ..controls import button, group, pressed, remark, upload
from ..part import Handout, Panel
from .learner import Learner

BACKUP = "my-progress.json"
ON_A_TILE = 4  # steps that are named
IN_A_BROWSER = sys.platform == "emscripten"  # on the static site
IN_MEMORY = Path("/home/pyodide")  # where Python starts if it cannot reach the browser's files
WARNING = (
    "Take care: your work is kept only in this browser. Safari, and any browser on an iPad or "
    "iPhone, may delete it after seven days without a visit. Download your progress before you "
    "leave. Notebooks and saved games are downloaded from the list of files."
)
NOT_KEPT = (
    "Progress and games are not kept here, because this site is on plain http, or the window is "
    "private. They are lost when you reload or close the page, and this map sees no other lesson. "
    "Download your progress before you leave, and ask for an https address."
)


class CourseMap(Panel):
    title = "Map of the course"
    watches = True

    def __init__(self, learner: Learner | None = None) -> None:
        super().__init__()
        self.progress, self._learner = learner.progress if learner else Progress(), learner
        self._remark, self._asking = "", False
        self._done: set[str] = set()
        self._tests = Tests()
        self._own_lessons: list[Checklist] = []
        self._trouble, self._route = "", next(iter(PATHS))
        self.catch_up()

    def catch_up(self) -> bool:
        if self._learner:
            self._own_lessons = [c for c in self._learner.own_lessons().values() if c.is_served]
        try:
            self._done = self.progress.done()
            self._tests = self.progress.tests()
            self._trouble = ""
        except FileError as error:
            self._done = set()
            self._tests = Tests()
            self._trouble = f"Your progress cannot be shown. {error} The lessons still work."
        return self.is_news(self._done, self._tests, self._trouble, self._own_lessons)

    def on_route(self, route: str) -> None:
        self._route = route

    def on_ask(self, asking: str) -> None:
        self._asking = bool(asking)

    def on_restart(self, _: str) -> None:
        self._asking = False
        self._remark = f"Your old record is kept as {self.progress.start_again().name}."
        self.catch_up()

    def on_download(self, _: str) -> Handout:
        return Handout(self.progress.backup(), BACKUP)

    def on_restore(self, name: str, content: bytes | None = None) -> None:
        self._remark = ""
        if content is None:  # a page does not send a very large file
            raise OhHellError(f"{name} is too large to be your progress: choose {BACKUP}.")
        before = self._done
        kept = self.progress.restore(name, content)
        self.catch_up()
        self._remark = f"{name} is restored, with {count(len(self._done - before), 'new step')}."
        if kept:
            self._remark += (
                f" Some of its test answers differ from those here, which stand: its own are kept "
                f"in {kept.name}."
            )

    def render(self) -> Markup:
        done, trouble = self._done, self._trouble
        steps = {n: self._checklist(LESSONS[n]).steps(done) for n in PATHS[self._route]}
        finished, total = (
            sum(sum(s.values()) for s in steps.values()),
            sum(map(len, steps.values())),
        )
        following = next((n for n, step in steps.items() if not all(step.values())), None)
        tiles = (self._tile(LESSONS[n], step, n == following) for n, step in steps.items())
        others = (
            tag(
                "li",
                tag("a", title, href=self._link(file)),
                tag("span", about),
                file == SELF_TEST and self._papers(),
            )
            for file, (title, about) in ELSEWHERE.items()
            if file in READABLE or not self._learner
        )
        routes = (
            button(route, "route", route, aria_pressed=pressed(route == self._route))
            for route in PATHS
        )
        return joined(
            self._from_the_teacher(),
            tag("p", f"The course · {finished} of {total} steps done", class_="oh-label"),
            group(routes, role="group", aria_label="Your path"),
            tag("ul", tiles, class_="oh-map"),
            tag("p", "Beside the lessons", class_="oh-label"),
            tag("ul", others, class_="oh-map"),
            self._backing_up(),
            remark(trouble or self._remark),
            self.alert(),
            group(
                [
                    button("Yes, start a new record", "restart"),
                    button("No, keep it", "ask", data_focus=True),
                ]
                if self._asking
                else button("Start a new record", "ask", "yes"),
                hidden=not (done or self._tests or trouble),
            ),
        )

    def _checklist(self, lesson: Lesson) -> Checklist:
        if self._learner or self._route == PLAYERS_PATH:
            return lesson.checklist
        return lesson.checklist_with_python

    def _papers(self) -> Markup:
        begun = []
        for name in filter(self._tests.get, PAPERS):
            answered, positions = len(self._tests[name]), len(paper(name))
            how_far = "✓ done" if answered >= positions else f"{answered} of {positions}"
            begun.append(
                tag("span", f"{name.capitalize()} the course: {how_far}", class_="oh-small")
            )
        return joined(begun)

    def _from_the_teacher(self) -> Markup:
        tiles = [
            tag(
                "li",
                tag("a", lesson.heading, href=address(lesson.file)),
                bool(lesson.labels) and standing(lesson.steps(self._done)),
            )
            for lesson in self._own_lessons
        ]
        label = tag("p", "From your teacher", class_="oh-label")
        return joined(label, tag("ul", tiles, class_="oh-map")) if tiles else Markup()

    def _backing_up(self) -> Markup:
        is_lost = IN_A_BROWSER and Path.cwd() == IN_MEMORY
        return joined(
            tag("p", NOT_KEPT, class_="oh-wrong") if is_lost else IN_A_BROWSER and remark(WARNING),
            group(
                button("Download my progress", "download"),
                upload("Restore my progress", "restore", [".json"]),
            ),
        )

    def _link(self, notebook: str) -> str:
        return address(notebook) if self._learner else notebook

    def _tile(self, lesson: Lesson, steps: dict[str, bool], following: bool) -> Markup:
        return tag(
            "li",
            tag("a", f"{lesson.number}. {lesson.title}", href=self._link(lesson.file)),
            tag("span", lesson.question),
            standing(steps, " · go here next" if following else ""),
            class_="oh-next" if following else None,
        )

    def picture(self) -> Drawing:
        """With no progress, so that a saved notebook does not depend on who saved it."""
        tiles = (
            at(
                8 + 356 * (lesson.number // 9),
                4 + 50 * (lesson.number % 9),
                box(0, 0, 348, 44, 8, fill="#eef7f2"),
                text(12, 18, f"{lesson.number}. {lesson.title}", 14, font_weight=700),
                text(12, 35, lesson.question, 13),
            )
            for lesson in LESSONS
        )
        said = " ".join(f"{lesson.number}. {lesson.title}." for lesson in LESSONS)
        return Drawing(720, 456, said, tiles)


def standing(steps: dict[str, bool], more: str = "", most: int = ON_A_TILE) -> Markup:
    """How far the learner is with one lesson. It names at most so many of the steps left."""
    if not steps:
        return tag("span", "Its exercises are in Python", class_="oh-small")
    left = [label for label, done in steps.items() if not done]
    counted = f"{len(steps) - len(left)} of {len(steps)}" if left else "✓ Finished"
    meter = tag("span", class_="oh-meter", style=f"--share:{1 - len(left) / len(steps):.0%}")
    started = 0 < len(left) < len(steps)
    named = left if len(left) <= most else [*left[: most - 1], f"and {len(left) - most + 1} more"]
    return joined(
        tag("span", meter, counted + more, class_="oh-small"),
        started and tag("span", f"Still to do: {' · '.join(named)}", class_="oh-small"),
    )


def course_map() -> CourseMap:
    """The lessons, two paths through them, and how far you are with each."""
    return CourseMap()
