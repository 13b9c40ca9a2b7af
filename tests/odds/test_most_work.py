import numpy as np
import pytest

import ohhell_lab as oh
from ohhell_lab.bots import evidence, hidden
from ohhell_lab.coach.advice import Advice
from ohhell_lab.odds import judgement
from ohhell_lab.odds.intervals import Z95
from ohhell_lab.odds.judgement import Judgement

SHORT = "not the usual 2"


def view_after(players, cards, tricks, bot="club"):
    played = oh.Round.deal(cards, rules=oh.Rules(players=players, peak=cards), seed=1)
    bot = oh.bot(bot, seed=1)
    for _ in range(players * (tricks + 1)):
        played = played.after(bot(played.view()))
    return played.view()


@pytest.fixture
def little_work(monkeypatch):
    monkeypatch.setattr(judgement, "MOST_WORK", 4_000_000)


def test_advice_that_is_cut_short_gives_the_error_that_it_reached(little_work):
    frame = oh.advise(view_after(4, 7, 0))
    reached = frame.attrs["precision"]
    assert reached == Z95 * frame.error.max() > 0.025
    assert f"only within {np.ceil(100 * reached - 0.05):.0f} percentage" in frame.attrs["remark"]


def test_a_hint_says_so_once_it_has_stopped_and_not_before(little_work):
    hint = Judgement(view_after(4, 7, 0))
    while not hint.settled():
        assert hint.remark == ""
        hint.add(hint.next_step()())
    assert hint.work_done <= judgement.MOST_WORK
    assert SHORT in Advice(hint).method
    assert hint.precision == oh.advise(hint.view).attrs["precision"]


@pytest.mark.parametrize(("asked", "within"), [({"precision": 0.02}, 0.02), ({"deals": 500}, 0.06)])
def test_what_is_asked_for_is_not_cut_short(little_work, asked, within):
    frame = oh.advise(view_after(4, 7, 0), **asked)
    assert frame.attrs["precision"] <= within
    assert frame.attrs["remark"] == ""


def test_a_usual_position_reaches_the_usual_precision():
    frame = oh.advise(view_after(4, 7, 2))
    assert (frame.attrs["precision"] <= 0.02, frame.attrs["remark"]) == (True, "")


@pytest.mark.parametrize(("players", "cards", "tricks", "read"), [(9, 10, 9, 10), (20, 20, 10, 4)])
def test_in_a_huge_round_only_the_bids_and_the_latest_cards_are_read(players, cards, tricks, read):
    view = view_after(players, cards, tricks)
    for each in evidence.testimonies(view, [oh.bot("people")] * players):
        if each.bot:
            bid, *plays = (move for _, move in each.moves)
            assert bid == view.bids[view.bidding_order[each.place]]
            assert plays == each.known[1 - read :]


def test_a_sampler_with_little_work_to_spend_gives_fewer_families():
    view, people = view_after(6, 5, 2, "random"), [oh.bot("people")] * 6
    free, held = (
        hidden.layouts(view, people, 800, np.random.default_rng(0), most_work=most)
        for most in (np.inf, 0)
    )
    assert (free.family.max() + 1, held.family.max() + 1, len(held.family)) == (200, 60, 800)


@pytest.mark.slow
@pytest.mark.parametrize("tricks", [0, 10])
def test_the_largest_table_stays_within_the_limit(tricks, monkeypatch):
    view, readings, read = view_after(20, 20, tricks, "people"), [], evidence.move_fits
    monkeypatch.setattr(evidence, "move_fits", lambda *args: readings.append(1) or read(*args))
    found = Judgement(view).run()
    assert found.work_done <= 1.1 * judgement.MOST_WORK
    assert 0 < len(readings) < 7_000
    assert ("their last 3 cards" if tricks else SHORT) in found.remark
