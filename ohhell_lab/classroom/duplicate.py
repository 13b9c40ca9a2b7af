"""A duplicate: the same deals, seat and bots for everybody, so that the cards cancel out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from secrets import randbelow
from typing import Any, ClassVar

from ..bots.bot import bot
from ..rules.board import Move
from ..rules.errors import OhHellError, whole
from ..rules.game import Game
from ..rules.house import CLASSIC
from ..rules.round import Round

SEAT = 0
SIZES, DEALERS = (3, 4, 5, 5), (3, 0, 1, 2)  # the pupil bids once from each place
LAST_NUMBER = 999_999


@dataclass(frozen=True)
class Duplicate:
    kind: ClassVar[str] = "duplicate"
    steps: ClassVar[int] = 1  # of revealing: the ranking
    number: int  # names the deals, for pupils who play with no server
    deals: tuple[Round, ...]

    @classmethod
    def numbered(cls, number: int | None = None) -> "Duplicate":
        number = 1 + randbelow(LAST_NUMBER) if number is None else number
        seed = whole(number, "The deal number", 1, LAST_NUMBER)
        deals = (
            Round.deal(cards, dealer=DEALERS[n], seed=seed, number=n)
            for n, cards in enumerate(SIZES)
        )
        return cls(seed, tuple(deals))

    @classmethod
    def of(cls, number: int, deals: list[dict[str, Any]]) -> "Duplicate":
        rounds = tuple(
            Round.from_hands(d["hands"], upcard=d["upcard"], dealer=d["dealer"]) for d in deals
        )
        if [(deal.cards, deal.dealer) for deal in rounds] != list(zip(SIZES, DEALERS, strict=True)):
            raise OhHellError("Its hand sizes or dealers are not those of a duplicate.")
        return cls(whole(number, "The deal number", 1, LAST_NUMBER), rounds)

    def record(self) -> dict[str, Any]:
        deals = [
            {"hands": list(map(str, deal.hands)), "upcard": str(deal.upcard), "dealer": deal.dealer}
            for deal in self.deals
        ]
        return {"number": self.number, "deals": deals}

    @cached_property
    def _start(self) -> Game:
        rules = CLASSIC.replace(shape=[deal.cards for deal in self.deals])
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
        game = game or self._start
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


def moves_of(game: Game) -> list[Move]:
    return [move for played in game.rounds for move in played.moves]


def as_text(moves: Sequence[Move]) -> str:
    return " ".join(map(str, moves))
