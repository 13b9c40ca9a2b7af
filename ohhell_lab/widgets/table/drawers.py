"""The toolbar, and the drawers that open under it."""

from collections.abc import Mapping
from pathlib import Path

from ...bots.bot import LEVELS, Bot
from ...draw.markup import Markup, joined, tag
from .. import rules_form
from ..controls import Form, button, entry, group, menu, pressed, select, textbox, toggle
from .sitting import PERSON, Sitting

PEAKS = (3, 5, 7, 10, 13)
SPEEDS = {"slow": 1500, "steady": 750, "quick": 300, "instant": 0}  # milliseconds a move
DRAWERS = {"rules": "House rules", "scores": "Scores", "files": "Save or resume"}


def toolbar(sitting: Sitting, form: Form, drawer: str, has_files: bool) -> Markup:
    peaks = {str(peak): peak for peak in PEAKS}
    return group(
        toggle("Peak", "peak", peaks, str(sitting.game.rules.peak)),
        button("New game", "new"),
        button("Undo", "undo", aria_disabled=not sitting.can_undo),
        (
            button(label, "drawer", name, aria_expanded=pressed(name == drawer))
            for name, label in DRAWERS.items()
            if has_files or name != "files"
        ),
        select(form, "speed", "Bots", {speed: speed for speed in SPEEDS}, "oh-inline"),
        kind="oh-line oh-toolbar",
    )


def confirmation(has_files: bool) -> Markup:
    return joined(
        tag("p", tag("b", "This starts a new game, and yours is not finished.")),
        group(
            button("Keep playing", "keep", kind="oh-main", data_focus=True),
            has_files and button("Save it, then start", "switch", "save"),
            button("Throw it away and start", "switch", "discard"),
        ),
    )


def house_rules(form: Form, own_bots: Mapping[str, Bot]) -> Markup:
    kinds = {PERSON: "a person"} | {name: f"{name} bot" for name in LEVELS}
    kinds |= {key: bot.name for key, bot in own_bots.items()}
    seats = (
        group(
            entry(form, f"name{seat}", aria_label=f"Name in seat {seat}"),
            menu(form, f"who{seat}", kinds, aria_label=f"Who sits in seat {seat}"),
            kind="oh-pair",
        )
        for seat in range(int(form["players"]))
    )
    styles = (tag("li", tag("b", name), f" {level.style}.") for name, level in LEVELS.items())
    return joined(
        rules_form.presets(),
        group(rules_form.game_fields(form), rules_form.round_fields(form), kind="oh-grid"),
        tag("p", tag("b", "Seats, clockwise."), " People share this screen, and take turns."),
        group(seats, kind="oh-grid oh-seats"),
        tag("ul", styles, class_="oh-small"),
        group(button("Start a game with these rules", "apply", kind="oh-main")),
    )


def files(form: Form, saved: list[Path]) -> Markup:
    resume = (button(f"Resume {path.stem}", "resume", path.name) for path in saved)
    return joined(
        group(textbox(form, "file", "Save this game as"), button("Save", "save", kind="oh-main")),
        group(resume) if saved else tag("p", "No saved games yet.", class_="oh-small"),
    )
