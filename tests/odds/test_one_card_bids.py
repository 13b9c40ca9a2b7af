"""`one_card_odds(bids_before=)`, against a published table and against trying every deal."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import permutations, product
from math import perm, prod
from random import Random

import numpy as np
import pytest

import ohhell_lab as oh
from ohhell_lab.odds.one_card import blind, held
from ohhell_lab.odds.one_card.dealing import ways_to_deal
from ohhell_lab.rules.tricks import Play, trick_winner
from ohhell_lab.sim.codes import code

# From github.com/pjt33/oh_hell_analysis: four players, soft scoring, the ace of trumps turned.
LOWEST_TRUMP = {(): 3, (0,): 2, (1,): 9, (0, 0): 2, (0, 1): 9, (1, 0): 9, (1, 1): 12}
SHORT_DECK = tuple(card for card in oh.DECK if card.rank <= 4)


def paying(if_won, if_lost):
    """A scoring in which a bid of 1 gains so much over a bid of 0."""
    return lambda bid, won, cards: (if_won if won else if_lost) * (bid == 1)


@pytest.mark.parametrize(("bids", "lowest"), LOWEST_TRUMP.items())
def test_the_published_table(bids, lowest):
    soft = oh.Rules(scoring="soft")
    chances = {
        rank: oh.one_card_odds(oh.Card(rank, "♠"), "A♠", bids_before=bids, rules=soft)
        for rank in range(2, 14)
    }
    worth_one = [rank for rank, p in chances.items() if 11 * p > 10 * (1 - p) + p]
    assert worth_one == list(range(lowest, 14))


def every_deal(rules, upcard, deck):
    """Each deal's cards by seat, how many ways it can come, and its winner."""
    pack = Counter(deck * rules.decks) - Counter([upcard])
    shown = (upcard,) if rules.trump == "dealer" else ()
    trump = upcard.suit if upcard else rules.rotation[0]
    leader = rules.first_leader([0] * rules.players)
    order = [(leader + turn) % rules.players for turn in range(rules.players)]
    for hidden in product(pack, repeat=rules.players - len(shown)):
        if ways := prod(perm(pack[card], n) for card, n in Counter(hidden).items()):
            cards = hidden + shown
            trick = [Play(seat, cards[seat]) for seat in order]
            yield cards, ways, trick_winner(trick, trump, rules.identical).seat


def chances_by_trying(rules, upcard, deck):
    """For each seat, its chance by what it sees and hears, when all before it bid their best."""
    deals = list(every_deal(rules, upcard, deck))
    heard = [()] * len(deals)
    for seat in range(rules.players):
        sights = [c[:seat] + c[seat + 1 :] if rules.blind else c[seat] for c, _, _ in deals]
        known = list(zip(sights, heard, strict=True))
        tallies = defaultdict(lambda: [0, 0])
        for knows, (_, ways, winner) in zip(known, deals, strict=True):
            tallies[knows][winner == seat] += ways
        yield {knows: Fraction(won, lost + won) for knows, (lost, won) in tallies.items()}
        points = [[rules.scoring.points(bid, won, cards=1) for won in (0, 1)] for bid in (0, 1)]
        best = {
            knows: max((0, 1), key=lambda bid: lost * points[bid][0] + won * points[bid][1])
            for knows, (lost, won) in tallies.items()
        }
        heard = [(*knows[1], best[knows]) for knows in known]


def check_against_every_deal(rules, upcard, deck, tries):
    upcard, random = upcard and oh.card(upcard), Random(1)
    for seat, chances in enumerate(chances_by_trying(rules, upcard, deck)):

        def ask(sight, bids):
            given = {"seen" if rules.blind else "card": sight}
            return oh.one_card_odds(**given, upcard=upcard, bids_before=bids, rules=rules)

        open_questions = [knows for knows, chance in chances.items() if 0 < chance < 1]
        for some in (list(chances), open_questions):
            for knows in random.sample(some, min(tries, len(some))):
                assert ask(*knows) == chances[knows], knows
        sights = dict.fromkeys(sight for sight, _ in chances)
        impossible = [k for k in product(sights, product((0, 1), repeat=seat)) if k not in chances]
        for knows in random.sample(impossible, min(tries, len(impossible))):
            with pytest.raises(oh.OhHellError, match="In no deal that fits"):
                ask(*knows)


@pytest.mark.parametrize(
    ("upcard", "house"),
    [
        ("9S", {}),
        ("QH", {"decks": 2, "identical": "last", "first_lead": "dealer", "scoring": "fives"}),
        ("5D", {"blind": True}),
    ],
    ids=str,
)
@pytest.mark.slow
def test_three_players_against_every_deal(upcard, house):
    check_against_every_deal(oh.Rules(players=3, **house), upcard, oh.DECK, tries=12)


@pytest.fixture
def short_deck(monkeypatch):
    """With three cards a suit, every deal to four or five players can be tried."""
    monkeypatch.setattr(held, "DECK", SHORT_DECK)
    monkeypatch.setattr(blind, "CODES", np.array([code(card) for card in SHORT_DECK], np.int8))
    return SHORT_DECK


HOUSES = {
    "classic": ("3S", {}),
    "two players": ("3S", {"players": 2}),
    "first of twins": ("3H", {"decks": 2}),
    "last of twins": ("3H", {"decks": 3, "identical": "last", "scoring": paying(9, -1)}),
    "dealer leads": ("4C", {"decks": 2, "first_lead": "dealer", "scoring": paying(20, -1)}),
    "no trump": (None, {"decks": 2, "trump": "never", "scoring": paying(8, -1)}),
    "a fixed suit": (None, {"trump": "hearts", "lead_trump": "broken", "scoring": "lose-ten-plus"}),
    "dealer's card": ("2S", {"decks": 2, "trump": "dealer"}),
    "dealer's card led": (
        "3S",
        {"decks": 3, "trump": "dealer", "first_lead": "dealer", "identical": "last"},
    ),
    "a miss pays": ("2D", {"decks": 2, "scoring": paying(-3, 1)}),
    "even chances tie": ("4S", {"scoring": "soft"}),
    "all bids tie": ("4S", {"scoring": paying(0, 0)}),
}


@pytest.mark.parametrize("is_blind", [False, True])
@pytest.mark.parametrize(("upcard", "house"), HOUSES.values(), ids=HOUSES)
def test_each_house_rule_against_every_deal(short_deck, upcard, house, is_blind):
    check_against_every_deal(oh.Rules(**house, blind=is_blind), upcard, short_deck, tries=15)


@pytest.mark.slow
def test_five_players_against_every_deal(short_deck):
    rules = oh.Rules(players=5, scoring=paying(6, -1))
    check_against_every_deal(rules, "3S", short_deck, tries=30)


def test_any_holdings_are_counted_as_by_trying_every_deal():
    random, cards = Random(1), oh.DECK[:4]
    for _ in range(200):
        pack = Counter(random.choices(cards, k=random.randint(1, 7)))
        holdings = [
            frozenset(random.sample(cards, random.randint(1, 4)))
            for _ in range(random.randint(1, 4))
        ]
        deals = permutations(pack.elements(), len(holdings))
        fitting = sum(all(map(frozenset.__contains__, holdings, deal)) for deal in deals)
        assert ways_to_deal(pack, holdings, cards[0]) == fitting


def test_the_largest_table_is_counted():
    rules = oh.Rules(players=20, decks=8, identical="last")
    # Whoever bid 1 holds a trump, so a side card is lost. Nothing beats the last ace of trumps.
    bids = [1, *[0] * 18]
    assert oh.one_card_odds("AH", "2S", bids_before=bids, rules=rules) == 0
    assert oh.one_card_odds("AS", "2S", bids_before=bids, rules=rules) == 1


@pytest.mark.parametrize("question", [{"card": "9S"}, {"seen": "2S KH 4D"}])
def test_sealed_bids_only_say_where_you_sit(question):
    sealed = oh.Rules(bidding="sealed")
    heard = oh.one_card_odds(**question, upcard="AS", bids_before=[1, 1], rules=sealed)
    assert heard == oh.one_card_odds(**question, upcard="AS", seat=2)


def test_a_seat_may_be_given_if_it_agrees():
    asked = oh.one_card_odds("9S", "AS", 1, bids_before=[1])
    assert asked == oh.one_card_odds("9S", "AS", bids_before=[1]) < oh.one_card_odds("9S", "AS", 1)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ({"seat": 2}, "After 1 bid you are in seat 1, not seat 2"),
        ({"bids_before": [2]}, "An earlier bid must be a whole number from 0 to 1"),
        ({"bids_before": [0] * 4}, "at most 3 bid before you"),
        # A fourth bid of 1 needs the king, which we hold.
        (
            {"card": "KS", "bids_before": [1] * 4, "rules": oh.Rules(players=5)},
            "a bid of 1 have paid seat 3 best.*hand_odds",
        ),
        ({"rules": oh.Rules(first_lead="highest-bidder")}, "highest bidder leads.*hand_odds"),
        ({"rules": oh.Rules(first_lead="highest-bidder"), "leader": 0}, "highest bidder leads"),
        ({"rules": oh.Rules(blind=True)}, "bid blind: leave yours out"),
        (
            {
                "card": None,
                "seen": "2H 3H 4H 5H",
                "bids_before": [0] * 4,
                "rules": oh.Rules(players=5),
            },
            "blind round .* more than 3 bids: ask hand_odds",
        ),
    ],
)
def test_what_cannot_be_counted_is_refused(question, words):
    with pytest.raises(oh.OhHellError, match=words):
        oh.one_card_odds(**{"card": "9S", "upcard": "AS", "bids_before": [1]} | question)
