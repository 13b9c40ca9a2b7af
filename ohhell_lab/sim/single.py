"""Conversions between one `View` of the rule book and a batch of them."""

from collections.abc import Callable

import numpy as np

from ..rules.cards import Hand
from ..rules.tricks import Play
from ..rules.view import Move, View
from .codes import CARD_OF, NO_BID, SUIT_OF, Int8s, code, move_code, power, suit_code
from .standing import Standing
from .views import Boards, Views


def _column(*values: int) -> Int8s:
    return np.array(values, np.int8)[:, None]


def as_batch(view: View) -> Views:
    """A batch of one. The view's own seat must be the one to move."""
    order = view.bidding_order
    upcard, trump = _column(code(view.upcard), suit_code(view.trump))
    board = Boards.opening(view.rules, view.cards, upcard, trump, Standing.of(view))
    board.bids[: len(view.bids_made)] = _column(*view.bids_made)
    board.won[:] = _column(*(view.won[seat] for seat in order))
    board.bidding, board.trick = view.bidding, len(view.tricks)
    board.turn = order.index(view.seat) if view.bidding else len(view.trick)
    for number, trick in enumerate((*view.tricks, view.trick)):
        board.played[number, : len(trick)] = _column(*(code(play.card) for play in trick))
        board.led_by[number] = order.index(trick[0].seat if trick else view.seat)
    need = (view.bids[view.seat] or 0) - view.won[view.seat]
    place, needs, best = _column(order.index(view.seat), need, 0)
    views = Views(board, place, _column(*map(code, view.hand)), needs, best)
    views.best = power(board.played[board.trick, : len(view.trick)], views.led, trump).max(
        axis=0, initial=0
    )
    if view.blind:
        views.seen = _column(*(code(view.seen[seat]) for seat in order))
    return views


def deal_by_deal(views: Views, choose: Callable[[View], Move]) -> Int8s:
    """A batch's moves, from a player who can only think about one deal at a time."""
    moves = np.zeros_like(views.place)
    for deal in range(len(moves)) if views.asked is None else np.flatnonzero(views.asked):
        moves[deal] = move_code(choose(one_view(views, int(deal))))
    return moves


def one_view(views: Views, deal: int) -> View:
    """One deal of a batch. Its seats are the places, so the last seat deals."""
    board, players = views.board, views.board.rules.players
    tricks = [
        tuple(Play((lead + turn) % players, CARD_OF[c]) for turn, c in enumerate(cards) if c)
        for lead, cards in zip(
            board.led_by[: board.trick + 1, deal].tolist(),
            board.played[: board.trick + 1, :, deal].tolist(),
            strict=True,
        )
    ]
    standing = board.standing.some(np.array([deal]))
    return View(
        rules=board.rules,
        cards=board.cards,
        dealer=players - 1,
        upcard=CARD_OF.get(int(board.upcard[deal])),
        trump=SUIT_OF.get(int(board.trump[deal])),
        leaders=tuple(np.flatnonzero(standing.leading).tolist()),
        totals=() if standing.totals is None else tuple(standing.totals[:, 0].tolist()),
        to_come=standing.to_come,
        bids=tuple(None if bid == NO_BID else bid for bid in board.bids[:, deal].tolist()),
        won=tuple(board.won[:, deal].tolist()),
        tricks=tuple(tricks[:-1]),
        trick=tricks[-1],
        sealed_bids=board.turn - len(board.heard) if board.bidding else 0,
        seat=int(views.place[deal]),
        hand=Hand(CARD_OF[card] for card in views.hand[:, deal].tolist()),
        seen=() if views.seen is None else tuple(map(CARD_OF.get, views.seen[:, deal].tolist())),
    )
