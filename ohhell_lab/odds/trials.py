"""What came of trying some moves, kept as sums, so that more deals take no more room."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ..bots.bot import Bot, as_bot
from ..bots.hidden import Layouts, layouts
from ..bots.search import Playouts, Positions, Tries
from ..rules.view import Move, View
from ..sim.codes import Int8s, Mask, ones
from ..sim.rounds import points_table
from .intervals import Float64s
from .loose import small_cards
from .proofs import rival
from .seating import PEOPLE, Seating

# What is added up for each move. DEALT counts its deals, and TRIED those in which the hook allowed
# it. SCORED is the points in all of them, with the player's own choice where it was barred. WINS
# counts the games won, and SPOILT a rival's missed bids. TWINS counts the deals that were played
# again as most people play, and SLIPS how many fewer bids were then made.
DEALT, TRIED, MADE, POINTS, SCORED, WINS, SPOILT, TWINS, SLIPS = MEASURES = range(9)
OUT_OF = dict.fromkeys(MEASURES, TRIED) | {TRIED: DEALT, SCORED: DEALT, SLIPS: TWINS}
TWINNED = 0.4  # the share of a bid's deals that are played twice
QUICK_TWINS = 100  # the most such deals in one step, where rough figures will do
NONE = 1e-9  # in place of a count of zero, for a bid that the hook never allowed
KEPT = 3_000  # deals whose playouts are kept for the coach. Of later ones, only sums are kept


@dataclass(frozen=True)
class Finished:
    """The rounds that one step played out, card by card, grouped by the move that was tried."""

    tries: tuple[int, ...]  # by move: it was made in the first so many deals
    bids: Int8s  # (place, round)
    played: Int8s  # (trick, turn, round)
    led_by: Int8s  # (trick, round), and then the last trick's winner


@dataclass(frozen=True)
class Trials:
    """The sums of what happened when each move was tried on many deals of the hidden cards.

    Adding two pools their deals. Families of deals are independent, so errors go by them.
    """

    deals: int  # of hidden hands; a move may have been tried on fewer
    sums: Float64s  # (measure, move)
    products: Float64s  # (measure, move, measure, move): of each family's sums
    loosened: frozenset[int]
    finished: tuple[Finished, ...]
    steps: int
    work_to_deal: int  # what the sampler spent on reading the others' moves
    most_work_to_deal: int  # in any one step

    @classmethod
    def of(
        cls, by_family: Float64s, found: Layouts, finished: tuple[Finished, ...] = ()
    ) -> "Trials":
        products = np.tensordot(by_family, by_family, (2, 2))
        return cls(
            deals=len(found.family),
            sums=by_family.sum(axis=2),
            products=products,
            loosened=found.loosened,
            finished=finished,
            steps=1,
            work_to_deal=found.work,
            most_work_to_deal=found.work,
        )

    def __add__(self, other: "Trials") -> "Trials":
        return Trials(
            self.deals + other.deals,
            self.sums + other.sums,
            self.products + other.products,
            self.loosened | other.loosened,
            self.finished + (other.finished if self.deals < KEPT else ()),
            self.steps + other.steps,
            self.work_to_deal + other.work_to_deal,
            max(self.most_work_to_deal, other.most_work_to_deal),
        )

    @property
    def tried(self) -> Float64s:
        return np.asarray(self.sums[TRIED])

    def mean(self, measure: int) -> Float64s:
        return mean_of(self.sums, measure)

    def covariance(self, measure: int, other: int | None = None) -> Float64s:
        """(move, move), of the means of a measure with themselves, or with those of another."""
        other = measure if other is None else other
        rows, columns = self.mean(measure)[:, None], self.mean(other)
        down, across, products = OUT_OF[measure], OUT_OF[other], self.products
        spread = products[measure, :, other] + rows * columns * products[down, :, across]
        spread -= rows * products[down, :, other] + columns * products[measure, :, across]
        return np.asarray(spread / np.outer(*np.maximum(self.sums[[down, across]], NONE)))

    def error(self, measure: int, against: int | None = None) -> Float64s:
        """One standard error of each move's mean, or of its gap to another move's."""
        moving = self.covariance(measure)
        variance = moving.diagonal()
        if against is not None:
            variance = variance + variance[against] - 2 * moving[against]
        return np.asarray(np.sqrt(np.maximum(variance, 0)))

    @property
    def effective(self) -> Float64s:
        """(move,): the number of independent deals that would pin its chance down as well."""
        chance, tried = self.mean(MADE), np.maximum(self.tried, NONE)
        # With hardly any hits, or misses, we cannot tell how alike a family is: assume the worst.
        family = self.products[TRIED, :, TRIED].diagonal() / tried
        spread = (self.error(MADE) * tried) ** 2 + 2 * family
        return np.asarray(tried / np.maximum(spread / (tried * chance * (1 - chance) + 2), 1))


def mean_of(sums: Float64s, measure: int) -> Float64s:
    """From sums whose first axis is the measure."""
    return np.asarray(sums[measure] / np.maximum(sums[OUT_OF[measure]], NONE))


def pooled_slips(sums: Float64s, weight: int) -> Float64s:
    """(group, bid): how much less often most people make the bid, from (measure, group, bid).

    That differs little between like hands. So each group leans on all that tried the same bid,
    which together count as `weight` deals.
    """
    in_all = mean_of(sums.sum(axis=1), SLIPS)
    return np.asarray((sums[SLIPS] + weight * in_all) / (sums[TWINS] + weight))


def usual_player(players: Sequence[Bot]) -> Bot:
    """Who plays cards as most people do: one of these if possible, to be asked along with it."""
    person = as_bot(PEOPLE)
    return next((bot for bot in players if bot.player == person.player), person)


def twinned_share(cards: int, me: Bot) -> float:
    """None are played twice where the second time could be no different."""
    return 0 if cards == 1 or usual_player([me]) is me else TWINNED


def measures(played: Playouts, tries: Tries, bidding: bool, certain: Mask) -> Float64s:
    """(measure, try). WINS and SPOILT are left at zero.

    `certain` marks the tries after which the rules show a safe way. That counts as made, whether
    or not our bot found it.
    """
    board, count = played.board, len(tries.deal)
    ours = played.place, np.arange(len(played.place))
    bid, won = board.bids[ours], board.won[ours]
    allowed = (bid == tries.move[tries.with_twins]) | (not bidding)
    won[:count] = np.where(certain & allowed[:count], bid[:count], won[:count])
    made = allowed & (won == bid)
    tables = [points_table(board.rules.scoring, board.cards, lead) for lead in (False, True)]
    leading = np.broadcast_to(board.standing.leading, board.bids.shape)[ours]
    points = np.array(tables)[ones(leading), bid, won]

    found = np.zeros((len(MEASURES), count))
    found[DEALT] = 1
    found[TRIED] = allowed[:count]
    found[MADE] = made[:count]
    found[SCORED] = points[:count]
    found[POINTS] = found[SCORED] * found[TRIED]
    found[TWINS, tries.twinned] = allowed[count:]
    found[SLIPS, tries.twinned] = found[MADE, tries.twinned] - made[count:]
    return found


def try_moves(
    view: View,
    seating: Seating,
    tries: Mapping[Move, int],
    certain: Collection[Move],
    loosened: frozenset[int],
    most_work: float,
    deals: int,
    rng: Generator,
    quick: bool = False,
) -> Trials:
    """Play each move out on the same fresh hidden hands, or on as many of them as `tries` says."""
    found = layouts(view, seating.bots, deals, rng, loosened, small_cards(view), most_work, quick)
    wanted = {move: min(count, deals) for move, count in tries.items()}
    weights = np.ones(deals)
    sums, finished = sums_by_family(view, seating, wanted, certain, found, weights, rng, quick)
    return Trials.of(sums, found, (finished,))


def sums_by_family(
    view: View,
    seating: Seating,
    wanted: Mapping[Move, int],
    certain: Collection[Move],
    found: Layouts,
    weights: Float64s,
    rng: Generator,
    quick: bool = False,
) -> tuple[Float64s, Finished]:
    """(measure, move, family), from playing each move out in the first so many of these deals."""
    me = seating.players[view.seat]
    seats = [seating.players[seat] for seat in view.bidding_order]
    twinned = twinned_share(view.cards, me) if view.bidding else 0
    if quick:
        twinned = min(twinned, QUICK_TWINS / max(wanted.values()))
    tries = Tries.in_first_deals(wanted, twinned)
    played = Positions.of(view, found.deals).play_out(tries, seats, me, usual_player(seats), rng)
    board, count = played.board, len(tries.deal)

    move = np.repeat(np.arange(len(wanted)), list(wanted.values()))
    safe = np.array([each in certain for each in wanted])
    measured = measures(played, tries, view.bidding, safe[move])
    if view.totals:
        place = view.bidding_order.index(view.seat)
        bots = [
            None if n == place else seating.bots[seat].stand_in.name
            for n, seat in enumerate(view.bidding_order)
        ]
        measured[WINS] = played.winning_chances(rng, bots)[place, :count]
    if (seat := rival(view)) is not None:
        measured[SPOILT] = (board.bids != board.won)[view.bidding_order.index(seat), :count]

    families = int(found.family.max()) + 1
    cell = move * families + found.family[tries.deal]
    sums = [
        np.bincount(cell, row, len(wanted) * families) for row in measured * weights[tries.deal]
    ]
    rounds = (part[..., :count] for part in (board.bids, board.played, board.led_by))
    finished = Finished(tuple(wanted.values()), *rounds)
    return np.reshape(sums, (len(MEASURES), len(wanted), families)), finished
