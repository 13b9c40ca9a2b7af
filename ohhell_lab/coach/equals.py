"""Equal cards, which the coach counts and names as one unit."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from ..bots.search import alike
from ..rules.cards import Card, Hand
from ..rules.showing.words import in_words, together
from ..rules.view import View


@lru_cache(maxsize=8)
def equal_cards(view: View) -> tuple[Hand, ...]:
    """The hand in runs, such as K♠ Q♠, with no card that is still out between their members."""
    highest = alike(view, view.hand)
    return tuple(Hand(run) for _, run in groupby(view.hand, highest.get))


def run_of(view: View, card: Card) -> Hand:
    return next(run for run in equal_cards(view) if card in run)


def the(view: View, cards: Iterable[Card], joint: str = "and", gone: Card | None = None) -> str:
    """'the A♠ and one of your top hearts': a card is never singled out from its equals.

    `gone` is a card that has been played by the time that these are spoken of.
    """
    chosen = list(cards)
    whole: list[str] = []
    parts: list[str] = []
    for run in equal_cards(view):
        left = run.without(gone) if gone and gone in run else run
        taken = sum(card in run for card in chosen)
        if taken >= len(left):
            whole += map(str, left)
        elif taken:
            parts.append(f"{in_words(taken)} of {_run(view, left, gone)}")
    if whole:
        whole[0] = f"the {whole[0]}"
    return together([*whole, *parts], joint)


def suit_word(view: View, card: Card) -> str:
    """'heart', or 'trump'."""
    return "trump" if card.suit == view.trump else card.suit.word[:-1]


def _run(view: View, run: Hand, gone: Card | None) -> str:
    """'your top hearts', if that can mean no other cards."""
    hand = view.hand.without(gone) if gone else view.hand
    suit = [card for card in hand if card.suit == run[0].suit]
    for size, ranks in (("top", range(10, 15)), ("small", range(2, 8))):
        if tuple(card for card in suit if card.rank in ranks) == run:
            return f"your {size} {suit_word(view, run[0])}s"
    if len(suit) == len(run):
        return f"your {suit_word(view, run[0])}s"
    if run[0] == suit[0]:
        return f"your top {in_words(len(run))} {suit_word(view, run[0])}s"
    return f"your {run}"
