"""A duplicate: the same deals, seat and bots for everybody, so that the cards cancel out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from secrets import randbelow
from typing import Any, ClassVar

from ..bots.bot import bot
from ..rules.errors import OhHellError
from ..rules.game import Game
from ..rules.house import CLASSIC, Rules
from ..rules.reading import BY_THE_RULES
from ..rules.reading.arguments import whole
from ..rules.reading.named_rules import as_rules
from ..rules.round import Round
from ..rules.showing.words import count
from ..rules.view import Move
from ..storage.rule_records import recorded_rules, rules_record
from .activity import Answer, Setup, SpreadsheetRow, TableGames, with_cards
from .scorecards import DealResult, Scorecard, ranking

SEAT = 0
SEATS = ("South", "West", "North", "East")  # clockwise, at a table with real cards
SIZES = (3, 4, 5, 5)
LAST_NUMBER = 999_999


@dataclass(frozen=True)
class Duplicate(Setup):
    """An activity in which every pupil plays the same deals against the same bots."""

    kind: ClassVar[str] = "duplicate"
    number: int  # names the deals, for pupils who play with no server
    deals: tuple[Round, ...]
    rules: Rules = CLASSIC  # the class's, of which the hand sizes and any target are not used

    def __hash__(self) -> int:
        """Hashing every card would take longer than the look-ups that it is for."""
        return self.number

    @classmethod
    def numbered(cls, number: int | None = None, rules: Rules | str = CLASSIC) -> "Duplicate":
        number = 1 + randbelow(LAST_NUMBER) if number is None else number
        seed, rules = whole(number, "The deal number", 1, LAST_NUMBER), as_rules(rules)
        deals = (
            Round.deal(cards, dealer=dealer, rules=rules, seed=seed, number=n)
            for n, (cards, dealer) in enumerate(_layout(rules))
        )
        return cls(seed, tuple(deals), rules)

    @classmethod
    def of(
        cls, number: int, deals: list[dict[str, Any]], rules: dict[str, Any] | None = None
    ) -> "Duplicate":
        house = CLASSIC if rules is None else recorded_rules(rules)
        rounds = tuple(
            Round.from_hands(
                deal["hands"],
                upcard=deal["upcard"],
                dealer=deal["dealer"],
                rules=house,
                trump=deal["trump"] if deal["upcard"] is None else BY_THE_RULES,
            )
            for deal in deals
        )
        if [(deal.cards, deal.dealer) for deal in rounds] != _layout(house):
            raise OhHellError("Its hand sizes or dealers are not those of a duplicate.")
        return cls(whole(number, "The deal number", 1, LAST_NUMBER), rounds, house)

    @property
    def title(self) -> str:
        return f"Duplicate: deal number {self.number}"

    def record(self) -> dict[str, Any]:
        deals = [
            {"hands": list(map(str, deal.hands)), "dealer": deal.dealer}
            | (
                {"upcard": str(deal.upcard)}
                if deal.upcard
                else {"upcard": None, "trump": deal.trump}
            )
            for deal in self.deals
        ]
        house = {} if self.rules == CLASSIC else {"rules": rules_record(self.rules)}
        return {"number": self.number, "deals": deals} | house

    def scored(self, bids: Sequence[int], won: Sequence[int]) -> list[DealResult]:
        """The first few deals, as one seat played them with real cards."""
        if not 1 <= len(bids) == len(won) <= len(self.deals):
            raise OhHellError(
                f"Give a bid and the tricks won for each deal played, up to {len(self.deals)}."
            )
        results = []
        for n, (bid, tricks, deal) in enumerate(zip(bids, won, self.deals, strict=False), 1):
            bid = whole(bid, f"The bid in deal {n}", 0, deal.cards)
            tricks = whole(tricks, f"The tricks won in deal {n}", 0, deal.cards)
            results.append(
                DealResult(bid, tricks, self.rules.scoring.points(bid, tricks, False, deal.cards))
            )
        return results

    @cached_property
    def _start(self) -> Game:
        rules = self.rules.replace(shape=[deal.cards for deal in self.deals], target=None)
        if rules.decks != self.rules.decks:  # smaller hands do not take a deck off the table
            rules = rules.replace(decks=self.rules.decks)
        return self._with_our_cards(Game.new(rules, self.number))

    def _with_our_cards(self, game: Game) -> Game:
        """A round that has just been dealt gets the recorded cards."""
        if game.round.bids_made:
            return game
        ours = replace(
            self.deals[len(game.rounds) - 1], rules=game.rules, leaders=game.round.leaders
        )
        return replace(game, rounds=(*game.rounds[:-1], ours))

    def replay(self, moves: Iterable[Move | str] = (), game: Game | None = None) -> Game:
        """The game after these moves, the bots' among them."""
        game = self._start if game is None else game
        for move in moves:
            game = self._with_our_cards(game.after(move))
        return game

    def turn(self, game: Game, move: Move | str) -> tuple[Game, list[Move]]:
        """The pupil's move and the bots' replies: the game after them, and the moves."""
        game, club = self.replay([move], game), bot("club")
        made = [moves_of(game)[-1]]
        while game.round.turn not in (SEAT, None):
            made.append(club(game.view()))
            game = self.replay(made[-1:], game)
        return game, made

    @cached_property
    def par(self) -> Game:
        """With a club bot in the pupil's seat."""
        game, club = self.replay(), bot("club")
        while not game.over:
            game, _ = self.turn(game, club(game.view()))
        return game

    def games(self, answers: Sequence[Answer]) -> dict[str, Game]:
        """Each nickname's game so far. A result with real cards has no moves."""
        turns: dict[str, tuple[str, ...]] = {}
        for _, nickname, entry in answers:
            if "seat" not in entry:
                turns[nickname or ""] = (*turns.get(nickname or "", ()), entry["moves"])
        return {nickname: _game(self, theirs) for nickname, theirs in turns.items()}

    def scorecards(self, answers: Sequence[Answer], games: TableGames = ()) -> dict[str, Scorecard]:
        cards = {name: Scorecard.of(game, SEAT) for name, game in self.games(answers).items()}
        for _, nickname, entry in answers:
            if "seat" in entry:
                seat = whole(entry["seat"], "A seat", 0, len(SEATS) - 1)
                results = self.scored(entry["bids"], entry["won"])
                cards[nickname or ""] = Scorecard([*results], seat, real=True)
        return cards

    def is_finished(self, card: Scorecard) -> bool:
        """Real cards take longer, so a table may stop early."""
        return card.real or len(card.deals) == len(self.deals)

    def check(self, answers: Sequence[Answer]) -> None:
        self.games(answers)
        self.scorecards([answer for answer in answers if "seat" in answer.entry])

    def second_try(self, first: Sequence[Answer], second: Sequence[Answer]) -> Sequence[Answer]:
        """The first counts, unless the second went further."""
        (earlier,), (later,) = self.scorecards(first).values(), self.scorecards(second).values()
        return first if len(later.deals) > len(earlier.deals) else second

    def in_words(self, answers: Sequence[Answer], revealed: bool) -> dict[str | None, str]:
        def said(card: Scorecard) -> str:
            how_far = "✓" if self.is_finished(card) else f"on deal {len(card.deals) + 1}"
            return count(card.total, "point") if revealed else how_far

        return {nickname: said(card) for nickname, card in self.scorecards(answers).items()}

    def rows(self, answers: Sequence[Answer], games: TableGames = ()) -> Iterable[SpreadsheetRow]:
        cards, played = self.scorecards(answers), self.games(answers)
        places = {seat: ranking(cards, seat) for seat in range(len(SEATS))}
        for nickname, card in cards.items():
            whose: SpreadsheetRow = {
                "Pupil": nickname,
                "Deal number": self.number,
                "Seat": SEATS[card.seat],
            }
            whose |= {"Total": card.total, "Place": places[card.seat][nickname]}
            whose["Note"] = "real cards" if card.real else None
            results = card.rows()
            if not self.is_finished(card):
                results.append({"Bid": played[nickname].round.bids[SEAT]})
            yield from (whose | row for row in with_cards(results, self.deals, card.seat))


@lru_cache(4096)
def _game(duplicate: Duplicate, turns: tuple[str, ...]) -> Game:
    """From the turn before, which is remembered: the teacher's page asks every second."""
    if not turns:
        return duplicate.replay()
    return duplicate.replay(turns[-1].split(), _game(duplicate, turns[:-1]))


def _layout(rules: Rules) -> list[tuple[int, int]]:
    """Each deal's hand size and dealer. The pupil bids first, then last, then ever earlier."""
    sizes = [min(cards, rules.peak) for cards in SIZES]
    if rules.is_blind(1):  # or the rule would never come up
        sizes[0] = 1
    return [(cards, (n - 1) % rules.players) for n, cards in enumerate(sizes)]


def moves_of(game: Game) -> list[Move]:
    return [move for played in game.rounds for move in played.moves]


def as_text(moves: Sequence[Move]) -> str:
    return " ".join(map(str, moves))
