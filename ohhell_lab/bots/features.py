"""What `strong` sees: a view turned into numbers.

The numbers are relative (unseen cards above this one, tricks still needed) and never name a rank
or a suit, so one network serves any number of players, decks and cards. Changing anything here
means training again.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..sim.codes import NO_TRUMP, RANK, Int8s, Mask, ones, power, steps, tally
from ..sim.rounds import extra_tricks_pay
from ..sim.views import Views
from .winners import TRICK, count_winners, would_lead

Float32s = NDArray[np.float32]
Inputs = dict[str, ArrayLike]  # the names are for the reader: the network knows only their order
CARD_FEATURES, TABLE_FEATURES, BID_FEATURES = 26, 42, 14


@dataclass(frozen=True)
class NetworkInputs:
    """A batch of views as the numbers that a network takes: some by card, some for the table."""

    card_rows: Float32s  # (feature, slot, deal)
    table_rows: Float32s  # (feature, deal)
    sure: Int8s  # (deal,): tricks that cannot be avoided
    guess: Float32s  # (deal,): while bidding, the tricks that a club player would count

    @cached_property
    def cards(self) -> Float32s:
        return features_last(self.card_rows)

    @cached_property
    def table(self) -> Float32s:
        return features_last(self.table_rows)


def features_last(rows: Float32s) -> Float32s:
    return np.ascontiguousarray(np.moveaxis(rows, 0, -1))


def _stacked(inputs: Inputs, shape: tuple[int, ...], width: int) -> Float32s:
    stack = np.empty((width, *shape), np.float32)
    stack[len(inputs) :] = 0
    for row, column in enumerate(inputs.values()):
        stack[row] = column
    return stack


def _float(numbers: ArrayLike) -> Float32s:
    return np.asarray(numbers, np.float32)


def _total(counts: Int8s, where: Mask) -> Float32s:
    """Down the first axis. Left to itself, NumPy would slowly widen each byte to eight."""
    return _float(np.add.reduce(counts * ones(where), axis=0, dtype=np.int16))


def network_inputs(views: Views) -> NetworkInputs:
    board, hand = views.board, views.hand
    players = board.rules.players
    deals = np.arange(len(views.place))
    left = max(len(hand), 1)
    unseen = board.cards_out().copy()  # (card code, deal)
    spot = hand * np.intp(len(deals)) + deals  # flat indices are several times faster
    np.subtract.at(unseen.ravel(), spot.ravel(), np.int8(1))
    same = views.suits[:, None] == views.suits  # (other slot, slot, deal)
    length, above = tally(same), tally(same & (hand[:, None] > hand))
    twins = unseen.take(spot)  # first: to save a copy, the running sums below overwrite `unseen`
    up_to = unseen.reshape(4, 16, -1)
    for rank in range(3, 15):
        up_to[:, rank] += up_to[:, rank - 1]
    at_most = up_to.take(spot)
    in_suit = up_to.take((views.suits + 14) * np.intp(len(deals)) + deals)
    higher, lower = _float(in_suit - at_most), _float(at_most - twins)
    is_trump = views.suits == board.trump
    trump_suit = 16 * steps(4) == board.trump
    trumps = _total(up_to[:, 14], trump_suit)
    sure = is_trump & (in_suit - at_most + twins == 0)

    played = 0 if board.bidding else board.turn
    hidden = board.rules.pack(board.cards).size - board.trick * players - played - left
    # The chance that one opponent, any of them, or any yet to play holds a given unseen card.
    share = left / np.maximum(hidden - (board.set_aside > 0), 1)
    each, anybody = _float(share), _float(np.minimum(share * (players - 1), 1))
    waiting = _float(np.minimum(share * (players - 1 - played), 1))
    rivals, suit_out = higher + _float(twins) / 2, _float(in_suit)

    others = steps(players) != views.place
    turns = steps(players) - board.led_by[board.trick]
    turns += ones(turns < 0) * players
    behind = others & (turns > played)
    needs = (board.bids - board.won) * ones(others)
    voids = board.voids()  # (suit, place, deal)
    may_trump = ~(voids & trump_suit[:, None]).any(axis=0)
    may_trump &= board.trump != NO_TRUMP
    suit_spot = (views.suits >> 4) * np.intp(len(deals)) + deals

    def void_among(who: Mask, most: int) -> ArrayLike:
        if not board.plays:
            return 0
        by_suit: Int8s = ones(voids & who).sum(axis=1, dtype=np.int8)
        return by_suit.clip(0, most).take(suit_spot)

    beats = views.beats & views.legal if played else False
    clear = np.exp(-waiting * rivals)
    card_columns: Inputs = {
        "is trump": is_trump,
        "is a sure winner": sure,
        "no rival is out": rivals == 0,
        "one rival is out": rivals == 1,
        "a twin is out": twins > 0,
        "rivals' share of the suit": rivals / suit_out.clip(1, np.inf),
        "nobody holds a rival": np.exp(-anybody * rivals),
        "few hold a rival": np.exp(-0.25 * anybody * rivals),
        "nobody yet to play holds a rival": clear,
        "nobody holds a lower card": np.exp(-anybody * lower),
        "few hold a lower card": np.exp(-0.25 * anybody * lower),
        "an opponent is void": np.exp(-each * suit_out),
        "an opponent's length": each * suit_out / 2,
        "our length": _float(length) / 4,
        "is a singleton": length == 1,
        "is our highest": above == 0,
        "is our lowest": above == length - 1,
        "our cards above it": _float(above) / 3,
        "guards to spare": (_float(length - 1 - above) - anybody * higher).clip(-4, 2) / 3,
        "follows suit": views.suits == views.led if played else False,
        "beats the trick so far": beats,
        "wins the trick": beats * clear,
        "may trump, and want to": void_among(others & may_trump & (needs > 0), 2),
        "may trump, and will not": void_among(others & may_trump & (needs <= 0), 2),
        "share known to be void": _float(void_among(others, players)) / (players - 1),
        "yet to play, and may trump": void_among(behind & may_trump, 2),
    }
    table_columns: Inputs = {
        "cards left": left / 8,
        "one over cards left": 1 / left,
        "players": players / 6,
        "one over players": 2 / players,
        "several decks": board.decks > 1,
        "an unseen card is in play": anybody,
        "there is a trump suit": board.trump != NO_TRUMP,
        "an opponent's trumps": each * trumps / 2,
        "nobody holds a trump": np.exp(-anybody * trumps),
        "the last twin wins": board.rules.last_identical_wins and board.decks > 1,
        "extra tricks pay": extra_tricks_pay(board.rules.scoring),
    }
    cards = _stacked(card_columns, hand.shape, CARD_FEATURES)
    if board.bidding:
        winners = count_winners(views)
        guess, certain = _float(winners.expected / TRICK), winners.sure
        table_columns |= _bidding(views, guess, _float(winners.doubt / TRICK))
    else:
        guess, certain = np.zeros(len(deals), np.float32), tally(sure)
        table_columns |= _playing(views, needs, others, behind, turns, certain)
        table_columns["share out of trumps"] = _float(tally(others & ~may_trump)) / (players - 1)
    return NetworkInputs(
        cards, _stacked(table_columns, deals.shape, TABLE_FEATURES), certain, guess
    )


def _bidding(views: Views, guess: Float32s, doubt: Float32s) -> Inputs:
    board, players = views.board, views.board.rules.players
    earlier = board.heard
    heard = len(board.heard)
    leader = board.rules.fixed_leader(players)
    surplus = _float(earlier.sum(axis=0)) - heard * board.cards / players
    # With sealed bids everybody looks like the first bidder. The network only ever saw a first
    # bidder who did not lead when the dealer led, so that is what it is told.
    dealer_leads = leader == players - 1 or (board.rules.sealed and ~would_lead(views))
    return {
        "winners counted": guess / 3,
        "a first winner": np.minimum(guess, 1),
        "doubt in the count": doubt,
        "others' bids above their share": surplus / 2,
        "the same, for each card": surplus / board.cards,
        "share of bids heard": heard / (players - 1),
        "we bid last": heard == players - 1,
        "we bid last but one": heard == players - 2,
        "we would lead": would_lead(views),
        "the hook applies": board.rules.hooks(board.cards),
        "we are blind": len(views.hand) == 0,
        "the dealer leads": dealer_leads,
        "the bids decide who leads": leader is None,
        "highest bid": _float(earlier.max(axis=0, initial=0)) / 3,
        "share of zero bids": _float(tally(earlier == 0)) / players,
        "first bid": _float(earlier[:1].sum(axis=0)) / 2,
        "latest bid": _float(earlier[-1:].sum(axis=0)) / 2,
    }


def _playing(
    views: Views, needs: Int8s, others: Mask, behind: Mask, turns: Int8s, sure: Int8s
) -> Inputs:
    board = views.board
    players = views.board.rules.players
    left = len(views.hand)
    need, wanting = views.need, np.clip(needs, 0, left)
    trick = board.played[board.trick, : board.turn]
    top = (ones(power(trick, views.led, board.trump) == views.best) * steps(board.turn)).max(
        axis=0, initial=0
    )
    winning = _total(needs, turns == top)
    following = _total(needs, turns == (board.turn + 1) % players)
    spare = left - _total(wanting, others) - need.clip(0, board.cards)
    return {
        "we are over": need < 0,
        "we need none": need == 0,
        "we need one": need == 1,
        "we need two": need == 2,
        "tricks we need": _float(need).clip(-4, np.inf) / 3,
        "we need all": need == left,
        "we need more than all": need > left,
        "share of tricks we need": (_float(need) / left).clip(-1, 1),
        "sure winners are just enough": need == sure,
        "sure winners are too many": need < sure,
        "we lead": board.turn == 0,
        "we play last": board.turn == players - 1,
        "players yet to play": (players - 1 - board.turn) / 4,
        "tricks nobody wants": spare.clip(-6, 6) / 2,
        "share of tricks nobody wants": (spare / left).clip(-2, 2),
        "yet to play, and short": _float(tally(behind & (needs > 0))) / 2,
        "yet to play, and exact": _float(tally(behind & (needs == 0))) / 3,
        "yet to play, and over": _float(tally(behind & (needs < 0))),
        "share wanted by those yet to play": _total(wanting, behind) / left,
        "others who are short": _float(tally(others & (needs > 0))) / 3,
        "others who are over": _float(tally(needs < 0)),
        "most that anybody wants": _float(wanting.max(axis=0)) / left,
        "need of the one winning": winning.clip(-1, 3) / 2,
        "the one winning wants no more": (winning == 0) & (board.turn > 0),
        "need of the next player": following.clip(-1, 3) / 2,
        "a trump is winning": views.best > 16,
        "trump was led": (views.led == board.trump) & (board.turn > 0),
        "rank to beat": _float(views.best & RANK) / 14,
        "share of tricks played": board.trick / board.cards,
        "our bid": (need + _total(board.won, ~others)) / 4,
    }


def bid_features(views: Views, seen: NetworkInputs, bids: Int8s) -> Float32s:
    """(feature, candidate, deal), for candidate bids of (candidate, deal)."""
    board = views.board
    gap = _float(bids) - seen.guess
    to_come = (board.rules.players - 1 - len(board.heard)) * board.cards / board.rules.players
    over = _float(board.heard.sum(axis=0)) + bids + to_come - board.cards
    columns: Inputs = {
        "is zero": bids == 0,
        "is one": bids == 1,
        "is two": bids == 2,
        "size": _float(bids) / 4,
        "share of the tricks": _float(bids) / board.cards,
        "is every trick": bids == board.cards,
        "is the sure winners": bids == seen.sure,
        "above the count": gap / 2,
        "just above the count": gap.clip(-1, 1),
        "distance from the count": np.abs(gap) / 2,
        "the table will be over by": over.clip(-6, 6) / 3,
        "the table will be just over": over.clip(-1, 1),
        "is the highest so far": bids > board.heard.max(axis=0, initial=-1),
    }
    return _stacked(columns, bids.shape, BID_FEATURES)
