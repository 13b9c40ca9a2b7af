"""Why one bid is better than another."""

from dataclasses import replace

from ..bots.bot import as_bot
from ..odds.proofs import sure_trumps
from ..odds.seating import GOOD_PLAYER
from ..rules.cards import Card, Hand
from ..rules.showing.words import count, together
from ..rules.view import Move, View
from .contrast import TYPICAL, Contrast, Reason, Told, the
from .ideas import Idea
from .stories import Story

NAMED = 5  # a higher bid's winners are too many to list
DEPENDABLE, HOPEFUL = 0.6, 0.12  # how often a card wins, to be counted on, or to be named at all


def compare_bids(pair: Contrast, bid: int, other: int) -> tuple[Reason, Reason]:
    view, sure = pair.view, sure_trumps(pair.view)
    gist, evidence = _plan(pair, bid)
    idea = Idea.NONE
    way = "go over" if pair.over else "fall short"
    misses = f"You {way} {pair.rate(other, pair.miss)} of the time."
    if other < len(sure):
        _claim_sure_trumps(pair)
        idea, misses = Idea.SURE_TRICKS, ""
        fault = f"A bid of {other} cannot be made, because {the(sure)} cannot lose."
    elif not pair.misses_more:
        ours, theirs = (pair.rate(move, Story.makes, view.seat) for move in (bid, other))
        fault = f"A bid of {other} is as easy to make, but {bid} scores more on average."
        misses = f"Played well, they are made {theirs} and {ours} of the time."
    else:
        idea, fault = _turning_card(pair, other)
    if view.barred is not None and natural_bid(view) == view.barred:
        pair.certain("barred", view.barred)
        hook = f"This looks like a bid of {view.barred}, which the hook bars"
        if abs(bid - view.barred) == 1 and other == 2 * view.barred - bid:
            easier = "find one more trick" if bid > view.barred else "lose one"
            gist, evidence = f"{hook}, and it pays better to {easier}.", f"{gist} {evidence}"
            idea, fault = Idea.HOOK, f"This is the wrong side of the hook. {fault}"
        else:
            gist = f"The hook bars {view.barred}; {gist[0].lower()}{gist[1:]}"
    if misses and pair.misses_more:
        evidence += f" With a bid of {other}, y{misses[1:]}"
    return pair.reasons(Told(idea, gist, evidence.strip(), fault), misses, pair.swings)


def _claim_sure_trumps(pair: Contrast) -> list[Card]:
    sure = sure_trumps(pair.view)
    for card in sure:
        pair.certain("cannot lose", card)
    return sure


def _likeliest(story: Story) -> list[Card]:
    return sorted(story.view.hand, key=lambda card: -story.wins(card).mean())


def _plan(pair: Contrast, bid: int) -> tuple[str, str]:
    view = pair.view
    if view.cards == 1:
        return _one_card(pair, bid), ""
    winners = _likeliest(pair.good)
    holding = _holding(view)
    chances = {card: pair.good.wins(card).mean() for card in winners}
    if bid == 0:
        suit = max((card.suit for card in view.hand), key=lambda s: pair.good.wins_in(s).mean())
        top = max(card for card in view.hand if card.suit == suit)
        gist = f"With {holding}, duck everything, and get rid of the {top} when you safely can."
        return (
            gist,
            f"Even so, your {suit.word} win {pair.rate(bid, Story.wins_in, suit)} of the time.",
        )
    if bid > NAMED:
        return f"With {holding}, aim at {bid} tricks.", ""
    counted = [card for card in winners[:bid] if chances[card] >= DEPENDABLE]
    hopes = [card for card in winners[len(counted) : bid + 1] if chances[card] >= HOPEFUL]
    missing = bid - len(counted)
    if not missing:
        hopes = []
    plans = [f"count on {the(Hand(counted))}"] if counted else []
    if hopes:
        tricks = f"{missing} more" if counted else count(missing, "trick")
        plans.append(f"hope for {tricks} from {the(hopes, 'or' if missing == 1 else 'and')}")
    rates = _rates(pair, bid, [*counted, *hopes])
    gist = f"With {holding}, {', and '.join(plans) or 'you must hope for a lucky trick'}."
    return gist, rates and f"Played for {bid}, their chances to win: {rates}."


def _one_card(pair: Contrast, bid: int) -> str:
    """There is no play to plan, so the reason is the card's chance."""
    view = pair.view
    if sure := _claim_sure_trumps(pair):
        return f"Nothing in play can beat your {sure[0]}, so it is sure to win."
    wins = pair.rate(bid, Story.takes, view.seat)
    if not view.hand:
        return f"Going by what you can see, your card wins {wins} of the time."
    (card,) = view.hand
    kind = ""
    if view.trump is not None:
        kind = ", a trump," if card.suit == view.trump else ", not a trump,"
    where = "After these bids" if view.bids_made else "From your seat"
    return f"{where}, the {card}{kind} wins {wins} of the time."


def _rates(pair: Contrast, bid: int, cards: list[Card]) -> str:
    """'A♠ sure, K♥ 62%'."""
    sure = _claim_sure_trumps(pair)
    said = ("sure" if card in sure else pair.rate(bid, Story.wins, card) for card in cards)
    return ", ".join(f"{card} {rate}" for card, rate in zip(cards, said, strict=True))


def _holding(view: View) -> str:
    """'2 trumps and 1 side ace', and the earlier bids if they are high or low."""
    aces = sum(card.rank == 14 and card.suit != view.trump for card in view.hand)
    if view.trump is None:
        return count(aces, "ace") if aces else "no ace"
    trumps = sum(card.suit == view.trump for card in view.hand)
    held = [count(trumps, "trump") if trumps else "no trumps"]
    held += [count(aces, "side ace")] if aces else []
    claimed, share = sum(view.bids_made), len(view.bids_made) * view.cards / view.rules.players
    if abs(claimed - share) >= 1:
        held.append(f"the others claiming {count(claimed, 'trick') if claimed else 'nothing'}")
    return together(held)


def natural_bid(view: View) -> Move:
    """What a good player would bid if there were no hook."""
    return as_bot(GOOD_PLAYER)(replace(view, rules=view.rules.replace(hook=False)))


def _turning_card(pair: Contrast, other: int) -> tuple[Idea, str]:
    """The card that the worse bid hangs on: its last winner, or its first loser."""
    if pair.view.cards == 1:
        return Idea.NONE, f"Your card {'wins' if pair.over else 'loses'} too often for this."
    winners = _likeliest(pair.bad)
    if pair.over:
        card = winners[other]
        wins = pair.rate(other, Story.wins, card)
        typical = pair.bad.wins(card)[pair.swings].mean()
        said = f"Too low: even when you play for {other}, the {card} wins {wins} of the time."
        return Idea.COUNT_WINNERS if typical >= TYPICAL else Idea.NONE, said
    likely = [card for card in winners if pair.bad.wins(card).mean() >= 0.5]
    if len(likely) >= other:
        return Idea.NONE, "Too high: too much would have to go right."
    if not likely:
        return (
            Idea.COUNT_WINNERS,
            f"Too high: your best chance is the {_rates(pair, other, winners[:1])}.",
        )
    few = count(len(likely), "likely winner")
    return Idea.COUNT_WINNERS, f"Too high: you have {few} ({_rates(pair, other, likely)})."
