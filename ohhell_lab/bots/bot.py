"""A bot is a way of bidding and a way of playing, for one View or for a batch."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from inspect import signature
from numbers import Real

import numpy as np
from numpy.random import Generator

from ..rules.errors import IllegalMove, OhHellError
from ..rules.reading.arguments import instance, one_of, whole
from ..rules.reading.limits import seed_or_fresh
from ..rules.reading.spelling import read_move
from ..rules.view import Move, View
from ..sim.codes import CARD_OF, Int8s, move_code
from ..sim.single import as_batch, deal_by_deal
from ..sim.views import Player, Views
from .club import Club
from .evidence import move_fits
from .expert import Expert
from .people import People
from .simple import Greedy, Random
from .strong import Strong

Chooser = Callable[[View], Move | str]
BotLike = str | Chooser


@dataclass(frozen=True)
class Level:
    """One of the named bots: who plays for it, and a line that describes it."""

    player: Player
    style: str
    effort: int = 1  # roughly what one of its moves costs in a batch, where club's costs 1


LEVELS = {
    "random": Level(Random(), "bids and plays at random"),
    "greedy": Level(Greedy(), "tries to win every trick, whatever it bid"),
    "club": Level(Club(), "counts winners, listens to bids, takes its tricks and then ducks"),
    "people": Level(People(), "bids and plays well, with the slips that real people make", 20),
    "strong": Level(Strong(), "learned by playing itself, and counts every card", 50),
    "expert": Level(Expert(), "is strong, and plays close choices out before it moves", 1_000_000),
}
VERSION = 2  # raise it when any bot's moves change: a kept review holds only for its own bots
BATCHED = [name for name, level in LEVELS.items() if not isinstance(level.player, Expert)]
LEARNERS_EFFORT, MOST_LEAN = 500, 3


@dataclass(frozen=True, eq=False)
class OneByOne:
    """A learner's function, called deal by deal, with each answer checked against the rules."""

    function: Chooser

    @property
    def name(self) -> str:
        return getattr(self.function, "__name__", type(self.function).__name__)

    def choose(self, view: View) -> Move:
        answer = self.function(view)
        try:
            move = read_move(answer)
            if reason := view.refusal(move):
                raise IllegalMove(reason)
        except OhHellError as error:
            raise IllegalMove(f"The bot {self.name} chose {answer!r:.40}. {error}") from None
        return move

    def play(self, views: Views, rng: Generator) -> Int8s:
        return deal_by_deal(views, self.choose)

    bid = play


class Bot:
    """A way of bidding and a way of playing. Call it with a View, or seat it in a simulation."""

    def __init__(self, name: str, bidder: Player, player: Player, seed: int | None = None) -> None:
        self.name, self.bidder, self.player = name, bidder, player
        self._rng = np.random.default_rng(seed_or_fresh(seed))

    @property
    def functions(self) -> list[Chooser]:
        """The learner's functions that this bot is made of."""
        return [half.function for half in (self.bidder, self.player) if isinstance(half, OneByOne)]

    @property
    def effort(self) -> int:
        """Work is sized by this, and never by the clock, so that results repeat."""
        efforts = {type(level.player): level.effort for level in LEVELS.values()}
        return max(efforts.get(type(half), LEARNERS_EFFORT) for half in (self.bidder, self.player))

    @property
    def stand_in(self) -> "Bot":
        """Who plays for this bot inside a search: a search within a search would never end."""
        if not any(isinstance(half, Expert) for half in (self.bidder, self.player)):
            return self
        bidder, player = (
            Strong() if isinstance(h, Expert) else h for h in (self.bidder, self.player)
        )
        return Bot(self.name.replace("expert", "strong"), bidder, player)

    def plays_as(self, other: "Bot") -> bool:
        """Are the two made of the same halves?"""
        ours, theirs = (
            [h.function if isinstance(h, OneByOne) else h for h in (each.bidder, each.player)]
            for each in (self, other)
        )
        return ours == theirs

    def __repr__(self) -> str:
        return f"<bot {self.name}>"

    def __call__(self, view: View) -> Move:
        return self.choose(view, self._rng)

    def choose(self, view: View, rng: Generator) -> Move:
        if not isinstance(view, View):
            raise OhHellError("A bot may see only a View: call it with round.view().")
        if view.turn != view.seat:
            raise IllegalMove("It is not this seat's turn, so give the bot the mover's view.")
        mover = self.bidder if view.bidding else self.player
        if isinstance(mover, OneByOne):
            return mover.choose(view)
        if view.bidding:
            return int(mover.bid(as_batch(view), rng)[0])
        return CARD_OF[int(mover.play(as_batch(view), rng)[0])]

    def likelihood(self, view: View, move: Move | str) -> float:
        """The chance that it makes this move here. A function of your own is asked once."""
        if instance(view, View, "round.view()").refusal(move := read_move(move)):
            return 0.0
        return math.exp(move_fits(self, as_batch(view), move_code(move), self._rng)[0])

    def bid(self, views: Views, rng: Generator) -> Int8s:
        return self.bidder.bid(views, rng)

    def play(self, views: Views, rng: Generator) -> Int8s:
        return self.player.play(views, rng)


def bot(
    kind: BotLike = "club",
    seed: int | None = None,
    *,
    bid: BotLike | None = None,
    play: BotLike | None = None,
    deals: int | None = None,
    lean: float | None = None,
) -> Bot:
    """A bot by its name, or from any function of a View.

    `bid` and `play` replace one half of it. `deals` sets how hard `expert` searches.
    `lean` is the tricks by which `people` overbids on average, or if negative, underbids.
    """
    bidding, playing = as_bot(kind if bid is None else bid), as_bot(kind if play is None else play)
    halves = [bidding.bidder, playing.player]
    if deals is not None:
        if not any(isinstance(half, Expert) for half in halves):
            raise OhHellError("Only the expert bot searches, so leave deals= out.")
        expert = Expert(whole(deals, "The expert's deals", 1, 100_000))
        halves = [expert if isinstance(half, Expert) else half for half in halves]
    alike = bidding.name == playing.name
    name = bidding.name if alike else f"{bidding.name} bidding, {playing.name} playing"
    if lean is not None:
        if not isinstance(halves[0], People):
            raise OhHellError("Only the people bot has a habit in its bids, so leave lean= out.")
        if (
            isinstance(lean, bool)
            or not isinstance(lean, Real)
            or not abs(float(lean)) <= MOST_LEAN
        ):
            raise OhHellError(
                f"The lean must be from -{MOST_LEAN} to {MOST_LEAN} tricks, not {lean!r:.40}."
            )
        halves[0] = People(float(lean))
        name += f" leaning {lean:+.2g}" if lean else ""
    return Bot(name, halves[0], halves[1], seed)


def as_bot(kind: BotLike) -> Bot:
    if isinstance(kind, Bot):
        return kind
    if callable(kind):
        learner = OneByOne(kind)
        try:
            signature(kind).bind(View)
        except TypeError:
            raise OhHellError(f"The bot {learner.name} must take one argument: the view.") from None
        except ValueError:
            pass  # some built-in functions do not say what they take
        return Bot(learner.name, learner, learner)
    name = one_of(kind, "A bot, unless it is a function of a View,", LEVELS)
    return Bot(name, LEVELS[name].player, LEVELS[name].player)
