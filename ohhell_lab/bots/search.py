"""Trying each move on the same hidden hands, and playing the round out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ..rules.cards import Card
from ..rules.house import Rules
from ..rules.view import Move, View
from ..sim.codes import NO_BID, Indices, Int8s, Mask, code, either, move_code, steps
from ..sim.deals import Deals
from ..sim.mixed import MixedTable
from ..sim.rounds import Rounds, points_by_place
from ..sim.standing import Standing
from ..sim.views import Boards, Player, Views
from .features import Float32s
from .hidden import unseen_cards
from .win_chances import winning_chances

MOST_ENDINGS = 16  # ways for the rest of the game to go, drawn for each playout
ENDINGS_WORK = 1_500_000  # fewer are drawn if they would mean adding up more scores than this


@dataclass(frozen=True)
class Tries:
    """Some moves to try. Each array is (playout,)."""

    deal: Indices
    move: Int8s  # a bid, or the code of a card
    twinned: Mask  # is it played out a second time, with another player in the mover's place?

    @classmethod
    def in_first_deals(cls, tries: Mapping[Move, int], twinned: float = 0) -> "Tries":
        """Each move in the first so many deals, of which the first share is twinned."""
        counts = list(tries.values())
        deal = np.concatenate([np.arange(count) for count in counts])
        move = np.repeat(np.array(list(map(move_code, tries)), np.int8), counts)
        return cls(deal, move, deal < twinned * np.repeat(counts, counts))

    @property
    def with_twins(self) -> Indices:
        """Every try, and then the twinned ones again."""
        return np.concatenate([np.arange(len(self.deal)), np.flatnonzero(self.twinned)])


@dataclass(frozen=True)
class Positions:
    """Many deals, with every hand known, and in each the moment at which one player must move."""

    rules: Rules
    deals: Deals
    standing: Standing
    place: Int8s  # (deal,): the mover's
    bids: Int8s  # (place, deal): NO_BID for one that is unheard, or still to come
    plays: tuple[int, ...] | None = None  # the cards so far, in every deal. None while bidding

    @classmethod
    def of(cls, view: View, deals: Deals) -> "Positions":
        count = len(deals.trump)
        bids = np.full((view.rules.players, count), NO_BID, np.int8)
        bids[: len(view.bids_made)] = np.array(view.bids_made, np.int8)[:, None]
        place = np.full(count, view.bidding_order.index(view.seat), np.int8)
        plays = None if view.bidding else tuple(code(card) for _, card in view.plays)
        return cls(view.rules, deals, Standing.of(view), place, bids, plays)

    def some(self, deals: Indices) -> "Positions":
        """A copy that holds only these deals, each as often as it is named."""
        place, bids = (part.take(deals, axis=-1) for part in (self.place, self.bids))
        standing = self.standing.some(deals)
        return Positions(self.rules, self.deals.some(deals), standing, place, bids, self.plays)

    def before_bidding(self, seats: Sequence[Player], rng: Generator) -> Iterator[Views]:
        """What each place sees in turn, as far as the last mover. `seats` make the unheard bids.

        In a deal whose mover has had their turn, what is seen means nothing.
        """
        rounds = Rounds(self.rules, self.deals, self.standing)
        unwanted = steps(self.rules.players) >= self.place
        table = self._table(seats, [], either(unwanted, 0, self.bids))
        for _ in range(self.place.max()):
            yield rounds.views()
            rounds.bid(table.bid(rounds.views(), rng))
        yield rounds.views()

    def play_out(
        self, tries: Tries, seats: Sequence[Player], me: Player, twin: Player, rng: Generator
    ) -> "Playouts":
        """Make each move. Then `me` or `twin` finishes the round, against `seats` by place."""
        which = tries.with_twins
        deal, move = tries.deal[which], tries.move[which]
        copies = self.some(deal)
        rounds = Rounds(self.rules, copies.deals, copies.standing)
        # Otherwise a slip by an opponent after one move, and not the other, would blur their gap.
        rounds.board.copy_of = deal
        bids = copies.bids
        if self.plays is None:
            bids = either(steps(self.rules.players) == copies.place, move, bids)
        else:
            for made in (*bids, *self.plays, move):
                rounds.move(made)
        is_twin = np.arange(len(which)) >= len(tries.deal)
        table = copies._table(seats, [(me, ~is_twin), (twin, is_twin)], bids)
        return Playouts(rounds.finish([table] * self.rules.players, rng), deal, copies.place)

    def _table(
        self, seats: Sequence[Player], movers: Sequence[tuple[Player, Mask]], bids: Int8s
    ) -> MixedTable:
        """Each of `movers` takes the mover's place in the deals that are marked for it."""
        players = list(dict.fromkeys([*seats, *(player for player, _ in movers)]))
        who = np.zeros_like(bids) + np.array(list(map(players.index, seats)), np.int8)[:, None]
        for player, theirs in movers:
            who = either((steps(len(seats)) == self.place) & theirs, players.index(player), who)
        return MixedTable(players, who, bids)


@dataclass(frozen=True)
class Playouts:
    """Rounds that were played to the end, in the order of their tries, and then the twins."""

    board: Boards
    deal: Indices  # (playout,)
    place: Int8s  # (playout,): the mover's

    def winning_chances(self, rng: Generator, bots: Sequence[str | None] | None = None) -> Float32s:
        """(place, playout), in a game. `bots` names each place's, and by default all are people."""
        board, standing = self.board, self.board.standing
        assert standing.totals is not None
        totals, to_come = standing.totals + points_by_place(board), standing.to_come
        endings = min(max(ENDINGS_WORK // (totals.size * len(to_come) + 1), 1), MOST_ENDINGS)
        return winning_chances(board.rules, totals, to_come, endings, rng, self.deal, bots)


def alike(view: View, among: Sequence[Move] | None = None) -> dict[Move, Move]:
    """Each legal move, and the highest one that is just the same: no live card lies between."""
    same: dict[Move, Move] = {}
    live = {*unseen_cards(view), *(card for _, card in view.trick)}
    above = None
    for move in among or view.legal_moves():  # cards come suit by suit, from high to low
        same[move] = move
        if isinstance(move, Card):
            if (
                above
                and above.suit == move.suit
                and not any(card.suit == move.suit and move <= card <= above for card in live)
            ):
                same[move] = same[above]
            above = move
    return same


def play_out(
    view: View, tries: Mapping[Move, int], deals: Deals, seats: Sequence[Player], rng: Generator
) -> Playouts:
    """Make each move in the first so many deals. Then each seat's player finishes the round."""
    table = [seats[seat] for seat in view.bidding_order]
    me = seats[view.seat]
    return Positions.of(view, deals).play_out(Tries.in_first_deals(tries), table, me, me, rng)
