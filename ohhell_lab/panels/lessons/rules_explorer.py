"""The classic table beside one with a single rule changed."""

from functools import cache, partial

from ...course.claims import DEALS
from ...course.evidence import Measure
from ...course.variants import CHANGES, Comparison
from ...draw.evidence import measure_chart
from ...draw.markup import Drawing, Markup, beside, joined, note, stacked, tag
from ...rules.showing.words import count
from ..controls import group, select, slider
from ..part import Job, Panel

_measured_once = cache(Comparison.measures)  # a server opens this panel for each learner


class RulesExplorer(Panel):
    title = "Change one rule"

    def __init__(self) -> None:
        super().__init__()
        self.form |= {"change": "No trump", "cards": "7", "play": "club"}
        self.measured = self.asked
        self._found = {self.measured: _measured_once(self.measured)}

    @property
    def asked(self) -> Comparison:
        return Comparison(self.form["change"], int(self.form["cards"]), self.form["play"])

    def job(self) -> Job | None:
        asked = self.asked
        return None if asked in self._found else Job(asked.measures, partial(self._dealt, asked))

    def _dealt(self, asked: Comparison, measures: list[Measure]) -> None:
        self._found[asked] = measures

    def render(self) -> Markup:
        self.measured = self.asked if self.asked in self._found else self.measured
        charts = (measure_chart(measure).svg() for measure in self._found[self.measured])
        return joined(
            group(
                select(self.form, "change", "Change", {name: name for name in CHANGES}),
                slider(self.form, "cards", "Hand size", 1, 10),
                select(self.form, "play", "Everybody is", {name: name for name in DEALS}),
                kind="oh-grid oh-thirds",
            ),
            self.alert(),
            group(charts, kind="oh-columns"),
            tag("p", self._method(), self.job() and " Dealing…", class_="oh-small"),
        )

    def _method(self) -> str:
        shown = self.measured
        alike = " Club bids alike under every scoring; strong adapts."
        habit = alike if "scoring" in shown.change else ""
        return (
            f"{DEALS[shown.play]:,} deals of {count(shown.cards, 'card')} at each "
            "table, all played "
            f"by {shown.play} bots, with nobody leading the game. ± is a 95% interval.{habit}"
        )

    def announcement(self) -> str:
        return measure_chart(self._found[self.measured][0]).description

    def picture(self) -> Drawing:
        charts = list(map(measure_chart, self._found[self.measured]))
        return stacked(beside(*charts[:2]), beside(*charts[2:]), note(self._method(), 780, 13))


def rules_explorer() -> RulesExplorer:
    """Change one house rule, and see what happens to the bids and the points."""
    return RulesExplorer()
