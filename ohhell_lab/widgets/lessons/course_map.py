"""Lesson 0's map of the course, with the learner's progress."""

from ...course.lessons import LESSONS, Lesson
from ...draw.markup import Drawing, Markup, at, box, joined, tag, text
from ...storage.files import FileError
from ...storage.progress import Progress
from ..controls import button, group
from ..panel import Panel


class CourseMap(Panel):
    title = "Map of the course"
    watches = True

    def __init__(self) -> None:
        super().__init__()
        self.progress, self._remark, self._asking = Progress(), "", False
        self.refresh()

    def on_tick(self, _: str) -> None:
        """Rendering reads the file again, and that is all there is to do."""

    def on_ask(self, asking: str) -> None:
        self._asking = bool(asking)

    def on_restart(self, _: str) -> None:
        self._asking = False
        self._remark = f"Your old record is kept as {self.progress.start_again().name}."

    def render(self) -> Markup:
        try:
            done, trouble = self.progress.done(), ""
        except FileError as error:
            done, trouble = set(), f"Your progress cannot be shown. {error} The lessons still work."
        steps = [lesson.steps(done) for lesson in LESSONS]
        finished, total = sum(sum(s.values()) for s in steps), sum(map(len, steps))
        following = next((n for n, step in enumerate(steps) if not all(step.values())), None)
        tiles = (_tile(lesson, steps[n], n == following) for n, lesson in enumerate(LESSONS))
        return joined(
            tag("p", f"The course · {finished} of {total} steps done", class_="oh-label"),
            tag("ul", tiles, class_="oh-map"),
            tag(
                "p",
                trouble or self._remark,
                class_="oh-remark",
                hidden=not (trouble or self._remark),
            ),
            self.alert(),
            group(
                [
                    button("Yes, start a new record", "restart"),
                    button("No, keep it", "ask", data_focus=True),
                ]
                if self._asking
                else button("Start a new record", "ask", "yes"),
                hidden=not (done or trouble),
            ),
        )

    def picture(self) -> Drawing:
        """With no progress, so that a saved notebook does not depend on who saved it."""
        tiles = (
            at(
                8 + 356 * (lesson.number // 6),
                4 + 50 * (lesson.number % 6),
                box(0, 0, 348, 44, 8, fill="#eef7f2"),
                text(12, 18, f"{lesson.number}. {lesson.title}", 14, font_weight=700),
                text(12, 35, lesson.question, 13),
            )
            for lesson in LESSONS
        )
        said = " ".join(f"{lesson.number}. {lesson.title}." for lesson in LESSONS)
        return Drawing(720, 306, said, tiles)


def _tile(lesson: Lesson, steps: dict[str, bool], following: bool) -> Markup:
    left = [name.replace("-", " ") for name, done in steps.items() if not done]
    standing = f"{len(steps) - len(left)} of {len(steps)}" if left else "✓ Finished"
    started = 0 < len(left) < len(steps)
    return tag(
        "li",
        tag("b", f"{lesson.number}. {lesson.title}"),
        tag("span", lesson.question),
        tag(
            "span",
            tag("span", class_="oh-meter", style=f"--share:{1 - len(left) / len(steps):.0%}"),
            standing + " · go here next" * following,
            class_="oh-small",
        ),
        started and tag("span", f"Still to do: {', '.join(left)}", class_="oh-small"),
        class_="oh-next" if following else None,
    )


def course_map() -> CourseMap:
    """The twelve lessons, and how far you are with each."""
    return CourseMap()
