"""The odds explorer: tricks by hand size and trump length, refined while you look."""

from functools import partial
from typing import TYPE_CHECKING

from ...bots.bot import Bot, BotLike
from ...club.export import as_csv
from ...draw.charts import Bar, bar_chart, heat_map
from ...draw.markup import Drawing, Markup, beside, joined, note, stacked, tag
from ...draw.rule_sentences import scoring_words
from ...odds import refining
from ...odds.arguments import with_decks_for
from ...odds.chunks import run_here
from ...odds.intervals import Z95, give_or_take, interval
from ...odds.tricks import OddsCell, Tally, TrickCounts, cells
from ...rules.errors import OhHellError
from ...rules.house import CLASSIC, Rules
from ...rules.reading.arguments import whole
from ...rules.reading.decks import largest_hand
from ...rules.reading.limits import MAX_CARDS, MAX_PLAYERS, hand_size
from ...rules.reading.named_rules import as_rules
from ...rules.showing.words import count
from ...rules.view import View
from ...sim.deals import trump_lengths
from .. import rules_form
from ..controls import button, group, remark, select, slider, whole_number
from ..part import Handout, Job, Urgency
from .explorer import DRAWERS, Explorer, seat_options, table_words

if TYPE_CHECKING:
    import pandas as pd

ROWS = 10  # the map shows this many hand sizes, or up to the chosen one
USUAL_LARGEST = 13  # the slider reaches this hand size, even if that takes more decks


class OddsExplorer(Explorer):
    title = "Odds explorer"
    about_one_hand = False

    def __init__(self, cards: int, trumps: int, rules: Rules, play: BotLike, seed: int) -> None:
        super().__init__(rules, play, seed)
        self.form |= {"cards": str(cards), "trumps": str(trumps), "seat": "any", "shows": "mean"}
        self._tables: dict[tuple[Rules, Bot], TrickCounts] = {}
        self.on_edit("")

    @property
    def cards(self) -> int:
        return whole_number(self.form["cards"], "Hand size")

    @cards.setter
    def cards(self, cards: int) -> None:
        self.form["cards"] = str(hand_size(cards))
        self.on_edit("cards")

    @property
    def trumps(self) -> int:
        return whole_number(self.form["trumps"], "Trumps")

    @trumps.setter
    def trumps(self, trumps: int) -> None:
        self.form["trumps"] = str(whole(trumps, "The trump length", 0, MAX_CARDS))
        self.on_edit("trumps")

    def take(self, view: View) -> None:
        super().take(view)
        trumps = sum(card.suit == view.trump for card in view.dealt_hand)
        place = view.bidding_order.index(view.seat)
        self.form |= {"cards": str(view.cards), "trumps": str(trumps), "seat": str(place)}
        self.on_edit("cards")

    @property
    def _dealt(self) -> bool:
        return not self.refusal and self.counts.deals(self.chosen) > 0

    @property
    def odds(self) -> "pd.DataFrame | None":
        """For the chosen hand size and trump length."""
        return self.counts.frame([self.chosen]) if self._dealt else None

    def on_edit(self, field: str) -> None:
        self.refusal = self._remark = ""
        try:
            self._choose()
        except OhHellError as error:
            self.refusal = str(error)

    def _choose(self) -> None:
        given, cards = self.rules, hand_size(self.cards)
        rules, said = with_decks_for(given, cards), []
        if rules.decks > given.decks:
            said.append(f"{rules.players} hands of {cards} cards need {rules.decks} decks.")
        if self.form["seat"] not in ("any", *seat_options(rules.players)):
            said.append("That seat has gone, so these are the odds for any seat.")
            self.form["seat"] = "any"
        seat = None if self.form["seat"] == "any" else int(self.form["seat"])
        lengths = trump_lengths(rules, cards, seat)
        if self.trumps > (most := lengths[-1]):
            said.append(f"This hand can hold {count(most, 'trump')} at most, not {self.trumps}.")
            self.form["trumps"] = str(most)
        elif 0 <= self.trumps < lengths[0]:
            said.append("The dealer holds the turned card, and so at least one trump.")
            self.form["trumps"] = str(lengths[0])
        if (key := (rules, self.bot)) not in self._tables:
            self._tables[key] = refining.opening_counts(rules, self.bot, self.seed)
        self.counts, self._remark = self._tables[key], " ".join(said)
        self.chosen = OddsCell(cards, whole(self.trumps, "Trumps", 0, most), seat)
        rows = max(min(ROWS, largest_hand(rules.players, rules.decks)), cards)
        self.cells = cells(rules, range(1, rows + 1), [seat])

    def on_cell(self, value: str) -> None:
        self.form["cards"], self.form["trumps"] = value.split()
        self.on_edit("")

    def job(self) -> Job | None:
        if self.refusal or not (short := refining.shortfalls(self.counts, self.chosen, self.cells)):
            return None
        first = self.counts.deals(self.chosen) == 0
        step = refining.next_step(self.counts, short[:1] if first else short, 2 if first else 1)
        urgency = Urgency.FIRST_ANSWER if first else Urgency.REFINING
        return Job(partial(run_here, step), partial(_add, self.counts), urgency)

    def on_download(self, _: str) -> Handout:
        if not self._dealt:
            raise OhHellError(self.refusal or "Nothing is dealt yet: try again in a moment.")
        return Handout(_as_csv(self.counts, self.cells, self.rules_name()), "trick-odds.csv")

    def render(self) -> Markup:
        form, players = self.form, int(self.form["players"])
        shows = {"mean": "Average tricks"}
        shows |= {str(n): f"Chance of exactly {n}" for n in range(ROWS + 1)}
        rules = None if self.refusal else self.counts.rules
        in_the_decks = largest_hand(players, rules.decks) if rules else 0
        most_trumps = trump_lengths(rules, self.cards)[-1] if rules else self.cards
        return joined(
            group(
                slider(form, "players", "Players", 2, MAX_PLAYERS),
                slider(form, "cards", "Hand size", 1, max(USUAL_LARGEST, in_the_decks, self.cards)),
                slider(form, "trumps", "Trumps", 0, max(most_trumps, self.trumps)),
                self.opponents_field(),
                select(form, "seat", "Seat", {"any": "Any"} | seat_options(players)),
                select(form, "shows", "The map shows", shows),
                kind="oh-grid oh-thirds",
            ),
            group(self.drawer_buttons(DRAWERS), button("Download as CSV", "download")),
            self.drawers(),
            tag("p", self.refusal, class_="oh-problem") if self.refusal else self._results(),
        )

    def _results(self) -> Markup:
        charts = self._map().svg(), self._bars().svg() if self._dealt else tag("p", "Dealing…")
        more = bool(refining.shortfalls(self.counts, self.chosen, self.cells)) and " Dealing more…"
        return joined(
            group(charts, kind="oh-columns"),
            remark(self._remark),
            self._dealt and tag("p", self._reading(), class_="oh-reading"),
            self._dealt and tag("p", self._method(), more, class_="oh-small"),
        )

    def picture(self) -> Drawing:
        if not self._dealt:
            return note(self.refusal or self.title, 720)
        both = beside(self._map(), self._bars())
        return stacked(both, note(f"{self._reading()} {self._method()}", both.width, 13))

    def announcement(self) -> str:
        if not self._dealt:
            return self.refusal
        mean = self.counts.mean(self.chosen)[0]
        return f"{self._remark} {self._hand_words()}: about {mean:.1f} tricks.".strip()

    def _value(self, cell: OddsCell) -> float | None:
        if not self.counts.deals(cell):
            return None
        if self.form["shows"] == "mean":
            return self.counts.mean(cell)[0]
        tricks = int(self.form["shows"])
        return float(self.counts.chances(cell)[0][tricks]) if tricks <= cell.cards else 0.0

    def _map(self) -> Drawing:
        shows = self.form["shows"]
        title = "Average tricks won" if shows == "mean" else f"Chance of exactly {shows}, in %"
        values = {cell[:2]: self._value(cell) for cell in self.cells}
        return heat_map(title, values, percent=shows != "mean", chosen=self.chosen[:2], width=400)

    def _hand_words(self) -> str:
        return f"{count(self.chosen.cards, 'card')} with {count(self.chosen.trumps, 'trump')}"

    def _bars(self) -> Drawing:
        chances = enumerate(zip(*self.counts.chances(self.chosen), strict=True))
        bars = [Bar(str(n), chance, *interval(chance, error)) for n, (chance, error) in chances]
        return bar_chart(self._hand_words(), "tricks won", bars, percent=True, width=380)

    def _reading(self) -> str:
        mean, error = self.counts.mean(self.chosen)
        return (
            f"A hand of {self._hand_words()} wins {mean:.3f} {give_or_take(error, 3)} tricks "
            f"on average (95% interval, {self.counts.deals(self.chosen):,} deals)."
        )

    def _method(self) -> str:
        dealt = [cell for cell in self.cells if self.counts.deals(cell)]
        fewest = min(map(self.counts.deals, dealt))
        if self.form["shows"] == "mean":
            within = f"{Z95 * max(self.counts.mean(cell)[1] for cell in dealt):.2f} tricks"
        else:
            within = f"{100 * Z95 * max(self.counts.chances(c)[1].max() for c in dealt):.1f} points"
        return (
            f"{table_words(self.counts.rules, self.counts.bot)}. Each square has at least "
            f"{fewest:,} deals and is within {within} (95%). A blank square cannot be dealt."
        )


def _add(counts: TrickCounts, tallies: list[tuple[OddsCell, Tally]]) -> None:
    for cell, tally in tallies:
        counts.add(cell, tally)


def _as_csv(counts: TrickCounts, wanted: list[OddsCell], rules_name: str) -> str:
    """`trick_odds`' columns, then each square's average, then the table that they hold for."""
    rules, fields = counts.rules, rules_form.fields_of(counts.rules)
    table = {"players": rules.players, "decks": rules.decks, "play": counts.bot.name}
    table["scoring"] = scoring_words(rules.scoring)
    in_a_round = "bidding", "hook", "trump", "lead_trump", "blind", "first_lead", "identical"
    table |= {name: fields[name] for name in in_a_round}
    if fields["trump"] == "list":
        table["trump"] = fields["rotation"]
    if rules.sealed:
        table["hook"] = "off"
    table["rules"] = rules_name
    rows = []
    for cell in filter(counts.deals, wanted):
        square = {name: value for name, value in cell._asdict().items() if value is not None}
        mean, mean_error = counts.mean(cell)
        average = {"deals": counts.deals(cell), "mean": mean, "mean_error": mean_error}
        for tricks, (chance, error) in enumerate(zip(*counts.chances(cell), strict=True)):
            odds = {"tricks": tricks, "chance": float(chance), "error": float(error)}
            rows.append(square | odds | average | table)
    return as_csv([rows[0].keys(), *(row.values() for row in rows)])


def odds_explorer(
    cards: int = 5,
    trumps: int | None = None,
    *,
    rules: Rules | str = CLASSIC,
    play: BotLike = "club",
    seed: int = 0,
) -> OddsExplorer:
    """Sliders and a heat map: how many tricks does a hand take?"""
    rules, cards = as_rules(rules), hand_size(cards)
    dealt = with_decks_for(rules, cards)
    most = trump_lengths(dealt, cards)[-1]
    trumps = min(2, most) if trumps is None else whole(trumps, "The trump length", 0, most)
    return OddsExplorer(cards, trumps, rules, play, seed)
