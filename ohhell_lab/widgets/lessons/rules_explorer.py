"""The classic table beside one with a single rule changed."""

from ...course.claims import DEALS
from ...course.evidence import Measure
from ...course.variants import CHANGES, Comparison
from ...draw.evidence import measure_chart
from ...draw.markup import Drawing, Markup, beside, joined, note, stacked, tag
from ...rules.errors import count
from ..controls import group, select, slider
from ..panel import Panel


class RulesExplorer(Panel):
    title = "Change one rule"

    def __init__(self) -> None:
        super().__init__()
        self.form = {"change": "No trump", "cards": "7", "play": "club"}
        self._found: dict[Comparison, list[Measure]] = {}
        self._stalled = False
        self.do("tick")

    @property
    def asked(self) -> Comparison:
        return Comparison(self.form["change"], int(self.form["cards"]), self.form["play"])

    def on_edit(self, field: str) -> None:
        self._stalled = False

    def pause(self) -> int | None:
        return None if self._stalled or self.asked in self._found else 20

    def on_tick(self, _: str) -> None:
        self._stalled = True
        self._found[self.asked] = self.asked.measures()
        self.shown, self._stalled = self.asked, False

    def render(self) -> Markup:
        self.shown = self.asked if self.asked in self._found else self.shown
        charts = (measure_chart(measure).svg() for measure in self._found[self.shown])
        return joined(
            group(
                select(self.form, "change", "Change", {name: name for name in CHANGES}),
                slider(self.form, "cards", "Hand size", 1, 10),
                select(self.form, "play", "Everybody is", {name: name for name in DEALS}),
                kind="oh-grid oh-thirds",
            ),
            self.alert(),
            group(charts, kind="oh-columns"),
            tag("p", self._method(), " Dealing…" * bool(self.pause()), class_="oh-small"),
        )

    def _method(self) -> str:
        shown = self.shown
        habit = " Club bids alike under every scoring; strong adapts." * ("scoring" in shown.change)
        return (
            f"{DEALS[shown.play]:,} deals of {count(shown.cards, 'card')} at each "
            "table, all played "
            f"by {shown.play} bots, with nobody leading the game. ± is a 95% interval.{habit}"
        )

    def announcement(self) -> str:
        return measure_chart(self._found[self.shown][0]).description

    def picture(self) -> Drawing:
        charts = list(map(measure_chart, self._found[self.shown]))
        return stacked(beside(*charts[:2]), beside(*charts[2:]), note(self._method(), 780, 13))


def rules_explorer() -> RulesExplorer:
    """Change one house rule, and see what happens to the bids and the points."""
    return RulesExplorer()
