"""The showdown: each player's seven cards, with the best five raised."""

from ..club.poker import PokerHand, Showdown
from ..rules.cards import Hand
from . import cards
from .markup import Drawing, at, box, shortened, text
from .pad import pot_words

WIDTH, HEIGHT, SCALE = 372, 124, 0.78


def seat(name: str, hand: Hand, best: PokerHand, winner: bool) -> Drawing:
    spare = hand
    for card in best.cards:
        spare = spare.without(card)
    five = (at(36 + 49 * n, 77, cards.face(c), scale=SCALE) for n, c in enumerate(best.cards))
    rest = (at(296 + 42 * n, 88, cards.face(c), scale=SCALE * 0.8) for n, c in enumerate(spare))
    edge = {"stroke": cards.GOLD, "stroke_width": 4} if winner else {}
    who, star = (f"{name}, a winner,", "★ ") if winner else (name, "")
    said = f"{who} has {best.words}: {cards.spoken(best.cards)}."
    return Drawing(
        WIDTH,
        HEIGHT,
        f"{said} Not used: {cards.spoken(spare)}." if spare else said,
        box(2, 2, WIDTH - 4, HEIGHT - 4, 10, fill="#1d7347", **edge),
        text(12, 26, star + shortened(name, 12), 14, fill="#fff", font_weight=700),
        text(WIDTH - 12, 26, best.words, 13, "end", fill="#fff"),
        box(9, 40, 250, 74, 7, fill=cards.GOLD if winner else "#14543394"),
        five,
        rest,
    )


def seats(showdown: Showdown) -> list[Drawing]:
    """The best hand first."""
    winners = showdown.winners
    ranked = showdown.best.items()
    return [seat(name, showdown.hands[name], best, name in winners) for name, best in ranked]


def table(showdown: Showdown) -> Drawing:
    drawn = seats(showdown)
    placed = (at(n % 2 * WIDTH, n // 2 * HEIGHT, each.body) for n, each in enumerate(drawn))
    return Drawing(2 * WIDTH, (len(drawn) + 1) // 2 * HEIGHT, pot_words(showdown), placed)
