"""The count, with which a reason for a card starts: the tricks needed, and the winners held."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..odds.proofs import bid_is_lost, needs, sure_trumps, unbeatable
from ..rules.cards import Card
from ..rules.showing.words import in_words
from ..rules.view import View
from ..sim.rounds import points_table
from .equals import the
from .stories import Story

COULD_WIN = 0.4  # how often a card wins, after some move, to be counted
WORTH_A_TRY = 0.25  # or less often, for a trump, or if the best move is to try such a card
RISKY = 0.1  # a chance of going over that is worth a warning
MOST_NAMED = 4  # more cards than this are only counted


def worth_of_a_trick(view: View) -> int:
    """Once the bid is lost: 1 if more tricks still score more, -1 if they score less, or else 0."""
    table = points_table(view.rules.scoring, view.cards, view.seat in view.leaders)
    fewest = view.won[view.seat] + len(unbeatable(view))
    bid = view.bids[view.seat] or 0
    ends = [won for won in range(fewest, view.won[view.seat] + len(view.hand) + 1) if won != bid]
    changes = set(np.sign(np.diff(table[bid, ends])).tolist()) - {0}
    return int(changes.pop()) if len(changes) == 1 else 0


def the_count(view: View, stories: Sequence[Story]) -> str:
    """A sentence or two, from the story of each move. The best move's is first."""
    if bid_is_lost(view):
        return _lost(view)
    need = needs(view, view.seat)
    if need == 0:
        return "You want no more tricks." if view.won[view.seat] else "You bid zero."
    if need == len(view.hand):
        return "You need every trick that is left."
    more = " more" if view.won[view.seat] else ""
    wanted = f"You need {in_words(need)}{more} trick{'s' if need > 1 else ''}"
    sure = unbeatable(view)
    if len(sure) > MOST_NAMED:
        sure = []
    if len(sure) == need:
        count = f"{wanted}, and {the(view, sure)} cannot lose."
    elif sure:
        rest = _winners(view, stories, need - len(sure), sure)
        count = f"{wanted}, and {the(view, sure)} cannot lose. For the rest, {rest}."
    else:
        count = f"{wanted}, and {_winners(view, stories, need, sure).removeprefix('you ')}."
    others = [seat for seat in view.bidding_order if seat != view.seat]
    if not any(needs(view, seat) for seat in others) and _may_go_over(stories):
        count += " Nobody else wants any."
    return count


def _may_go_over(stories: Sequence[Story]) -> bool:
    """Is a trick too many a real risk, beside that of falling short?"""
    short = stories[0].too_few().mean()
    return any(story.too_many().mean() >= max(RISKY, short / 2) for story in stories)


def _lost(view: View) -> str:
    need = needs(view, view.seat)
    short = need > len(sure_trumps(view))
    why = "cannot reach your bid" if short else "are over your bid"
    if not short and need >= 0:
        why = "are sure to go over your bid"
    worth = worth_of_a_trick(view)
    if worth < 0:
        return f"You {why}, and each extra trick costs you more."
    if worth > 0:
        return f"You {why}, but each trick that you take still helps your score."
    return f"You {why}."


def _winners(view: View, stories: Sequence[Story], need: int, sure: list[Card]) -> str:
    """Which of the cards that are not sure could bring so many tricks."""
    doubtful = [card for card in view.hand if card not in sure]
    chances = {card: max(story.wins(card).mean() for story in stories) for card in doubtful}
    best_takes = stories[0].takes(view.seat).mean()
    least = min(COULD_WIN, best_takes) if best_takes >= WORTH_A_TRY else COULD_WIN
    could_win = [
        card
        for card in doubtful
        if chances[card] >= (WORTH_A_TRY if card.suit == view.trump else least)
    ]
    if len(could_win) > MOST_NAMED:
        could_win = [card for card in could_win if chances[card] >= least]
    # Whichever card of a suit wins in the playouts, it is the highest that a player counts.
    winners = [
        card
        for suit, tricks in Counter(card.suit for card in could_win).items()
        for card in [card for card in doubtful if card.suit == suit][:tricks]
    ]
    if not winners:
        has_an_ace = any(card.rank == 14 for card in doubtful)
        return (
            "here not even an ace is likely to win" if has_an_ace else "you hold no likely winner"
        )
    if len(winners) > MOST_NAMED:
        return "you hold many cards that could win"
    if len(winners) > need and _may_go_over(stories):
        return f"{the(view, winners)} could {'all' if len(winners) > 2 else 'both'} win"
    best = "best chances are" if len(winners) > 1 else "best chance is"
    return f"your {best} {the(view, winners)}"
