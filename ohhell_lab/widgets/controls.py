"""Buttons and fields, as HTML that the panel's front end understands."""

from collections.abc import Iterable, Mapping

from ..draw import cards
from ..draw.markup import Drawing, Markup, joined, tag
from ..rules.cards import Card
from ..rules.errors import OhHellError
from ..rules.view import View

Form = Mapping[str, str]


def button(
    label: object, action: str, value: object = "", kind: str = "", **more: object
) -> Markup:
    attributes = {"data_key": f"{action} {value}", "class_": f"oh-button {kind}".strip()} | more
    return tag("button", label, type="button", data_do=action, data_value=value, **attributes)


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
    chooser = tag("input", type="file", accept=",".join(suffixes), data_upload=action)
    return tag("label", label, chooser, class_="oh-button oh-main oh-upload")


def card_button(card: Card, action: str, value: object, **more: object) -> Markup:
    attributes = {"class_": "oh-card", "aria_label": card.name} | more
    return button(cards.single(card).svg(), action, value, "", **attributes)


def move_buttons(view: View, action: str) -> Markup:
    """The hand and any bids. Forbidden ones can be clicked, to hear the rule."""
    legal = view.legal_moves()
    held = (
        card_button(
            card,
            action,
            card,
            class_="oh-card" + " oh-dim" * (not view.bidding and card not in legal),
            aria_disabled=card not in legal,
        )
        for card in view.hand
    )
    bids = (
        button(
            bid, action, bid, "oh-bid" + " oh-barred" * (bid not in legal), aria_label=f"Bid {bid}"
        )
        for bid in range(view.cards + 1)
    )
    return joined(
        group(held, kind="oh-hand", style=f"--cards:{len(view.hand)}") if view.hand else None,
        view.bidding and group(bids, kind="oh-line oh-centre"),
    )


def feedback(words: str) -> Markup:
    """Coloured by the tick or cross that it begins with."""
    kind = {"✓": "oh-right", "✗": "oh-wrong"}.get(words[:1], "oh-remark")
    return tag("p", words, class_=kind, hidden=not words)


def labelled(label: str, control: Markup, *after: object, kind: str = "") -> Markup:
    return tag("label", tag("span", label), control, *after, class_=f"oh-field {kind}".strip())


def menu(form: Form, name: str, options: Mapping[str, str], **more: object) -> Markup:
    """`options` maps each value to the words shown for it."""
    listed = (tag("option", words, value=value) for value, words in options.items())
    return tag("select", listed, name=name, data_value=form[name], data_key=name, **more)


def select(form: Form, name: str, label: str, options: Mapping[str, str], kind: str = "") -> Markup:
    return labelled(label, menu(form, name, options, aria_label=label), kind=kind)


def numbers(values: Iterable[int]) -> dict[str, str]:
    return {str(value): str(value) for value in values}


def entry(form: Form, name: str, **more: object) -> Markup:
    plain = {"type": "text", "autocomplete": "off", "spellcheck": "false"} | more
    return tag("input", name=name, data_value=form[name], data_key=name, **plain)


def textbox(form: Form, name: str, label: str, example: str = "", kind: str = "") -> Markup:
    return labelled(label, entry(form, name, placeholder=example or None), kind=kind)


def textarea(form: Form, name: str, label: str, example: str) -> Markup:
    more = {"rows": 5, "placeholder": example, "spellcheck": "false"}
    return labelled(label, tag("textarea", name=name, data_value=form[name], data_key=name, **more))


def slider(form: Form, name: str, label: str, low: int, high: int) -> Markup:
    control = entry(form, name, type="range", min=low, max=high, aria_label=label)
    return labelled(f"{label}: {form[name]}", control, kind="oh-slider")


def group(*children: object, kind: str = "oh-line", **more: object) -> Markup:
    return tag("div", *children, class_=kind, **more)


def responsive(wide: Drawing, narrow: Drawing) -> Markup:
    """Both drawings; the front end keeps the one that fits."""
    return joined(wide.svg("oh-wide"), narrow.svg("oh-narrow"))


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
