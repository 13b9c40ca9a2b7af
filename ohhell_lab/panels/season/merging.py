"""For the host: counting two spellings as one member, and parting them again."""

from ...club.report import Report
from ...club.spellings import Spellings
from ...draw.markup import Markup, joined, tag
from ...rules.errors import OhHellError
from ...rules.reading.names import name_key
from ..controls import button, group, select
from ..part import Part
from .watching import WatchedSeason


class Merging(Part):
    def __init__(self, season: WatchedSeason) -> None:
        super().__init__()
        self._season = season
        self._remark = ""
        self.form |= {"spelling": "", "member": ""}

    @property
    def _report(self) -> Report:
        assert self._season.report  # or this part would not be on show
        return self._season.report

    def render(self) -> Markup:
        form, report = self.form, self._report
        names = {"": "Choose…"} | {name: name for name in sorted(report.members, key=name_key)}
        form |= {field: "" for field, chosen in form.items() if chosen not in names}
        merged = (
            group(
                tag("span", f"{spelling} counts as {member}."),
                button("Separate", "separate", spelling, aria_label=f"Separate {spelling}"),
                data_key=spelling,
            )
            for spelling, member in report.merged.items()
        )
        return joined(
            tag("p", "Is one member here twice? Merging changes no sheet, and can be undone."),
            group(
                select(form, "spelling", "This spelling", names),
                select(form, "member", "counts as", names),
                button("Merge them", "merge", kind="oh-main"),
                kind="oh-grid",
            ),
            self.outcome(self._remark),
            merged,
        )

    def on_merge(self, _: str) -> None:
        spelling, member = self.form["spelling"], self.form["member"]
        if not spelling or not member or spelling == member:
            raise OhHellError("Choose two different names.")
        if night := self._report.played_together(spelling, member):
            raise OhHellError(
                f"{spelling} and {member} played each other ({night.name}), so they are two people."
            )
        Spellings(self._season.folder).merge(spelling, member)
        self._remark = f"{spelling}’s nights now count for {member}."
        self.form |= {"spelling": "", "member": ""}

    def on_separate(self, spelling: str) -> None:
        Spellings(self._season.folder).separate(spelling)
        self._remark = f"{spelling} has a line of their own again."
