"""The exercises that are answered in Python. Their checks are in checks.py."""

from ..task import Task
from . import checks

_NO_TRUMPS = """import random


def no_trumps(deals):
    pack = [card for card in oh.DECK if card != oh.card("5♠")]
    return ..."""
_DEALING = """count = 0
    for _ in range(deals):
        hand = random.sample(pack, 5)
        if not any(card.suit == "♠" for card in hand):
            count += 1
    return count"""
_COUNT_TRUMPS = """def count_trumps(view):
    count = 0
    for card in view.hand:
        if card.suit == view.trump:
            count += 1
    return count"""
_NEAREST = """def nearest(view, worth):
    best = view.legal_moves()[0]
    for bid in view.legal_moves():
        if abs(bid - worth) < abs(best - worth):
            best = bid
    return best"""
_BIDDER = """def my_bid(view):
    worth = 0
    for card in view.hand:
        if card.suit == view.trump and card.rank >= 10:
            worth += 1
        elif card.suit == view.trump or card.rank >= 13:
            worth += 0.5
    fair_share = len(view.bids_made) * view.cards / 4
    if sum(view.bids_made) <= fair_share - 1:
        worth += 0.1  # enough to round a spare half up
    else:
        worth -= 0.1
    return nearest(view, worth)"""

TASKS = {
    "5b": Task(
        "You lead the K♥, and spades are trump. Make beats_king(card) give True for the cards "
        "that beat you, and False for the rest. Can’t type ♠? Write oh.Suit.SPADES. For the A♥, "
        'write oh.card("AH").',
        "def beats_king(card):\n    return ...",
        'def beats_king(card):\n    return card.suit == "♠" or card == oh.card("A♥")',
        'def beats_king(card):\n    return card.suit == "♠"',
        checks.beats_king,
        "Thirteen unseen cards beat the king, where twelve beat the ace.",
        (
            "Two kinds of card beat you. One test is card.suit == oh.Suit.SPADES.",
            'Join two tests with “or”. The other is card == oh.card("AH").',
        ),
    ),
    "5d": Task(
        "Make standard_error(chance, deals) work out the formula in the fold above.",
        "def standard_error(chance, deals):\n    return ...",
        "def standard_error(chance, deals):\n    return (chance * (1 - chance) / deals) ** 0.5",
        "def standard_error(chance, deals):\n    return chance * (1 - chance) / deals",
        checks.standard_error,
        "Now you can tell how far to trust a simulation after running it only once.",
        (
            "Multiply with * and divide with /.",
            "A square root is a power of a half: 9 ** 0.5 is 3.",
        ),
    ),
    "5f": Task(
        "Make no_trumps(deals) deal that many five-card hands from the pack, and give back the "
        "share that hold no spade.",
        _NO_TRUMPS,
        _NO_TRUMPS.replace("return ...", f"{_DEALING} / deals"),
        _NO_TRUMPS.replace("return ...", _DEALING),
        checks.no_trumps,
        "You have written a Monte Carlo simulation of your own.",
        (
            "Start from the ten lines near the top of this lesson.",
            "random.sample(pack, 5) is one hand. Count those with no spade, and divide by deals.",
        ),
    ),
    "6d": Task(
        "The table hands has a row for each hand, as above. Make "
        "made_by_trumps(hands) give the share of bids that were made, for each trump length.",
        'def made_by_trumps(hands):\n    hands["made"] = hands.bid == hands.won\n    return ...',
        'def made_by_trumps(hands):\n    hands["made"] = hands.bid == hands.won\n'
        '    return hands.groupby("trumps").made.mean()',
        'def made_by_trumps(hands):\n    hands["made"] = hands.bid == hands.won\n'
        '    return hands.groupby("trumps").made.sum()',
        checks.made_by_trumps,
        "Trumps win tricks, but a hand without any is the easiest to bid.",
        (
            "Start from the groupby line above, and change won to made.",
            "True counts as 1 and False as 0, so the mean of “made” is the share made.",
        ),
    ),
    "7b": Task(
        "hands has a row for each hand, with place, bid and trumps. Make trumps_behind(hands, bid) "
        "give the average trumps of first bidders (place 0) who made that bid.",
        "def trumps_behind(hands, bid):\n    first = hands[hands.place == 0]\n    return ...",
        "def trumps_behind(hands, bid):\n    first = hands[hands.place == 0]\n"
        "    return first[first.bid == bid].trumps.mean()",
        "def trumps_behind(hands, bid):\n    return hands[hands.bid == bid].trumps.mean()",
        checks.trumps_behind,
        "Keeping only the rows that fit what you heard is all that listening is.",
        (
            "Of the first bidders, first[first.bid == bid] keeps those who made that bid.",
            "Then take .trumps.mean().",
        ),
    ),
    "11a": Task(
        "Make count_trumps(view) give the number of trumps in the player’s hand.",
        "def count_trumps(view):\n    return ...",
        _COUNT_TRUMPS,
        _COUNT_TRUMPS.replace("view.trump", '"♠"'),
        checks.count_trumps,
        "That one number is most of a bidder.",
        (
            "Loop over view.hand, and compare each card.suit with view.trump.",
            "Start with count = 0. In the loop, if card.suit == view.trump, then count += 1. After "
            "the loop, return count.",
        ),
    ),
    "11b": Task(
        "Make nearest(view, worth) give the legal bid that is nearest to worth.",
        "def nearest(view, worth):\n    return ...",
        _NEAREST,
        "def nearest(view, worth):\n    return round(worth)",
        checks.nearest,
        "The hook can never catch this bidder out.",
        (
            "view.legal_moves() lists the bids that are allowed. abs(bid - worth) is a distance.",
            "Start with best = view.legal_moves()[0], which is the first of them. Loop over the "
            "legal bids, and keep any that is closer.",
        ),
    ),
    "11c": Task(
        "Make my_bid(view) bid five-card hands by lesson 7’s rule, as above. Or write any bidder "
        f"that comes within {checks.NEAR_CLUB} points a round of club. Club will play its cards.",
        "def my_bid(view):\n    return ...",
        f"{_NEAREST}\n\n\n{_BIDDER}",
        "def my_bid(view):\n    worth = sum(card.suit == view.trump for card in view.hand)\n"
        "    return min(view.legal_moves(), key=lambda bid: abs(bid - worth))",
        checks.bidder,
        "With finer worths, it can even draw level with club.",
        (
            "Give each card a worth, and add them up. Finish with return nearest(view, worth), "
            "once you have solved Python 2 and run its cell.",
            "A trump from the 10 up is worth 1. A smaller trump is worth a half, and so is a side "
            "ace or king.",
            "The earlier bidders’ fair share is len(view.bids_made) * view.cards / 4. If "
            "sum(view.bids_made) is short of it by 1 or more, add 0.1 to round a spare half up. "
            "If not, take 0.1 off.",
        ),
    ),
    "11e": Task(
        "Make my_card(view) play as club does, except that once it has won its bid, or more, it "
        "leads its lowest side card, if it has one. A side card’s suit is not view.trump.",
        'def my_card(view):\n    usual = oh.bot("club")(view)\n    return ...',
        'def my_card(view):\n    usual = oh.bot("club")(view)\n'
        "    side = [card for card in view.hand if card.suit != view.trump]\n"
        "    if side and not view.trick and view.won[view.seat] >= view.bids[view.seat]:\n"
        "        return min(side)\n"
        "    return usual",
        'def my_card(view):\n    usual = oh.bot("club")(view)\n'
        "    side = [card for card in view.hand if card.suit != view.trump]\n"
        "    if side and view.won[view.seat] >= view.bids[view.seat]:\n"
        "        return min(side)\n"
        "    return usual",
        checks.player,
        "Is it a good idea? Only a match can say: the next cell plays one.",
        (
            "The test for your lead is: not view.trick. The test for having won your bid, or more, "
            "is: view.won[view.seat] >= view.bids[view.seat].",
            "Make a list of your side cards, called side. If len(side) > 0 as well, return "
            "min(side), which is the lowest. Otherwise return usual.",
        ),
    ),
}
