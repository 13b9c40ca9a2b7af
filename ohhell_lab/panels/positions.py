"""A position as one line, to copy from a panel or paste into one."""

from collections.abc import Callable

from ..draw.markup import Markup, joined, tag
from ..rules.reading.positions import position
from ..rules.view import View
from .controls import button, group, submitting, textarea
from .part import Part


def copyable(view: View) -> Markup:
    """One click selects it all."""
    line = tag("code", view.text, class_="oh-position")
    return tag("p", "This position, to copy: ", line, class_="oh-small")


class PositionDrawer(Part):
    def __init__(self, take: Callable[[View], None]) -> None:
        super().__init__()
        self._take, self.form["line"] = take, ""
        self.view: View | None = None  # the one to copy

    def render(self) -> Markup:
        example = "hand AS KH 4H; turned 3S; seat 2; bids 1 0"
        field = textarea(self.form, "line", "Paste a position", example, rows=2)
        return joined(
            self.view and copyable(self.view),
            submitting("take", field, group(button("Use this position", "take"))),
            self.alert(),
        )

    def on_take(self, _: str) -> None:
        self._take(position(self.form["line"]))
        self.form["line"] = ""
