import numpy as np
import pytest

import ohhell_lab as oh
from ohhell_lab.odds.chart_plans import plan_for
from ohhell_lab.odds.charting import Charting, chart_table
from ohhell_lab.sim.single import as_batch
from tests.tables import random_rules
from tools.bench.atlas import loss

HARSH = oh.Rules(scoring="harsh")


def words_for(position):
    view = oh.position(position)
    plan = plan_for(view.rules, view.cards)
    return plan.words(int(plan.cell_of(as_batch(view))[0]))


@pytest.mark.parametrize(
    ("position", "situation", "hand"),
    [
        ("hand 9♠; turned 3♠", "First to bid", "the 9 of trumps"),
        ("hand K♥; turned 3♠; seat 2; bids 0 1", "3rd, after one 1", "a side K"),
        ("hand 2♠; turned 3♠; seat 3; bids 1 1 1", "Dealer, after two or more", "the 2 of trumps"),
        ("hand 2♠; turned 3♠; trumps dealer", "First to bid", "a card that the dealer’s beats"),
        ("hand 4♠ J♥; turned 3♠; seat 1; bids 2", "After high bids", "4 of trumps and a side J"),
        ("hand 4♠ J♠; turned 3♠; seat 1; bids 1", "After fair bids", "J and 4 of trumps"),
        ("hand 4♥ J♥; turned 3♠; seat 2; bids 0 0", "After low bids", "side J and 4, one suit"),
        ("hand 4♦ J♥; turned 3♠", "First to bid", "side J and 4, two suits"),
        (
            "hand ♠J102 ♥AQJ ♦K; turned 3♠; seat 2; bids 2 2",
            "After fair bids",
            "3 trumps, 1 high, and 3 side winners",
        ),
        (
            "hand ♥J72; turned 3♠; bidding sealed",
            "Leading the first trick",
            "no trumps, and 0 side winners",
        ),
    ],
)
def test_each_position_has_its_cell(position, situation, hand):
    assert words_for(position) == (situation, hand)


def test_two_cards_have_a_cell_for_every_hand():
    frame = oh.bid_chart(2).frame()
    assert frame.groupby("situation").hand.nunique().tolist() == [78 + 169 + 169] * 4
    assert (frame.deals > 0).all()


def test_the_first_bidder_s_chances_with_one_card_are_the_exact_ones():
    frame = oh.bid_chart(1).frame().query("situation == 'First to bid'").set_index("hand")
    for rank in "2345678":
        cell = frame.loc[f"a side {rank}"]
        exact = 1 - float(oh.one_card_odds(f"{rank}♥", "3♠"))
        assert (cell.bid, cell.chance) == (0, pytest.approx(exact, abs=4 * cell.error))


def test_a_cell_is_what_hand_odds_says_of_its_hands():
    frame = oh.bid_chart(2).frame().set_index(["situation", "hand"])
    cell = frame.loc["First to bid", "A of trumps and a side K"]
    odds = oh.hand_odds("♠A ♥K", "8♠", deals=10_000, seed=1)
    assert cell.bid == odds.points.idxmax()
    assert cell.chance == pytest.approx(odds.chance[cell.bid], abs=4 * cell.error)
    assert cell.usual == pytest.approx(odds.usual[cell.bid], abs=5 * cell.error)


@pytest.mark.parametrize("cards", range(1, 8))
@pytest.mark.slow
def test_the_shipped_charts_describe_today_s_bots_and_lose_little(cards):
    shipped = oh.bid_chart(cards)
    fresh = oh.bid_chart(cards, deals=200, seed=5, progress=False).frame()
    both = fresh.merge(shipped.frame(), on=["situation", "hand", "bid"]).dropna()
    gaps = (both.chance_x - both.chance_y) / np.hypot(both.error_x, both.error_y)
    assert len(both) > len(fresh) / 3
    assert abs(gaps.mean()) < 0.4
    assert gaps.std() < 1.3
    lost = loss(shipped, "strong", 4_000, np.random.default_rng(1))
    assert lost.points < (0.15 if cards < 3 else 0.4)


@pytest.mark.parametrize(
    "change",
    [
        {"rules": HARSH},
        {"rules": oh.Rules(players=5)},
        {"rules": oh.Rules(hook=False)},
        {"play": "club"},
        {"play": oh.bot("people", lean=0.5)},
        {"me": "people"},
        {"cards": 8},
    ],
)
def test_a_shipped_chart_serves_only_its_own_table(change):
    classic = {"cards": 3, "rules": oh.Rules(peak=5, shape="down"), "play": "people"}
    assert Charting(chart_table(**classic), 0).settled
    assert not Charting(chart_table(**classic | change), 0).settled


def test_a_chart_bids_by_its_cell_and_steps_round_the_hook():
    chart = oh.bid_chart(3)
    free, hooked = (
        oh.position(f"hand ♠AKQ; turned 3♠; seat 3; bids {bids}") for bids in ("0 0 1", "0 0 0")
    )
    assert (chart(free), chart(hooked)) == (3, 2)
    by_chart = oh.bot(bid=chart, play="club")
    assert oh.match(by_chart, "random", cards=3, deals=100, seed=1).edge > 2


@pytest.mark.parametrize(
    ("position", "refusal"),
    [
        (
            "hand ♠AK; turned 3♠",
            "for 3 cards and 4 players, and that round differs in its hand size",
        ),
        ("hand ♠AKQ; turned 3♠; players 5", "its players"),
        ("hand ♠AKQ; turned 3♠; scoring squared", "its scoring"),
        ("hand ♠AKQ; turned 3♠; hook off", "its hook"),
        ("hand ♠AKQ; turned 3♠; decks 2", "its decks"),
        ("hand ♠AKQ; turned 3♠; first-lead dealer", "its first lead"),
        ("hand ♠AKQ; trump never", "its trump"),
        ("hand ♠AKQ; turned 3♠; bids 3 0 0 1", "only bids"),
    ],
)
def test_a_chart_refuses_a_round_that_it_is_not_for(position, refusal):
    with pytest.raises(oh.OhHellError, match=refusal):
        oh.bid_chart(3)(oh.position(position))


def test_the_chart_follows_the_scoring_and_the_opponents():
    def frame(cards, **how):
        chart = oh.bid_chart(cards, deals=100, seed=1, progress=False, **how)
        return chart.frame().set_index(["situation", "hand"])

    zeros_pay = frame(3, rules=oh.Rules(scoring=oh.Scoring(zero=40)))
    assert (zeros_pay.bid == 0).mean() > 2 * (frame(3).bid == 0).mean()
    small_trump = "2nd, after one 1", "the 6 of trumps"
    assert (frame(1).bid[small_trump], frame(1, play="random").bid[small_trump]) == (0, 1)


def test_a_cell_s_bid_is_one_that_the_hook_mostly_allows():
    """With two players, high bids bar a bid of 1 most of the time."""
    chart = oh.bid_chart(5, rules=oh.Rules(players=2), deals=100, seed=1, progress=False)
    cells = chart.frame().set_index(["situation", "hand"])
    assert cells.bid["After high bids", "no trumps, and 0 side winners"] == 0


def test_the_way_round_the_hook_is_the_one_for_the_deals_where_it_bars_the_bid():
    cells = oh.bid_chart(5).frame().set_index(["situation", "hand"])
    cell = cells.loc["After fair bids", "2 trumps, 0 high, and 0 side winners"]
    barred = oh.hand_odds("♠xx ♥xx ♦x", "K♠", [1, 1, 2], seed=1)
    assert (cell.bid, cell.otherwise) == (1, barred.points.idxmax())


def test_the_leader_of_the_game_has_more_to_lose():
    rules = oh.BROAD_STREET.replace(players=4)
    led, behind = (
        oh.bid_chart(3, rules=rules, leading=leading, deals=50, seed=1, progress=False).frame()
        for leading in (True, False)
    )
    assert led.points.mean() < behind.points.mean() - 1


def test_the_first_step_is_marked_as_a_guess():
    charting = Charting(chart_table(4, HARSH, "people"), 0)
    charting.add(charting.next_step()())
    frame = charting.chart.frame()
    assert (frame.deals == 0).all()
    assert frame.error.isna().all()
    assert "guesses" in charting.chart.method
    assert "?" in charting.chart._repr_svg_()


@pytest.mark.parametrize("seed", range(16))
def test_it_works_under_any_house_rules(seed):
    rules, cards = random_rules(seed), min(1 + seed % 3, max(random_rules(seed).sizes))
    chart = oh.bid_chart(cards, rules=rules, deals=2, seed=seed, progress=False)
    assert "<svg" in chart._repr_svg_()
    for number in range(10):
        now = oh.Round.deal(cards, rules=rules, seed=seed, number=number)
        while now.bidding:
            now = now.after(chart(now.view()))  # which refuses an illegal bid
    cell = next(iter(chart.cells))
    typical = chart.typical(cell)()
    assert chart.plan.cell_of(as_batch(typical))[0] == cell
    assert oh.position(typical.text) == typical
