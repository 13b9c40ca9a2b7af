"""One turn of many rounds at once, with a quick guess at each position's answer and idea.

`strong`'s own ratings are a thousand times quicker than playing the moves out.
"""

import json
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.random import Generator

from ..bots.club import Club
from ..bots.people import People
from ..bots.strong import Strong
from ..odds.intervals import Float64s
from ..rules.view import Move
from ..sim.codes import CARD_OF, RANK, SUIT, Indices, Int8s, Mask, power, steps
from ..sim.views import Views, beats
from ..storage.shipped import DATA
from .wanted import BID, DISCARD, FOLLOW, HOOKED, KINDS, LEAD, TRUMP

SIGNS = DATA / "idea_signs.json"
ALIKE = 0.25  # points at classic stakes: moves that are rated this close may be equals


@dataclass(frozen=True)
class Moment:
    """One turn of many rounds, with each legal move rated. Arrays are (candidate, deal)."""

    views: Views
    moves: Int8s
    behind: Float64s  # the best move, in points at classic stakes. Infinite if it is not legal
    chances: Float64s  # that `people` makes the move
    by_club: Int8s  # (deal,)
    sure: Int8s  # (deal,): the trumps that cannot lose

    @classmethod
    def of(cls, views: Views, point: float, rng: Generator) -> "Moment":
        """`point` is what a classic point is worth under these rules."""
        options, points = Strong().values(views)
        chances = People().chances(views).astype(float)
        if views.board.bidding:
            chances = np.take_along_axis(chances, options.moves.astype(np.intp), axis=0)
        by_club = (Club().bid if views.board.bidding else Club().play)(views, rng)
        behind = (points.max(axis=0) - points).astype(float) / point
        return cls(views, options.moves, behind, chances, by_club, options.seen.sure)

    @cached_property
    def best(self) -> Mask:
        return self.behind <= ALIKE

    def best_in(self, deal: int) -> list[Move]:
        codes = self.moves[self.best[:, deal], deal].tolist()
        return [code if self.views.board.bidding else CARD_OF[code] for code in codes]

    @property
    def lead(self) -> Float64s:
        """(deal,): of the best move over the next. It is 0 where there is no other."""
        lead = np.where(self.best, np.inf, self.behind).min(axis=0)
        return np.where(np.isfinite(lead), lead, 0)

    def cost(self, moves: Int8s) -> Float64s:
        """(deal,)"""
        return np.asarray(np.where(self.moves == moves, self.behind, np.inf).min(axis=0))

    @cached_property
    def kinds(self) -> Indices:
        """(deal,): as `kind_at` has them, by their places in KINDS."""
        views = self.views
        if views.board.bidding:
            return np.where(views.barred >= 0, KINDS.index(HOOKED), KINDS.index(BID))
        if views.board.turn == 0:
            return np.full(len(views.place), KINDS.index(LEAD))
        holds = [(views.suits == suit).any(axis=0) for suit in (views.led, views.board.trump)]
        return np.select(holds, [KINDS.index(FOLLOW), KINDS.index(TRUMP)], KINDS.index(DISCARD))

    def _highest(self, liking: Float64s) -> Int8s:
        return np.asarray(np.take_along_axis(self.moves, liking.argmax(axis=0)[None], axis=0)[0])

    @cached_property
    def signs(self) -> dict[str, Mask]:
        """(deal,) each: what shows at a glance, of the best move and the most tempting other."""
        best = self._highest(-self.behind)
        other = self._highest((self.chances + (self.moves == self.by_club)) * ~self.best)
        signs = {kind: self.kinds == number for number, kind in enumerate(KINDS)}
        if not self.views.board.bidding:
            return signs | self._signs_in_play(best, other)
        return signs | {
            "bids either side of the hook": best + other == 2 * self.views.barred,
            "a bid below the sure tricks": other < self.sure,
        }

    def _signs_in_play(self, best: Int8s, other: Int8s) -> dict[str, Mask]:
        views, board = self.views, self.views.board
        players = board.rules.players
        turns_after_ours = (steps(players) - views.place) % players
        to_play = (turns_after_ours > 0) & (turns_after_ours < players - board.turn)
        signs = {
            "needs no trick": views.need == 0,
            "needs one trick": views.need == 1,
            "needs most tricks": 2 * views.need > len(views.hand),
            "sure trumps are enough": (self.sure >= views.need) & (views.need > 0),
            "plays last": ~to_play.any(axis=0),
            "somebody to play needs a trick": (to_play & (board.bids > board.won)).any(axis=0),
            "best is higher in the same suit": (best & SUIT == other & SUIT) & (best > other),
            "best is lower in the same suit": (best & SUIT == other & SUIT) & (best < other),
            "neither is a trump": (best & SUIT != board.trump) & (other & SUIT != board.trump),
            "best has the higher rank": best & RANK > other & RANK,
        }
        for name, card, unlike in (("best", best, other), ("other", other, best)):
            suit = card & SUIT
            led = views.led if board.turn else suit
            mates = (views.suits == suit) & (views.hand != card)
            void = (board.voids() & (16 * steps(4) == led)[:, None] & to_play).any(axis=(0, 1))
            ahead = beats(power(card, led, board.trump), views.best, board.rules)
            high = (mates & (views.hand > card) & (views.hand & RANK >= 11)).any(axis=0)
            pair = mates.sum(axis=0) == 1
            side_card = (suit != board.trump) & (views.suits == board.trump).any(axis=0)
            signs |= {
                f"{name} is ahead in the trick": ahead,
                f"{name} is ahead, before a void": ahead & void & (led != board.trump),
                f"{name} is a trump": suit == board.trump,
                f"{name} is a queen or better": card & RANK >= 12,
                f"{name} is a six or lower": card & RANK <= 6,
                f"{name} is alone in its suit": ~mates.any(axis=0),
                f"{name} is beside a high card": high,
                f"{name} alone guards a high card": high & pair & (suit != unlike & SUIT),
                f"{name} makes a void, beside trumps": ~mates.any(axis=0) & side_card,
            }
        ducks = signs["other is ahead in the trick"] & ~signs["best is ahead in the trick"]
        goes_under = signs["other is a trump"] & ~signs["other is ahead in the trick"]
        saves_it = goes_under & ~signs["best is a trump"] & (views.need > 0)
        waits = signs["other is ahead, before a void"] & ~signs["best is ahead, before a void"]
        return signs | {
            "waits to trump, before a void": waits & signs["other is a trump"] & (views.need > 0),
            "ducks, and sure trumps are enough": ducks & signs["sure trumps are enough"],
            "keeps one of two losing trumps": saves_it & ((views.suits == board.trump).sum(0) > 1),
        }

    def chance_of(self, idea: str) -> Float64s:
        """(deal,): that the coach would name this idea, going by the signs. 1 for a new idea."""
        ideas, weights = learned()
        if idea not in ideas:
            return np.ones(len(self.by_club))
        known = [name for name in self.signs if name in weights]
        liking = np.array([weights[name] for name in known]).T @ [self.signs[n] for n in known]
        odds = np.exp(liking)
        return np.asarray(odds[ideas.index(idea)] / odds.sum(axis=0))


@cache
def learned() -> tuple[list[str], dict[str, list[float]]]:
    """The ideas, and for each sign how far it speaks for each of them."""
    stored = json.loads(SIGNS.read_text(encoding="utf-8"))
    return stored["ideas"], stored["weights"]
