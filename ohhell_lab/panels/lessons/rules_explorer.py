"""Two tables side by side, which differ in a single rule."""

from functools import cache, partial

from ...course.claims import DEALS
from ...course.evidence import Measure
from ...course.variants import CHANGES, Comparison
from ...draw.evidence import measure_chart
from ...draw.markup import Drawing, Markup, beside, joined, note, stacked, tag
from ...draw.rule_sentences import scoring_words
from ...rules.reading.arguments import one_of, plain, whole
from ...rules.showing.words import count
from ..controls import group, remark, select, slider
from ..part import Job, Panel

MOST_CARDS = 10
_measured_once = cache(Comparison.measures)  # a server opens this panel for each learner


class RulesExplorer(Panel):
    """Menus that choose a comparison, and a chart for each of its measures."""

    title = "Change one rule"

    def __init__(self, first: Comparison) -> None:
        super().__init__()
        self.form |= {"change": first.change, "cards": str(first.cards), "play": first.play}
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
                slider(self.form, "cards", "Hand size", 1, MOST_CARDS),
                select(self.form, "play", "Everybody is", {name: name for name in DEALS}),
                kind="oh-grid oh-thirds",
            ),
            self.alert(),
            remark(_about(self.measured)),
            group(charts, kind="oh-columns"),
            tag("p", _method(self.measured), self.job() and " Dealing…", class_="oh-small"),
        )

    def announcement(self) -> str:
        return measure_chart(self._found[self.measured][0]).description

    def picture(self) -> Drawing:
        charts = list(map(measure_chart, self._found[self.measured]))
        rows = (beside(*charts[n : n + 2]) for n in range(0, len(charts), 2))
        words = f"{_about(self.measured)} {_method(self.measured)}"
        return stacked(*rows, note(words.strip(), 780, 13))


def _about(shown: Comparison) -> str:
    """What a reader must know to compare these two tables, if anything."""
    usual, changed = shown.tables.values()
    if changed.scoring != usual.scoring:
        pays = f"{shown.change} pays {scoring_words(changed.scoring)}."
        blind_to_it = " Club bots ignore the scoring: choose strong to see a table adapt."
        return pays + (blind_to_it if shown.play == "club" else "")
    if usual.decks > 1:
        return f"The bigger table needs {count(usual.decks, 'deck')}, so both have them."
    if changed.sealed:
        return "Sealed bids can have no hook, so neither table has it."
    if changed.blind and not changed.is_blind(shown.cards):
        return "This rule changes nothing unless the hand size is 1."
    return ""


def _method(shown: Comparison) -> str:
    return (
        f"{DEALS[shown.play]:,} deals of {count(shown.cards, 'card')} at each table, all played "
        f"by {shown.play} bots. ± is a 95% interval."
    )


def rules_explorer(
    change: str = "No trump", cards: int = 7, *, play: str = "strong"
) -> RulesExplorer:
    """Change one house rule, and see what happens to the bids and the points."""
    names = {"-".join(name.lower().split()): name for name in CHANGES}
    first = Comparison(
        names[one_of(str(plain(change)).replace("'", "’"), "The change", names)],
        whole(cards, "The hand size", 1, MOST_CARDS),
        one_of(play, "The players", DEALS),
    )
    return RulesExplorer(first)
