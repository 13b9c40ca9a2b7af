import numpy as np
import pytest

import ohhell_lab as oh
from ohhell_lab.bots.club import Club
from ohhell_lab.bots.people import People
from ohhell_lab.bots.strong import Strong
from ohhell_lab.sim.deals import deal
from ohhell_lab.sim.rounds import Rounds
from tests.panels.page import Page
from tests.tables import random_rules
from tools.bench.people import REAL_BIDS, REAL_CARDS, Watched


@pytest.mark.parametrize("seed", range(20))
def test_every_legal_move_has_a_chance_and_no_other(seed):
    rules, rng, people = random_rules(seed), np.random.default_rng(seed), People(seed % 5 / 2 - 1)
    rounds = Rounds(rules, deal(rules, min(rules.peak, 5), 8, rng))
    while not rounds.over:
        views = rounds.views()
        chances, bids = people.chances(views), np.arange(views.board.cards + 1)[:, None]
        legal = bids != views.barred if rounds.board.bidding else views.legal
        assert ((chances > 0) == legal).all()
        assert chances.sum(axis=0) == pytest.approx(1, abs=1e-5)
        rounds.step([people] * rules.players, rng)


def test_it_makes_each_move_as_often_as_it_says_and_repeats_with_its_seed():
    view = oh.View.from_play("QS 8S KH 4H 9C", upcard="3S", seat=1, moves=[1])
    bot, again = oh.bot("people", seed=1), oh.bot("people", seed=1)
    bids = [bot(view) for _ in range(1_000)]
    said = [bot.likelihood(view, bid) for bid in range(6)]
    assert np.bincount(bids, minlength=6) / 1_000 == pytest.approx(said, abs=0.045)
    assert bids[:50] == [again(view) for _ in range(50)]


def test_it_errs_as_the_records_of_people_do():
    watched, rng, rules = Watched(), np.random.default_rng(7), oh.Rules(players=5)
    for cards in (1, 3, 6, 9):
        Rounds(rules, deal(rules, cards, 500, rng)).finish([watched] * 5, rng)
    for cards, real in zip((1, 3, 6, 9), REAL_BIDS.values(), strict=True):
        gaps = np.concatenate(watched.bids[cards]).clip(-2, 2) + 2
        assert 100 * np.bincount(gaps, minlength=5) / len(gaps) == pytest.approx(real, abs=5)
    for kind, (_, given_away, _) in REAL_CARDS.items():
        assert np.hstack(watched.cards[kind])[1].mean() == pytest.approx(given_away, abs=0.06)


@pytest.mark.parametrize("lean", [0.5, -0.3, 1.25])
def test_a_lean_moves_the_average_bid_by_that_much(lean):
    usual, leaning = (
        oh.simulate(7, 3_000, play=[oh.bot("people", lean=n), *["club"] * 3], seed=1).bids[:, 0]
        for n in (0, lean)
    )
    assert leaning.mean() - usual.mean() == pytest.approx(lean, abs=0.08)


@pytest.mark.parametrize(
    ("kind", "lean"), [("club", 0.5), ("people", 4), ("people", "high"), ("people", float("nan"))]
)
def test_a_lean_that_makes_no_sense_is_refused(kind, lean):
    with pytest.raises(oh.OhHellError, match="lean"):
        oh.bot(kind, lean=lean)


def test_the_explorers_open_on_its_stored_odds_but_not_for_one_that_leans():
    assert "5,000 deals" in Page(oh.odds_explorer(play="people")).text
    leaning = oh.odds_explorer(play=oh.bot("people", lean=0.5))
    assert "played by people leaning +0.5" in leaning.frame["html"]
    assert set(leaning.odds.deals) != {5_000}


def first_bids(rules, cards, deals=500):
    """(bid, deal): the chances of the first bidder's bids."""
    views = Rounds(rules, deal(rules, cards, deals, np.random.default_rng(1))).views()
    return People().chances(views)


def average_bid(scoring):
    return (np.arange(8) @ first_bids(oh.Rules(scoring=scoring), 7)).mean()


@pytest.mark.parametrize("players", [5, 6])
def test_with_one_card_it_is_tempted_by_a_low_trump_and_not_by_a_side_card(players):
    rules, rng, people = oh.Rules(players=players), np.random.default_rng(1), People()
    rounds, with_a_side_card, with_a_low_trump = Rounds(rules, deal(rules, 1, 2_000, rng)), [], []
    while rounds.board.bidding:
        views = rounds.views()
        bids_one, free = people.chances(views)[1], views.barred < 0
        trump, too_low = views.suits[0] == views.board.trump, Strong().bid(views, rng) == 0
        with_a_side_card.extend(bids_one[free & ~trump])
        with_a_low_trump.extend(bids_one[free & trump & too_low])
        rounds.step([people] * players, rng)
    assert np.mean(with_a_side_card) < 0.5 / 164  # the record has none in 164
    assert np.mean(with_a_low_trump) > 0.3


@pytest.mark.parametrize(("card", "bid"), [("8♠", 0), ("9♠", 1)])
def test_after_its_bid_of_one_the_lowest_trump_worth_a_bid_is_the_exact_one(card, bid):
    soft = oh.Rules(scoring="soft")
    odds = oh.hand_odds(card, upcard="A♠", bids_before=[1], rules=soft, deals=8_000, seed=1)
    assert odds.points.idxmax() == bid


def test_its_bids_follow_the_scoring():
    classic = average_bid("classic")
    assert average_bid("squared") > classic + 0.1
    assert average_bid("lose-ten-times") < classic - 0.3
    assert average_bid(oh.Scoring(zero=2)) > classic + 0.1


def tricks_won(scoring, bid):
    """By the first bidder, who is made to bid that, against `club`."""
    rules, rng = oh.Rules(scoring=scoring), np.random.default_rng(1)
    rounds = Rounds(rules, deal(rules, 7, 3_000, rng))
    rounds.bid(bid)
    return rounds.finish([People(), *[Club()] * 3], rng).won[0]


def test_it_plays_for_tricks_where_only_tricks_pay():
    assert tricks_won(lambda bid, won, cards: won, 0).mean() > tricks_won("classic", 0).mean() + 0.4


def test_once_its_bid_is_lost_it_takes_tricks_if_they_pay_and_ducks_if_they_cost():
    plays = "2♠ 3♠ 4♠ A♠ 3♣ 9♣ 4♣ 5♣ 7♥ 8♥ 9♥"
    line = f"hand A♠ A♥ 2♥ 3♣; turned 5♦; seat 3; bids 1 1 1 0; plays {plays}"
    soft, harsh = (oh.position(f"{line}; scoring {name}") for name in ("soft", "harsh"))
    assert oh.bot("people").likelihood(soft, "A♥") > 0.75
    assert oh.bot("people").likelihood(harsh, "A♥") < 0.25


def test_ten_times_the_scoring_changes_nothing():
    soft = oh.Rules(scoring="soft")
    tenfold = oh.Rules(scoring=oh.Scoring(bonus=100, per_bid=0, per_trick=10))
    rng = np.random.default_rng(1)
    dealt = deal(soft, 5, 200, rng)
    small, large = Rounds(soft, dealt), Rounds(tenfold, dealt)
    while not small.over:
        assert (People().chances(small.views()) == People().chances(large.views())).all()
        moves = People().play(small.views(), rng)
        small.move(moves)
        large.move(moves)


def test_a_scoring_that_pays_nothing_still_gives_chances():
    chances = first_bids(oh.Rules(scoring=lambda bid, won, cards: 0), 5)
    assert chances.sum(axis=0) == pytest.approx(1, abs=1e-5)


def test_a_wild_bid_is_all_but_unknown_and_never_impossible():
    rubbish = oh.View.from_play("♥532 ♦642 ♣732", upcard="3♠", seat=0)
    chances = [oh.bot("people").likelihood(rubbish, bid) for bid in range(10)]
    assert 0 < chances[9] < 1e-8
    assert sum(chances[4:]) < 1e-4
    assert first_bids(oh.Rules(players=2, peak=26), 26).min() > 1e-30
