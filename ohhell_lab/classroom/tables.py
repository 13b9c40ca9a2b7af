"""The class at tables: pupils play each other, and every table has the same deals."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache
from typing import Any, ClassVar, NamedTuple, TypeVar

from ..bots.bot import bot
from ..rules.errors import OhHellError
from ..rules.game import Game
from ..rules.house import CLASSIC, Rules
from ..rules.reading.arguments import instance, listed, whole
from ..rules.reading.limits import seat_number, seed_or_fresh
from ..rules.reading.named_rules import as_rules
from ..rules.showing.words import count
from ..storage.rule_records import recorded_rules, rules_record
from ..table.open_tables import MAX_TABLES
from ..table.seats import dealer_by_lot
from ..table.shared import Choices
from .activity import UNCOUNTED, Answer, Setup, SpreadsheetRow, TableGames, with_cards
from .duplicate import SIZES
from .scorecards import Scorecard, ranking

MOST_DEALS = 12  # the ranking has a column for each
Who = TypeVar("Who")


@dataclass(frozen=True)
class Tables(Setup):
    """An activity in which pupils play each other, with the same deals at every table."""

    kind: ClassVar[str] = "tables"
    rules: Rules
    seed: int
    together: int  # pupils at a table, at most
    choices: Choices
    dealer: int  # of the first deal: one lot for all the tables, so that they can be compared

    @classmethod
    def dealt(
        cls,
        sizes: Sequence[int] = SIZES,
        rules: Rules | str = CLASSIC,
        together: int | None = None,
        choices: Choices | None = None,
        seed: int | None = None,
    ) -> "Tables":
        """Nobody plays to a target, since every table must play the same number of deals."""
        sizes, rules = listed(sizes, "The hand sizes"), as_rules(rules)
        whole(len(sizes), "The number of deals", 1, MOST_DEALS)
        ours = rules.replace(shape=sizes, target=None)
        if ours.decks < rules.decks:  # smaller hands do not take a deck off the table
            ours = ours.replace(decks=rules.decks)
        together = rules.players if together is None else together
        together = whole(together, "The pupils at a table", 1, rules.players)
        choices = Choices() if choices is None else instance(choices, Choices, "Choices()")
        seed = seed_or_fresh(seed)
        return cls(ours, seed, together, choices, dealer_by_lot(ours, seed))

    @classmethod
    def of(
        cls,
        rules: dict[str, Any],
        seed: int,
        together: int,
        choices: dict[str, Any],
        dealer: int | None = None,
    ) -> "Tables":
        """An activity that was stored with no dealer was dealt by the last seat."""
        house = recorded_rules(rules)
        together = whole(together, "The pupils at a table", 1, house.players)
        dealer = house.players - 1 if dealer is None else seat_number(dealer, house)
        return cls(house, seed_or_fresh(seed), together, Choices(**choices), dealer)

    @property
    def title(self) -> str:
        return f"Tables: hands of {', '.join(map(str, self.rules.sizes))}"

    def record(self) -> dict[str, Any]:
        return {
            "rules": rules_record(self.rules),
            "seed": self.seed,
            "together": self.together,
            "choices": asdict(self.choices),
            "dealer": self.dealer,
        }

    def seating(self, pupils: Sequence[Who], tables_in_use: int = 0) -> list[Sequence[Who]]:
        """Evenly, and from the first seat on, so that as many as can be hold the same cards."""
        if not pupils:
            raise OhHellError("No pupil has the class’s page open, so there is nobody to seat.")
        needed = -(-len(pupils) // self.together)
        if tables_in_use + needed > MAX_TABLES:
            raise OhHellError(
                f"{count(len(pupils), 'pupil')} would need {tables_in_use + needed} tables, and "
                f"the limit is {MAX_TABLES}: seat more pupils at each."
            )
        return [pupils[first::needed] for first in range(needed)]

    @cached_property
    def par(self) -> Game:
        """With a club bot in every seat."""
        game = Game.new(self.rules, self.seed, dealer=self.dealer)
        club = bot("club")
        while not game.over:
            game = game.after(club(game.view()))
        return game

    def check(self, answers: Sequence[Answer]) -> None:
        for _, _, entry in answers:
            whole(entry["table"], "A table", 1, MAX_TABLES)
            whole(entry["seat"], "A seat", 0, self.rules.players - 1)

    def scorecards(self, answers: Sequence[Answer], games: TableGames = ()) -> dict[str, Scorecard]:
        """One who has played no whole deal is not ranked."""
        return {spell.nickname: spell.card for spell in _spells(games) if spell.counts}

    def in_words(self, answers: Sequence[Answer], revealed: bool) -> dict[str | None, str]:
        return {who: f"at table {entry['table']}" for _, who, entry in answers}

    def rows(self, answers: Sequence[Answer], games: TableGames = ()) -> Iterable[SpreadsheetRow]:
        """Only finished deals, since the teacher may download this while they play."""
        cards = self.scorecards(answers, games)
        for nickname, table, card, counts in _spells(games):
            whose: SpreadsheetRow = {"Pupil": nickname, "Table": table, "Seat": card.seat + 1}
            if card.own:
                whose["Total"] = card.total
                whose |= {"Place": ranking(cards, card.seat)[nickname]} if counts else UNCOUNTED
            deals = dict(games)[table].game.rounds
            yield from (whose | row for row in with_cards(card.rows(), deals, card.seat))


class Spell(NamedTuple):
    """One pupil's time in one seat."""

    nickname: str
    table: int
    card: Scorecard
    counts: bool = False


@lru_cache(8)
def _spells(games: TableGames) -> list[Spell]:
    """Of a pupil's spells, the one with most deals of their own counts, and then the first."""
    spells = []
    for number, table in games:
        holders = ((table.register.current(who), seat) for seat, who in enumerate(table.holders))
        for pupil, seat in sorted({*table.seats_played(), *holders}, key=lambda at: at[::-1]):
            if nickname := table.register.name_of(pupil):
                deals = enumerate(Scorecard.of(table.game, seat).deals)
                own = [deal if table.player_of(seat, n) == pupil else None for n, deal in deals]
                spells.append(Spell(nickname, number, Scorecard(own, seat)))
    longest_first = sorted(spells, key=lambda spell: -len(spell.card.own))
    longest = {spell.nickname: spell for spell in reversed(longest_first) if spell.card.own}
    return [spell._replace(counts=longest.get(spell.nickname) is spell) for spell in spells]
