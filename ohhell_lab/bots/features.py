"""What `strong` sees: a view turned into numbers.

The numbers are relative (unseen cards above this one, tricks still needed) and never name a rank
or a suit, so one network serves any number of players, decks and cards. Changing anything here
means training again.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..sim.codes import NO_TRUMP, RANK, Bytes, Mask, ones, power, steps, tally
from ..sim.views import Views
from .winners import TRICK, count_winners, would_lead

Floats = NDArray[np.float32]
CARD_FEATURES, TABLE_FEATURES, BID_FEATURES = 26, 42, 14


@dataclass(frozen=True)
class Sight:
    cards: Floats  # (slot, deal, feature)
    table: Floats  # (deal, feature)
    sure: Bytes  # (deal,): tricks that cannot be avoided
    guess: Floats  # (deal,): while bidding, the tricks that a club player would count


def _stacked(columns: list[ArrayLike], shape: tuple[int, ...], width: int) -> Floats:
    stack = np.zeros((width, *shape), np.float32)
    for row, column in enumerate(columns):
        stack[row] = column
    return np.ascontiguousarray(np.moveaxis(stack, 0, -1))


def _f(numbers: ArrayLike) -> Floats:
    return np.asarray(numbers, np.float32)


def sight(views: Views) -> Sight:
    board, hand = views.board, views.hand
    players, deals, left = board.rules.players, np.arange(len(views.place)), max(len(hand), 1)
    unseen = board.cards_out().copy()  # (card code, deal)
    above, length = np.zeros((2, *hand.shape), np.int8)
    for card, suit in zip(hand, views.suits, strict=True):
        unseen[card, deals] -= 1
        same = views.suits == suit
        length += ones(same)
        above += ones(same & (card > hand))
    up_to = unseen.reshape(4, 16, -1).copy()
    for rank in range(3, 15):
        up_to[:, rank] += up_to[:, rank - 1]
    spot = hand * np.intp(len(deals)) + deals
    twins, at_most = unseen.take(spot), up_to.take(spot)
    in_suit = up_to.take((views.suits + 14) * np.intp(len(deals)) + deals)
    higher, lower = _f(in_suit - at_most), _f(at_most - twins)
    is_trump = views.suits == board.trump
    trumps = _f((up_to[:, 14] * ones(16 * steps(4) == board.trump)).sum(axis=0))
    sure = is_trump & (in_suit - at_most + twins == 0)

    played = 0 if board.bidding else board.turn
    hidden = 52 * board.decks - board.trick * players - played - left - (board.upcard[0] > 0)
    each = left / max(int(hidden), 1)  # the chance that one opponent holds a given unseen card
    anybody, waiting = min(each * (players - 1), 1), min(each * (players - 1 - played), 1)
    rivals = higher + _f(twins) / 2

    others = steps(players) != views.place
    turns = steps(players) - board.led_by[board.trick]
    turns += ones(turns < 0) * players
    behind = others & (turns > played) & (not board.bidding)
    needs = (board.bids - board.won) * ones(others) * (not board.bidding)
    voids = board.voids()  # (suit, place, deal)
    may_trump = ~(voids & (16 * steps(4) == board.trump)[:, None]).any(axis=0)
    may_trump &= board.trump != NO_TRUMP
    suit_spot = (views.suits >> 4) * np.intp(len(deals)) + deals

    def void_among(who: Mask) -> Floats:
        return _f((voids & who).sum(axis=1, dtype=np.int8).take(suit_spot))

    beats = views.beats & views.legal & (played > 0)
    clear = np.exp(-waiting * rivals)
    card_columns: list[ArrayLike] = [
        is_trump,
        sure,
        rivals == 0,
        rivals == 1,
        twins > 0,
        rivals / np.maximum(_f(in_suit), 1),
        np.exp(-anybody * rivals),
        np.exp(-0.25 * anybody * rivals),
        clear,
        np.exp(-anybody * lower),
        np.exp(-0.25 * anybody * lower),
        np.exp(-each * _f(in_suit)),
        each * _f(in_suit) / 2,
        _f(length) / 4,
        length == 1,
        above == 0,
        above == length - 1,
        _f(above) / 3,
        np.minimum(_f(length - 1 - above) - anybody * higher, 2).clip(-4) / 3,
        (views.suits == views.led) & (played > 0),
        beats,
        beats * clear,
        np.minimum(void_among(others & may_trump & (needs > 0)), 2),
        np.minimum(void_among(others & may_trump & (needs <= 0)), 2),
        void_among(others) / (players - 1),
        np.minimum(void_among(behind & may_trump), 2),
    ]
    table_columns: list[ArrayLike] = [
        *(left / 8, 1 / left, players / 6, 2 / players, board.decks > 1, anybody),
        board.trump != NO_TRUMP,
        each * trumps / 2,
        np.exp(-anybody * trumps),
        board.rules.identical == "last" and board.decks > 1,
        board.rules.scoring.per_trick > board.rules.scoring.penalty,
    ]
    cards = _stacked(card_columns, hand.shape, CARD_FEATURES)
    if board.bidding:
        winners = count_winners(views)
        guess, certain = _f(winners.expected / TRICK), winners.sure
        table_columns += _bidding(views, guess, _f(winners.doubt / TRICK))
    else:
        guess, certain = np.zeros(len(deals), np.float32), tally(sure)
        table_columns += _playing(views, needs, others, behind, turns, certain)
        table_columns += [_f(tally(others & ~may_trump)) / (players - 1)]
    return Sight(cards, _stacked(table_columns, deals.shape, TABLE_FEATURES), certain, guess)


def _bidding(views: Views, guess: Floats, doubt: Floats) -> list[ArrayLike]:
    board, players = views.board, views.board.rules.players
    earlier = board.bids[: board.turn]
    surplus = _f(earlier.sum(axis=0)) - board.turn * board.cards / players
    return [
        *(guess / 3, np.minimum(guess, 1), doubt, surplus / 2, surplus / board.cards),
        *(board.turn / (players - 1), board.turn == players - 1, board.turn == players - 2),
        *(would_lead(views), board.rules.hooks(board.cards), len(views.hand) == 0),
        *(board.rules.first_lead == "dealer", board.rules.first_lead == "highest-bidder"),
        _f(earlier.max(axis=0, initial=0)) / 3,
        _f(tally(earlier == 0)) / players,
        _f(earlier[:1].sum(axis=0)) / 2,
        _f(earlier[-1:].sum(axis=0)) / 2,
    ]


def _playing(
    views: Views, needs: Bytes, others: Mask, behind: Mask, turns: Bytes, sure: Bytes
) -> list[ArrayLike]:
    board, players, left = views.board, views.board.rules.players, len(views.hand)
    need, wanting = views.need, np.clip(needs, 0, left)
    trick = board.played[board.trick, : board.turn]
    top = (ones(power(trick, views.led, board.trump) == views.best) * steps(board.turn)).max(
        axis=0, initial=0
    )
    winning = _f((needs * ones(turns == top)).sum(axis=0))
    following = _f((needs * ones(turns == (board.turn + 1) % players)).sum(axis=0))
    spare = left - _f(wanting.sum(axis=0)) - np.maximum(need, 0)
    return [
        *(
            need < 0,
            need == 0,
            need == 1,
            need == 2,
            _f(need).clip(-4) / 3,
            need == left,
            need > left,
        ),
        *((_f(need) / left).clip(-1, 1), need == sure, need < sure),
        *(board.turn == 0, board.turn == players - 1, (players - 1 - board.turn) / 4),
        *(spare.clip(-6, 6) / 2, (spare / left).clip(-2, 2)),
        *(_f(tally(behind & (needs > 0))) / 2, _f(tally(behind & (needs == 0))) / 3),
        *(_f(tally(behind & (needs < 0))), _f((wanting * ones(behind)).sum(axis=0)) / left),
        *(
            _f(tally(others & (needs > 0))) / 3,
            _f(tally(needs < 0)),
            _f(wanting.max(axis=0)) / left,
        ),
        *(winning.clip(-1, 3) / 2, (winning == 0) & (board.turn > 0), following.clip(-1, 3) / 2),
        *(
            views.best > 16,
            (views.led == board.trump) & (board.turn > 0),
            _f(views.best & RANK) / 14,
        ),
        board.trick / board.cards,
        _f(views.need + (board.won * ones(~others)).sum(axis=0)) / 4,
    ]


def bid_features(views: Views, seen: Sight, bids: Bytes) -> Floats:
    """(candidate, deal, feature), for candidate bids of (candidate, deal)."""
    board = views.board
    gap = _f(bids) - seen.guess
    to_come = (board.rules.players - 1 - board.turn) * board.cards / board.rules.players
    over = _f(board.bids[: board.turn].sum(axis=0)) + bids + to_come - board.cards
    columns: list[ArrayLike] = [
        *(bids == 0, bids == 1, bids == 2, _f(bids) / 4, _f(bids) / board.cards),
        *(bids == board.cards, bids == seen.sure, gap / 2, gap.clip(-1, 1), np.abs(gap) / 2),
        *(over.clip(-6, 6) / 3, over.clip(-1, 1)),
        bids > board.bids[: board.turn].max(axis=0, initial=-1),
    ]
    return _stacked(columns, bids.shape, BID_FEATURES)
