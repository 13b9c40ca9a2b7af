"""A whole game: one round after another, with the deal moving left."""

from dataclasses import dataclass, replace
from pathlib import Path

from . import reading
from .house import CLASSIC, Rules
from .round import Round
from .scoring import places
from .showing import pictures
from .view import Move, View


@dataclass(frozen=True)
class Game:
    """The rounds so far. Like a Round it never changes, so undo and 'what if' cost nothing."""

    rules: Rules
    seed: int  # shuffles the rounds still to come
    rounds: tuple[Round, ...]  # the finished ones, then the one being played
    totals: tuple[int, ...]  # by seat, over the finished rounds

    def after(self, *moves: Move | str) -> "Game":
        """The game after these moves. A finished round is scored, and the next one dealt."""
        game = self
        for move in moves:
            game = replace(game, rounds=(*game.rounds[:-1], game.round.after(move)))
            if game.round.over:
                game = game._scored()._with_next_round()
        return game

    def _scored(self) -> "Game":
        pairs = zip(self.totals, self.round.points, strict=True)
        return replace(self, totals=tuple(total + points for total, points in pairs))

    def _with_next_round(self) -> "Game":
        number = len(self.rounds)
        sizes = self.rules.sizes
        if number == len(sizes) or self.rules.reaches_target(self.totals):
            return self
        dealer = (self.round.dealer + 1) % self.rules.players
        following = Round.new(self.rules, sizes[number], dealer, self.seed, number, self.leaders)
        return replace(self, rounds=(*self.rounds, following))

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def over(self) -> bool:
        return self.round.over

    @property
    def places(self) -> tuple[int, ...]:
        return places(self.totals)

    @property
    def leaders(self) -> tuple[int, ...]:
        """The seats that share the top total. Nobody leads before round 1 is scored."""
        scored = self.rounds[0].over
        return tuple(seat for seat, place in enumerate(self.places) if scored and place == 1)

    def view(self, seat: int | None = None) -> View:
        """All that a player may know, with the totals before this round and the rounds to come."""
        totals = self.rewind(-1).totals if self.over else self.totals  # less the last round
        to_come = self.rules.sizes[len(self.rounds) :]
        return replace(self.round.view(seat), totals=totals, to_come=to_come)

    def rewind(self, number: int, moves: int | None = 0) -> "Game":
        """The game as it was in round `number` (from 0), after that round's first few moves."""
        return reading.rewinds.game_after(self, number, moves)

    @classmethod
    def new(
        cls, rules: Rules | str = CLASSIC, seed: int | None = None, *, dealer: int | None = None
    ) -> "Game":
        """A game with its first round dealt. By default the last seat deals."""
        rules = reading.named_rules.as_rules(rules)
        seed = reading.limits.seed_or_fresh(seed)
        first = Round.deal(rules.sizes[0], dealer=dealer, rules=rules, seed=seed)
        return cls(rules, seed, (first,), (0,) * rules.players)

    def save(self, path: str | Path) -> None:
        """Write the game to a file that `load` reads."""
        from ..storage.games import save  # here, since the storage package builds on this one

        save(self, path)

    _repr_html_ = pictures.as_html
    _repr_pretty_ = pictures.in_words
