"""The pad on show, with its pens, doodles, exports and showdown. The table ends with it too."""

from random import uniform

from ...club.night import DOODLES, LOOKS, PENS
from ...club.pad import ScorePad
from ...draw import pad as drawn
from ...draw.doodles import INKS
from ...draw.markup import Markup, joined, tag
from ...rules.errors import OhHellError, one_of
from ..controls import button, group, responsive, textbox, toggle
from ..panel import Panel
from .showdown import dealt_out

LATEST_ROUNDS = 40  # a marathon's other rounds are left off the screen, to keep a tap quick


class PadOnShow(Panel):
    _doodle = ""
    _typing_hands = False

    @property
    def pad(self) -> ScorePad:
        raise NotImplementedError

    def pad_sheet(self) -> Markup:
        night = self.pad.night
        wide, narrow = (
            drawn.pad(night, layout, drawn.shown_rounds(night, layout, LATEST_ROUNDS))
            for layout in (drawn.WIDE, drawn.NARROW)
        )
        drawing = self._doodle and night.over
        spot = {"data_do": "doodle", "data_spot": True, "data_value": ""} if drawing else {}
        return joined(
            night.over and self._doodle_tools(),
            group(responsive(wide, narrow), kind="oh-pad", data_key="pad", **spot),
            self._pad_tools(),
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
        return group(
            toggle("Paper", "look", {look: look for look in LOOKS}, night.look),
            night.look == "legal" and toggle("Pen", "pen", pens, night.pen),
            button("Print", "print_pad"),
            button("Download SVG", "export", "svg"),
            button("Download CSV", "export", "csv"),
        )

    def showdown_section(self, real_cards: bool = False) -> Markup:
        night = self.pad.night
        deal = "Deal it again" if night.showdown else "Deal the showdown"
        offer = "Everyone puts in a make-believe dollar, and gets seven cards face up."
        typed = (
            tag("p", "Type the winner’s cards, or everybody’s to have them judged."),
            group(
                (
                    textbox(self.form, f"hand{n}", name, "AS KH 10D 7C 7S")
                    for n, name in enumerate(night.seated)
                ),
                kind="oh-grid",
            ),
            group(button("Judge these hands", "show_down", "typed", "oh-main")),
        ) if self._typing_hands else None  # fmt: skip
        return group(
            tag("h3", "The poker showdown"),
            dealt_out(night.showdown) if night.showdown else tag("p", offer),
            group(
                button(deal, "show_down", kind="" if night.showdown else "oh-main"),
                real_cards and button("We dealt real cards", "type_hands"),
            ),
            typed,
            kind="oh-drawer",
        )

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

    def on_print_pad(self, _: str) -> None:
        self.print(drawn.printed(self.pad.night).file())

    def on_export(self, kind: str) -> None:
        name = self.pad.file.stem if self.pad.file else "score-pad"
        if kind == "csv":
            self.download(f"{name}.csv", self.pad.to_csv())
        else:
            self.download(f"{name}.svg", self.pad.to_svg())

    def on_type_hands(self, _: str) -> None:
        self._typing_hands = not self._typing_hands
        self.form |= {f"hand{n}": "" for n in range(len(self.pad.names))}

    def on_show_down(self, how: str) -> None:
        seated = enumerate(self.pad.night.seated)
        typed = {name: self.form[f"hand{n}"].strip() for n, name in seated} if how else None
        self.pad.show_down(typed)
        self._typing_hands = False
