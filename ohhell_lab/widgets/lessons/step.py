"""A panel that counts towards the learner's progress."""

from collections.abc import Callable

from ...draw.markup import Markup, joined, tag
from ...storage.files import FileError
from ...storage.progress import Progress
from ..controls import group
from ..panel import Panel


class Step(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.progress: Progress | None = Progress()  # None where many people share one folder
        self.report: Callable[[str, bool], None] | None = None  # tells a teacher of first tries
        self._unsaved = ""

    def done(self) -> set[str]:
        try:
            return self.progress.done() if self.progress else set()
        except FileError:
            return set()  # `record` and the map say what is wrong

    def record(self, step: str) -> None:
        """The lesson goes on whatever has become of the file."""
        try:
            if self.progress:
                self.progress.record(step)
            self._unsaved = ""
        except FileError as error:
            self._unsaved = f"This could not be added to your progress. {error}"

    def alert(self) -> Markup:
        unsaved = tag("p", self._unsaved, class_="oh-small", hidden=not self._unsaved)
        return joined(super().alert(), unsaved)


def hint_list(hints: tuple[str, ...]) -> Markup:
    shown = [tag("p", f"Hint {n}: {hint}", class_="oh-remark") for n, hint in enumerate(hints, 1)]
    return group(shown, kind="oh-stack", hidden=not shown)
