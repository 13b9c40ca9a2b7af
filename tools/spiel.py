"""OpenSpiel's Oh Hell, as an outside referee and a peer to measure against."""

from typing import Any

import pyspiel

from ohhell_lab import Card, Round, Suit
from ohhell_lab.rules.view import Move

SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)


def action(move: Move) -> int:
    return 4 * (move.rank - 2) + SUITS.index(move.suit) if isinstance(move, Card) else 52 + move


def move(action: int) -> Move:
    return Card(action // 4 + 2, SUITS[action % 4]) if action < 52 else action - 52


def game(players: int, cards: int) -> Any:
    return pyspiel.load_game("oh_hell", {"players": players, "num_tricks_fixed": cards})


def state(played: Round, of: Any) -> Any:
    """The same round, at the same moment."""
    assert played.upcard is not None, "OpenSpiel always turns up a card"
    dealt = [card for row in zip(*played.dealt, strict=True) for card in row]
    same = of.new_initial_state()
    for step in (played.cards, played.dealer, *map(action, (*dealt, played.upcard, *played.moves))):
        same.apply_action(step)
    return same
