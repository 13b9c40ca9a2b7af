"""The bidding atlas: the best bid with every hand at once, and a typical hand for each cell."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from ...bots.bot import BotLike
from ...draw import atlas
from ...draw.markup import Drawing, Markup, joined, note, tag
from ...draw.rule_sentences import round_in_brief
from ...odds.charting import Charting, chart_table
from ...odds.charts import BidChart
from ...odds.seating import PEOPLE
from ...rules.errors import OhHellError
from ...rules.house import CLASSIC, Rules
from ...rules.reading.arguments import yes_or_no
from ...rules.reading.decks import dealable
from ...rules.reading.limits import MAX_CARDS, MAX_PLAYERS
from ...rules.reading.named_rules import as_rules
from ...rules.view import View
from ..controls import button, group, numbers, pressed, remark, select, stamp, way_back
from ..part import Handout, Job, Urgency
from ..printout import Printout
from .explorer import DRAWERS, Explorer
from .hand import HandExplorer

KEPT = 8  # charts, so that a look at another hand size loses no work


class BiddingAtlas(Explorer):
    """The panel that shows a bidding chart, and opens a cell's typical hand in a hand explorer."""

    title = "Bidding atlas"
    about_one_hand = False

    def __init__(self, cards: int, rules: Rules, play: BotLike, seed: int, brief: bool) -> None:
        super().__init__(rules, play, seed)
        self._is_brief = brief
        self.form |= {"cards": str(dealable(cards, rules)), "cell": ""}
        self.situation = 0  # the one on show, where there is room for only one
        self.charting: Charting | str = ""  # or why there is no chart
        self.opened: int | None = None  # the cell whose typical hand is wanted, or on show
        self.explorer: HandExplorer | None = None
        self._typical: object = None  # the explorer's answer, until its position is changed
        self._kept: dict[object, Charting] = {}
        self.on_edit("cards")

    @property
    def cards(self) -> int:
        return int(self.form["cards"])

    @cards.setter
    def cards(self, cards: int) -> None:
        self.form["cards"] = str(dealable(cards, self.rules))
        self.on_edit("cards")

    @property
    def chart(self) -> BidChart | None:
        """As far as it has got, unless the fields do not make a table."""
        return None if isinstance(self.charting, str) else self.charting.chart

    def on_edit(self, field: str) -> None:
        if field == "cell":
            return
        self.on_leave("")
        try:
            rules = self.rules
            table = chart_table(self.cards, rules, self.bot, leading=self.leading(rules))
        except OhHellError as error:
            self.charting = str(error)
            return
        asked = rules, self.cards, self.bot, table.leading
        self.charting = self._kept.pop(asked, None) or Charting(table, self.seed)
        self._kept = dict([*self._kept.items(), (asked, self.charting)][-KEPT:])
        self.situation = min(self.situation, len(self.charting.plan.situations) - 1)

    def on_situation(self, number: str) -> None:
        self.situation = int(number)

    def on_cell(self, number: str) -> None:
        if not (self.chart and number.isdecimal() and int(number) in self.chart.cells):
            raise OhHellError("The chart has no such cell: tap one that shows a bid.")
        self.opened = int(number)

    def on_open(self, _: str) -> None:
        self.on_cell(self.form["cell"])

    def on_leave(self, _: str) -> None:
        self.opened = None
        self.explorer = None

    def _show_typical(self, charting: Charting, cell: int, view: View | None) -> None:
        if (charting, cell) != (self.charting, self.opened):
            return  # they have moved on
        if view is None:
            self.opened = None
            self.problem = "Such a hand is so rare that none turned up: try a cell beside it."
            return
        fields = {"first": "", "second": "", "upcard": "", "bids": ""}
        self.explorer = self.add("hand", HandExplorer(fields, view.rules, self.bot, self.seed))
        self.explorer.take(view)
        self._typical = self.explorer.answers["first"]

    def _printout(self) -> Printout:
        if isinstance(self.charting, str):
            raise OhHellError(self.charting)
        if self.charting.chart is None:
            raise OhHellError("The chart is still being dealt: try again when it shows.")
        return Printout(atlas.chart_page(self.charting.chart, self.rules_name()))

    def save(self, path: str | Path) -> None:
        """Finish the chart, and write its one page as an HTML file."""
        if isinstance(self.charting, Charting):
            self.charting.run()
        self._printout().save(path)

    def on_print(self, _: str) -> Handout:
        return self._printout().on_print("")

    def on_download(self, _: str) -> Handout:
        return self._printout().on_download("")

    def job(self) -> Job | None:
        charting = self.charting
        if isinstance(charting, str) or self.explorer:
            return None
        if charting.chart and self.opened is not None:
            done = partial(self._show_typical, charting, self.opened)
            return Job(charting.chart.typical(self.opened), done, Urgency.FIRST_ANSWER)
        if charting.settled:
            return None
        urgency = Urgency.REFINING if charting.chart else Urgency.FIRST_ANSWER
        return Job(charting.next_step(), charting.add, urgency)

    def render(self) -> Markup:
        if self.explorer and self.chart and self.opened is not None:
            caption = f"{atlas.cell_in_words(self.chart, self.opened)} Here is a typical hand."
            unchanged = self.explorer.answers["first"] is self._typical
            return joined(
                group(way_back("Back to the atlas")),
                remark(caption if unchanged else "You have changed the atlas’s typical hand."),
                self.explorer.shown(),
            )
        form = self.form
        return joined(
            group(
                select(form, "cards", "Cards", numbers(self._hand_sizes())),
                select(form, "players", "Players", numbers(range(2, MAX_PLAYERS + 1))),
                self.opponents_field(),
                self.leading_field(),
                kind="oh-grid oh-thirds",
            ),
            group(
                self.drawer_buttons({"rules": DRAWERS["rules"]}),
                button("Print", "print"),
                button("Download", "download"),
            ),
            self.drawers(),
            self._result(),
        )

    def _hand_sizes(self) -> list[int]:
        """Those that can be dealt, and the one that is chosen."""
        sizes = {self.cards}
        with suppress(OhHellError):  # the first that cannot be dealt ends the list
            rules = self.rules
            sizes.update(dealable(cards, rules) for cards in range(1, MAX_CARDS + 1))
        return sorted(sizes)

    def _result(self) -> Markup:
        if isinstance(self.charting, str):
            return tag("p", self.charting, class_="oh-problem")
        if not (chart := self.chart):
            return tag("p", "Dealing…")
        taps = stamp(chart.rules, chart.cards)
        drawn = atlas.grids(chart, self._only_situation, taps, self.narrow)
        return group(
            tag(
                "p", tag("b", f"{atlas.title_of(chart)}."), " ", self._state(), class_="oh-reading"
            ),
            self._only_situation is not None and self._situation_buttons(chart),
            group((grid.svg() for grid in drawn), kind="oh-atlas"),
            tag("p", atlas.how_to_read(chart, roomy=True), class_="oh-small"),
            self._by_keyboard(chart),
            tag(
                "p", round_in_brief(chart.rules, chart.cards), " ", chart.method, class_="oh-small"
            ),
            kind="oh-stack",
        )

    @property
    def _only_situation(self) -> int | None:
        """The grids for two cards are big, so they always come one situation at a time."""
        return self.situation if self.cards == 2 or (self._is_brief and self.cards > 2) else None

    def _situation_buttons(self, chart: BidChart) -> Markup:
        return group(
            button(words, "situation", n, aria_pressed=pressed(n == self.situation))
            for n, words in enumerate(chart.plan.situations)
        )

    def _by_keyboard(self, chart: BidChart) -> Markup:
        """The same cells as a list, for a keyboard, a screen reader or a wide finger."""
        choices = {
            str(number): "{}: {}. Bid {}".format(*chart.plan.words(number), cell.bid)
            for number, cell in chart.cells.items()
            if self._only_situation in (None, chart.plan.spot_of(number)[0])
        }
        if self.form["cell"] not in choices:
            self.form["cell"] = next(iter(choices), "")
        opening = button("Open a typical hand", "open")
        return group(
            select(self.form, "cell", "Or choose a cell", choices), opening, kind="oh-pick"
        )

    def _state(self) -> str:
        if self.opened is not None:
            return "Finding a typical hand…"
        if isinstance(self.charting, str) or self.charting.settled:
            return "Tap a cell for a typical hand."
        if self.charting.steps_done == 1:
            return "This is a first guess. Dealing…"
        return f"Still dealing: {self.charting.steps_done / self.charting.steps:.0%} done."

    def picture(self) -> Drawing:
        if self.chart:
            return atlas.whole_chart(self.chart, self._only_situation)
        return note(self.announcement(), 720)

    def announcement(self) -> str:
        if self.explorer:
            return self.explorer.announcement()
        if isinstance(self.charting, str):
            return self.charting
        return (
            f"{atlas.title_of(self.chart)}." if self.chart and self.charting.settled else "Dealing…"
        )


def bidding_atlas(
    cards: int = 5,
    *,
    rules: Rules | str = CLASSIC,
    play: BotLike = PEOPLE,
    seed: int = 0,
    brief: bool = False,
) -> BiddingAtlas:
    """The chart of best bids for any hand size and house rules, to explore and to print.

    With `brief`, it shows one grid at a time, starting with the first bidder's.
    """
    return BiddingAtlas(cards, as_rules(rules), play, seed, yes_or_no(brief, "brief"))
