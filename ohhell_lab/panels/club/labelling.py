"""Changing a night's title and date."""

from collections.abc import Callable

from ...club.pad import ScorePad
from ...draw.markup import Markup
from ...rules.errors import OhHellError
from ..controls import button, datebox, group, submitting, textbox
from ..part import Part


class Labelling(Part):
    def __init__(self, pad: Callable[[], ScorePad], done: Callable[[str], None]) -> None:
        super().__init__()
        self._pad, self._done = pad, done
        night = pad().night
        self.form |= {"night_title": night.title, "night_date": str(night.date or "")}

    def render(self) -> Markup:
        return submitting(
            "label",
            group(
                textbox(self.form, "night_title", "Title", "Friday at Bo’s"),
                datebox(self.form, "night_date", "Date"),
                kind="oh-grid",
            ),
            group(button("Save the title and date", "label", kind="oh-main")),
            self.alert(),
        )

    def on_label(self, _: str) -> None:
        pad, date = self._pad(), self.form["night_date"].strip()
        if pad.date and not date:
            raise OhHellError("Give the whole date: its day, month and year.")
        pad.label(title=self.form["night_title"].strip(), date=date or None)
        self._done(f"This night is now {pad.night.name or 'untitled'}.")
