"""The odds explorer: tricks by hand size and trump length, refined while you look."""

from ..bots.bot import BotLike
from ..draw.charts import Bar, bar_chart, heat_map
from ..draw.markup import Drawing, Markup, beside, joined, note, stacked, tag
from ..odds import survey
from ..odds.tricks import Cell, TrickCounts, cells
from ..odds.trust import Z95, interval
from ..rules.errors import count, whole
from ..rules.house import CLASSIC, MAX_CARDS, MAX_PLAYERS, Rules, as_rules, hand_size
from ..sim.deals import trump_lengths
from .controls import button, group, select, slider, whole_number
from .explorer import Explorer, seat_options, table_words

ROWS = 10  # the map shows this many hand sizes, or up to the chosen one


class OddsExplorer(Explorer):
    title = "Odds explorer"

    def __init__(self, cards: int, trumps: int, rules: Rules, play: BotLike, seed: int) -> None:
        super().__init__(rules, play, seed)
        self.form |= {"cards": str(cards), "trumps": str(trumps), "seat": "any", "shows": "mean"}
        self._tables: dict[tuple[Rules, str], TrickCounts] = {}
        self._stalled = False
        self.on_edit("")
        self.refresh()

    def on_edit(self, field: str) -> None:
        rules, bot = self.chosen_table()
        rules = rules.replace(decks=rules.decks)
        largest = min(52 * rules.decks // rules.players, MAX_CARDS)
        cards = min(hand_size(whole_number(self.form["cards"], "Hand size")), largest)
        trumps = whole(whole_number(self.form["trumps"], "Trumps"), "Trumps", 0, MAX_CARDS)
        trumps = min(trumps, trump_lengths(rules, cards)[-1])
        if self.form["seat"] not in seat_options(rules.players):
            self.form["seat"] = "any"
        seat = None if self.form["seat"] == "any" else int(self.form["seat"])
        self.form |= {"cards": str(cards), "trumps": str(trumps)}
        if (key := (rules, self.form["play"])) not in self._tables:
            self._tables[key] = survey.opening_counts(rules, bot, self.seed)
        counts, chosen = self._tables[key], Cell(cards, trumps, seat)
        if (short := survey.STAGES[0][0] - counts.deals(chosen)) > 0:
            survey.refine(counts, [(chosen, short)], slices=2)
        self.counts, self.chosen, self._largest, self._stalled = counts, chosen, largest, False
        self.cells = cells(rules, range(1, max(min(ROWS, largest), cards) + 1), [seat])

    def on_cell(self, value: str) -> None:
        self.form["cards"], self.form["trumps"] = value.split()
        self.on_edit("")

    def on_tick(self, _: str) -> None:
        self._stalled = True
        survey.refine(self.counts, survey.shortfalls(self.counts, self.chosen, self.cells))
        self._stalled = False

    def on_download(self, _: str) -> None:
        frame = self.counts.frame(cell for cell in self.cells if self.counts.deals(cell))
        about = {name: frame.attrs[name] for name in ("players", "decks", "play")}
        self.download("trick-odds.csv", frame.assign(**about).to_csv(index=False))

    def pause(self) -> int | None:
        busy = not self._stalled and survey.shortfalls(self.counts, self.chosen, self.cells)
        return 20 if busy else None

    def render(self) -> Markup:
        form, rules = self.form, self.counts.rules
        shows = {"mean": "Average tricks"}
        shows |= {str(n): f"Chance of exactly {n}" for n in range(ROWS + 1)}
        return joined(
            group(
                slider(form, "players", "Players", 2, MAX_PLAYERS),
                slider(form, "cards", "Hand size", 1, self._largest),
                slider(form, "trumps", "Trumps", 0, trump_lengths(rules, self.chosen.cards)[-1]),
                self.opponents_field(),
                select(form, "seat", "Seat", {"any": "Any"} | seat_options(rules.players)),
                select(form, "shows", "The map shows", shows),
                kind="oh-grid oh-thirds",
            ),
            group(self.rules_button(), button("Download as CSV", "download")),
            self.rules_drawer(),
            group(self._map().svg(), self._bars().svg(), kind="oh-columns"),
            tag("p", self._reading(), class_="oh-reading"),
            tag("p", self._method(), " Dealing more…" * bool(self.pause()), class_="oh-small"),
        )

    def picture(self) -> Drawing:
        both = beside(self._map(), self._bars())
        return stacked(both, note(f"{self._reading()} {self._method()}", both.width, 13))

    def announcement(self) -> str:
        mean = self.counts.mean(self.chosen)[0]
        return f"{self._hand_words()}: about {mean:.1f} tricks."

    def _value(self, cell: Cell) -> float | None:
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
            f"A hand of {self._hand_words()} wins {mean:.3f} ± {Z95 * error:.3f} tricks on average "
            f"(95% interval, {self.counts.deals(self.chosen):,} deals)."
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


def odds_explorer(
    cards: int = 5,
    trumps: int = 2,
    *,
    rules: Rules | str = CLASSIC,
    play: BotLike = "club",
    seed: int = 0,
) -> OddsExplorer:
    """Sliders and a heat map: how many tricks does a hand take?"""
    rules = as_rules(rules)
    rules = rules.replace(shape="up", peak=max(rules.peak, hand_size(cards)))
    trumps = whole(trumps, "The trump length", 0, trump_lengths(rules, cards)[-1])
    return OddsExplorer(cards, trumps, rules, play, seed)
