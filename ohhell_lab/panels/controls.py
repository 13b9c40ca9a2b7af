"""Buttons and fields, as HTML that the panel's front end understands."""

from collections.abc import Collection, Iterable, Mapping
from zlib import crc32

from ..draw.long_table import FEWEST_PLAYERS, long_table
from ..draw.markup import ANY_VALUE, Drawing, Markup, tag
from ..draw.table import Scene, table
from ..rules.errors import OhHellError

MOST_TYPED = 2_000  # characters in a one-line field


class Form(dict[str, str]):
    """The text in each field of one part, by name."""

    def __init__(self) -> None:
        super().__init__()
        self.offered: dict[str, Collection[str] | None] = {}  # the fields on show: any choices

    def accepts(self, name: str, text: str) -> bool:
        """Could a person have put this text in that field?"""
        choices = self.offered.get(name, ())
        return choices is None or text in choices


def stamp(*situation: object) -> str:
    """For `meant_for`. It is the same after a restart of the server."""
    return f"{crc32(repr(situation).encode(errors='replace')):x}"


def button(
    label: object,
    action: str,
    value: object = "",
    kind: str = "",
    meant_for: str | None = None,
    **more: object,
) -> Markup:
    """A tap does nothing if, when it arrives, the button is meant for something else."""
    attributes = {"data_key": f"{action} {value}", "class_": f"oh-button {kind}".strip()} | more
    doing = {"data_do": action, "data_value": value, "data_for": meant_for}
    return tag("button", label, type="button", **doing, **attributes)


def submitting(action: str, *children: object, kind: str = "oh-stack") -> Markup:
    """Fields in which Enter presses the button for that action."""
    return group(*children, kind=kind, data_enter=action)


def pressed(state: bool) -> str:
    return "true" if state else "false"


def toggle(label: str, action: str, options: Mapping[str, object], chosen: str) -> Markup:
    """A row of buttons of which one is down."""
    buttons = (
        button(words, action, value, aria_pressed=pressed(value == chosen))
        for value, words in options.items()
    )
    return group(tag("span", label), buttons, kind="oh-toggle", role="group", aria_label=label)


def upload(label: str, action: str, suffixes: Iterable[str]) -> Markup:
    accepted = ",".join(suffixes)
    chooser = tag("input", type="file", accept=accepted, data_do=action, data_value=ANY_VALUE)
    return tag("label", label, chooser, class_="oh-button oh-main oh-upload")


def feedback(words: str) -> Markup:
    """Coloured by the tick or cross that it begins with."""
    kind = {"✓": "oh-right", "✗": "oh-wrong"}.get(words[:1], "oh-remark")
    return tag("p", words, class_=kind, hidden=not words)


def way_back(label: str) -> Markup:
    """The button that heads a view which has replaced another, and brings its top into sight."""
    return button(label, "leave", data_outcome=True)


def remark(words: str) -> Markup:
    return tag("p", words, class_="oh-remark", hidden=not words)


def listed_remarks(remarks: Collection[str]) -> Markup:
    return tag("ul", (tag("li", words) for words in remarks), class_="oh-small", hidden=not remarks)


def labelled(label: str, control: Markup, *after: object, kind: str = "") -> Markup:
    return tag("label", tag("span", label), control, *after, class_=f"oh-field {kind}".strip())


def menu(form: Form, name: str, options: Mapping[str, str], **more: object) -> Markup:
    """`options` maps each value to the words shown for it."""
    form.offered[name] = options
    listed = (tag("option", words, value=value) for value, words in options.items())
    return tag("select", listed, name=name, data_value=form[name], data_key=name, **more)


def select(form: Form, name: str, label: str, options: Mapping[str, str], kind: str = "") -> Markup:
    return labelled(label, menu(form, name, options, aria_label=label), kind=kind)


def numbers(values: Iterable[int]) -> dict[str, str]:
    return {str(value): str(value) for value in values}


def entry(form: Form, name: str, **more: object) -> Markup:
    form.offered[name] = None
    plain = {"type": "text", "autocomplete": "off", "spellcheck": "false", "maxlength": MOST_TYPED}
    return tag("input", name=name, data_value=form[name], data_key=name, **plain | more)


def textbox(form: Form, name: str, label: str, example: str = "", kind: str = "") -> Markup:
    return labelled(label, entry(form, name, placeholder=example or None), kind=kind)


def datebox(form: Form, name: str, label: str) -> Markup:
    """Its text is like 2026-03-14, however the browser shows it."""
    return labelled(label, entry(form, name, type="date", maxlength=None, max="9999-12-31"))


def textarea(form: Form, name: str, label: str, example: str, rows: int = 5) -> Markup:
    form.offered[name] = None
    more = {
        "rows": rows,
        "placeholder": example,
        "spellcheck": "false",
        "maxlength": 10 * MOST_TYPED,
    }
    return labelled(label, tag("textarea", name=name, data_value=form[name], data_key=name, **more))


def slider(form: Form, name: str, label: str, low: int, high: int) -> Markup:
    form.offered[name] = numbers(range(low, high + 1))
    sliding = {"type": "range", "min": low, "max": high, "aria_label": label}
    control = tag("input", name=name, data_value=form[name], data_key=name, **sliding)
    return labelled(f"{label}: {form[name]}", control, kind="oh-slider")


def group(*children: object, kind: str = "oh-line", **more: object) -> Markup:
    return tag("div", *children, class_=kind, **more)


def fitted(drawing: Drawing, narrow: bool) -> Markup:
    """A drawing that was laid out for a narrow screen or a wide one."""
    return drawing.svg("oh-narrow" if narrow else "oh-wide")


def felt(scene: Scene, narrow: bool, cramped: bool = False) -> Markup:
    """The round table, unless its words would be too small to read."""
    if cramped or (narrow and scene.board.rules.players >= FEWEST_PLAYERS):
        return group(fitted(long_table(scene), narrow=True), kind="oh-felt")
    return group(fitted(table(scene, narrow), narrow), kind="oh-felt")


def whole_numbers(typed: str, what: str) -> list[int]:
    """Numbers typed with spaces or commas between them."""
    pieces = typed.replace(",", " ").split()
    for piece in pieces:
        if not piece.removeprefix("-").isdecimal() or len(piece) > 9:
            raise OhHellError(f"{what}: {piece!r:.30} is not a whole number. Type digits, like 3.")
    return [int(piece) for piece in pieces]


def whole_number(typed: str, what: str) -> int:
    found = whole_numbers(typed, what)
    if len(found) != 1:
        raise OhHellError(f"{what}: type one whole number, like 3.")
    return found[0]
