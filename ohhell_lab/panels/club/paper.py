"""The pad on show, with its pens, doodles and exports. The table ends with it too."""

from collections.abc import Callable
from random import uniform

from ...club.night import DOODLES, LOOKS, PENS
from ...club.pad import ScorePad
from ...draw import pad as drawn
from ...draw.charts import night_chart
from ...draw.doodles import INKS
from ...draw.markup import ANY_VALUE, Markup, joined, tag
from ...rules.errors import OhHellError
from ...rules.reading.arguments import one_of
from ..controls import button, fitted, group, pressed, toggle
from ..part import Handout, Part

LATEST_ROUNDS = 40  # a marathon's other rounds are left off the screen, to keep a tap quick


class PadSheet(Part):
    def __init__(self, pad: Callable[[], ScorePad], read_only: bool = False) -> None:
        super().__init__()
        self._pad = pad
        self._may_write = not read_only
        self._doodle = ""
        self._charted = False

    @property
    def pad(self) -> ScorePad:
        return self._pad()

    def render(self) -> Markup:
        night = self.pad.night
        layout = drawn.layout_for(night, self.narrow)
        sheet = drawn.pad(night, layout, drawn.shown_rounds(night, layout, LATEST_ROUNDS))
        drawing = self._doodle and night.over
        spot = {"data_do": "doodle", "data_value": ANY_VALUE, "data_spot": True} if drawing else {}
        return joined(
            night.over and self._may_write and self._doodle_tools(),
            group(fitted(sheet, self.narrow), kind="oh-pad", data_key="pad", **spot),
            self._pad_tools(),
            self._charted and fitted(night_chart(night, layout.width), self.narrow),
            self.alert(),
        )

    def _doodle_tools(self) -> Markup:
        return group(
            toggle("Doodle", "tool", {kind: kind.title() for kind in DOODLES}, self._doodle),
            bool(self._doodle)
            and (
                tag("span", "Click the pad, or"),
                button("put one anywhere", "doodle", data_again=True),
            ),
            bool(self.pad.night.doodles) and button("Rub them out", "rub_out"),
        )

    def _pad_tools(self) -> Markup:
        night = self.pad.night
        pens = {
            pen: joined(tag("i", class_="oh-nib", style=f"background:{INKS[pen]}"), pen)
            for pen in PENS
        }
        style = (
            toggle("Paper", "look", {look: look for look in LOOKS}, night.look),
            night.look == "legal" and toggle("Pen", "pen", pens, night.pen),
        )
        return group(
            self._may_write and style,
            button(
                "Chart",
                "chart",
                "" if self._charted else "yes",
                data_key="chart",
                aria_pressed=pressed(self._charted),
            ),
            button("Print", "print_pad"),
            button("Download SVG", "export", "svg"),
            button("Download CSV", "export", "csv"),
        )

    def on_chart(self, wanted: str) -> None:
        self._charted = bool(wanted)

    def on_tool(self, kind: str) -> None:
        self._doodle = "" if kind == self._doodle else one_of(kind, "A doodle", DOODLES)

    def on_doodle(self, spot: str) -> None:
        if not self._doodle:
            raise OhHellError("Choose a plane or a tank first.")
        x, y = map(float, spot.split()) if spot else (uniform(0.2, 0.9), uniform(0.1, 0.95))
        self.pad.doodle(self._doodle, x, y)

    def on_rub_out(self, _: str) -> None:
        self.pad.rub_out_doodles()

    def on_pen(self, pen: str) -> None:
        self.pad.style(pen=pen)

    def on_look(self, look: str) -> None:
        self.pad.style(look=look)

    def on_print_pad(self, _: str) -> Handout:
        return Handout(drawn.printed(self.pad.night).file())

    def on_export(self, kind: str) -> Handout:
        name = self.pad.file.stem if self.pad.file else self.pad.date or "score-pad"
        if kind == "csv":
            return Handout(self.pad.to_csv(), f"{name}.csv")
        return Handout(self.pad.to_svg(), f"{name}.svg")
