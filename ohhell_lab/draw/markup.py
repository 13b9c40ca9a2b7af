"""Building SVG and HTML so that text is always escaped unless it was built here."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from html import escape
from textwrap import wrap
from typing import NamedTuple

from .polite import politely

FONT = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"
INK, PAPER = "#1f2a24", "#ffffff"


class Control(NamedTuple):
    """An element that a person can tap, as `tag` records it."""

    action: str
    value: str | None  # None if the browser supplies it
    meant_for: str  # its stamp, if it has one
    part: str | None = None  # the path of the nearest part around it


class Markup(str):
    """Text that is already safe to put in a page, with a record of the controls in it."""

    controls: tuple[Control, ...] = ()


ANY_VALUE = Markup("*")  # for a control whose value the browser supplies: a file's name, or a spot


def joined(*parts: object) -> Markup:
    """Parts may be text, markup or lists of them. None and False are left out."""
    return _recorded(*_gathered(parts))


def _gathered(parts: Iterable[object]) -> tuple[str, list[Control]]:
    html: list[str] = []
    controls: list[Control] = []
    for part in parts:
        if not isinstance(part, str) and isinstance(part, Iterable):
            part = joined(*part)
        if isinstance(part, Markup):
            html.append(part)
            controls += part.controls
        elif part is not None and part is not False:
            html.append(escape(str(part), quote=False))
    return "".join(html), controls


def _recorded(html: str, controls: list[Control]) -> Markup:
    markup = Markup(html)
    if controls:
        markup.controls = tuple(controls)
    return markup


def tag(element: str, /, *children: object, **attributes: object) -> Markup:
    """An element. In attribute names `_` becomes `-`, and a trailing one is dropped.

    With `data_do` it is a control. With `data_part` it takes the controls in it for that part.
    """
    given = {name: v for name, v in attributes.items() if v is not None and v is not False}
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{escape(_value(value))}"'
        for name, value in given.items()
    )
    inside, controls = _gathered(children)
    if "data_do" in given and "disabled" not in given:
        controls.append(_control(given))
    if "data_part" in given:
        path = _value(given["data_part"])
        controls = [each._replace(part=path) if each.part is None else each for each in controls]
    closing = "" if element in ("input", "br", "img") else f"{inside}</{element}>"
    return _recorded(f"<{element}{written}>{closing}", controls)


def _control(attributes: Mapping[str, object]) -> Control:
    value = attributes.get("data_value", "")
    return Control(
        action=_value(attributes["data_do"]),
        value=None if value is ANY_VALUE else _value(value),
        meant_for=_value(attributes.get("data_for", "")),
    )


def _value(value: object) -> str:
    if isinstance(value, float):
        return f"{round(value, 2):g}"
    return "true" if value is True else str(value)


def at(x: float, y: float, *children: object, scale: float = 1, turn: float = 0) -> Markup:
    """The children moved, then turned and scaled."""
    transform = f"translate({x:.1f} {y:.1f})"
    transform += f" rotate({turn:.0f})" if turn else ""
    transform += f" scale({scale:.3g})" if scale != 1 else ""
    return tag("g", *children, transform=transform)


def text(
    x: float, y: float, words: object, size: float = 13, anchor: str = "start", **style: object
) -> Markup:
    aligned = None if anchor == "start" else anchor
    return tag("text", words, x=x, y=y, font_size=size, text_anchor=aligned, **style)


def box(x: float, y: float, width: float, height: float, rx: float = 0, **style: object) -> Markup:
    return tag("rect", x=x, y=y, width=width, height=height, rx=rx or None, **style)


def paragraph(
    x: float, y: float, words: str, width: float, size: float = 15
) -> tuple[Markup, float]:
    """Wrapped text, and the height at which the next line would go."""
    lines, step = wrap(words, int(width / (size * 0.54))), size * 1.4
    drawn = joined(text(x, y + n * step, line, size) for n, line in enumerate(lines))
    return drawn, y + len(lines) * step


def shortened(words: str, letters: int) -> str:
    """The end is kept, since that is where two Christophers differ."""
    return (
        words if len(words) <= letters else f"{words[: letters - 3].rstrip()}…{words[-2:].lstrip()}"
    )


def text_width(words: str, size: float) -> float:
    """A generous guess, for bold letters: the reader's font is not known here."""
    ems = (
        0.45
        if letter in " ',.:Iijlft"
        else 1.1
        if letter in "MWmw@%" or letter >= "\u2000"
        else 0.8
        if letter.isupper()
        else 0.7
        for letter in words
    )
    return size * sum(ems)


@lru_cache(1024)
def fitted_text(
    x: float, y: float, words: str, size: float, room: float, **style: object
) -> Markup:
    """Text that keeps within its room in any font: squeezed a little, and past that shortened."""
    shorter = (shortened(words, letters) for letters in range(len(words), 3, -1))
    shown = next((s for s in shorter if text_width(s, size) <= 1.25 * room), shortened(words, 4))
    if text_width(shown, size) > room:
        style |= {"textLength": room, "lengthAdjust": "spacingAndGlyphs"}
    return text(x, y, shown, size, "start", **style)


class Drawing:
    """An SVG picture with a description for screen readers. A notebook shows it as it is."""

    def __init__(self, width: float, height: float, description: str, *body: object) -> None:
        self.width, self.height, self.description = round(width), round(height), description
        self.body = joined(*body)

    def svg(self, class_: str | None = None, *, on_paper: bool = False) -> Markup:
        """In a panel the text takes the theme's colour; alone it needs paper of its own."""
        return tag(
            "svg",
            on_paper and box(0, 0, self.width, self.height, 8, fill=PAPER),
            self.body,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {self.width} {self.height}",
            width=self.width,
            height=self.height,
            font_family=FONT,
            fill="currentColor",
            color=INK if on_paper else None,
            role="img" if self.description else None,
            aria_label=self.description or None,
            aria_hidden=not self.description,
            style="max-width:100%;height:auto" if on_paper else None,
            class_=class_,
        )

    def _repr_svg_(self) -> str:
        return politely(str(self.svg(on_paper=True)))

    def __repr__(self) -> str:
        return self.description


def stacked(*drawings: Drawing, gap: float = 8) -> Drawing:
    """One above another, centred."""
    width, y, parts = max(drawing.width for drawing in drawings), 0.0, []
    for drawing in drawings:
        parts.append(at((width - drawing.width) / 2, y, drawing.body))
        y += drawing.height + gap
    description = " ".join(filter(None, (drawing.description for drawing in drawings)))
    return Drawing(width, y - gap, description, parts)


def beside(*drawings: Drawing, gap: float = 12) -> Drawing:
    """From left to right, level at the top."""
    x, parts = gap / 2, []
    for drawing in drawings:
        parts.append(at(x, 0, drawing.body))
        x += drawing.width + gap
    description = " ".join(drawing.description for drawing in drawings)
    return Drawing(x - gap / 2, max(drawing.height for drawing in drawings), description, parts)


def note(words: str, width: float, size: float = 15) -> Drawing:
    drawn, bottom = paragraph(12, size + 8, words, width - 24, size)
    return Drawing(width, bottom - size + 4, words, drawn)


def classes(always: str, **when: object) -> str:
    """CSS classes: `classes("oh-card", oh_dim=True)` is "oh-card oh-dim"."""
    return " ".join([always, *(name.replace("_", "-") for name, on in when.items() if on)])
