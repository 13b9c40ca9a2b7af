"""Every adviser gives one answer, and it reads the table."""

import pytest

import ohhell_lab as oh
from ohhell_lab.coach.advice import advice
from tests.panels.page import Page


def position(hand, upcard, seat, moves):
    return oh.View.from_play(hand, upcard=upcard, seat=seat, moves=moves.split())


@pytest.mark.parametrize("seed", range(4))
def test_every_adviser_gives_the_same_figures(seed):
    now, people = oh.Round.deal(2 + seed, dealer=3, seed=seed), oh.bot("people", seed)
    for _ in range(seed):
        now = now.after(people(now.view()))
    view, figures = now.view(), ["chance", "points", "error", "usual"]
    asked = view.hand, view.upcard, view.bids_made
    advised = oh.advise(view)
    for odds in (oh.hand_odds(*asked, seed=0), Page(oh.hand_explorer(*asked)).settle().panel.odds):
        assert odds[figures].to_dict() == advised[figures].to_dict()
        assert odds.attrs["best"] == list(advised.index[advised.best])
    best, worst = advised.index[0], advised.index[-1]
    assert oh.review(now.after(best), seat=seed).decisions.cost.tolist() == [0]
    opened = Page(oh.review_panel(now.after(worst), seat=seed)).settle().panel.review
    cost = opened.decisions.cost[0]
    assert cost == advised.points[advised.best].max() - advised.points[worst] > 0


def test_a_good_player_plays_your_cards():
    asked = {"hand": "4S 2S KH TH 8H 7D 8C", "upcard": "3H", "precision": 0.03, "seed": 0}
    odds, by_club = (oh.hand_odds(**asked, play="club", me=me) for me in (None, "club"))
    assert odds.chance[[2, 3]].tolist() == pytest.approx([0.8, 0.49], abs=0.05)
    assert odds.attrs["best"] == [2]
    assert by_club.chance[2] == pytest.approx(0.49, abs=0.05)
    assert oh.hand_odds(**asked).attrs["best"] == [2]


@pytest.mark.parametrize(
    ("hand", "upcard", "moves", "winner"),
    [
        ("AH KH 3C 4D", "5S", "1 1 0 0 AH KC 3H 4H", "KH"),
        ("AD KD 2C 3H", "7S", "1 1 0 0 AD QC 4D 6D", "KD"),
    ],
)
def test_a_player_who_declined_to_trump_will_decline_again(hand, upcard, moves, winner):
    view = position(hand, upcard, 0, moves)
    against_club, against_people = (advice(view, p, deals=600) for p in ("club", "people"))
    assert against_club.of(oh.card(winner)).chance < 0.05
    assert not against_people.of(oh.card(winner)).best


def test_a_rare_bid_is_not_replaced_by_its_neighbours():
    odds = oh.hand_odds("QS 8S KH 4H 9C", "3S", [4], play="club", me="club", deals=4_000, seed=0)
    assert odds.chance[2] == pytest.approx(0.047, abs=0.015)
    assert "remark" not in odds


def test_each_seat_is_read_as_its_own_bot():
    def chance(first):
        odds = oh.hand_odds("8S", "3S", [1], play=[first, None, "club", "club"], seed=0)
        assert odds.attrs["play"].endswith("club, club") or first == "club"
        return odds.chance[1]

    keen = oh.bot("people", lean=0.5)
    assert chance("club") + 0.05 < chance(keen) < chance("random")
    assert chance("random") == pytest.approx(float(oh.one_card_odds("8S", "3S", 1)), abs=0.03)


def test_a_list_of_bots_must_fill_the_table():
    with pytest.raises(oh.OhHellError, match="each of the 4 seats"):
        oh.hand_odds("8S", "3S", play=["club", None])


def test_no_bot_stands_in_for_another_in_silence():
    found = oh.advise(position("8S 2H", "3S", 1, "1"), play="expert", deals=100)
    assert found.attrs["play"] == "strong"
    assert "in place of expert" in found.attrs["remark"]
