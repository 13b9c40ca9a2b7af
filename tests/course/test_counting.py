"""The one scale for counting a hand."""

import pytest

import ohhell_lab as oh
from ohhell_lab.course import counting
from ohhell_lab.course.drills import Drill
from tests.panels.page import Page


def view(hand, *heard):
    return oh.View.from_play(hand, upcard="3♠", seat=len(heard), moves=heard)


@pytest.mark.parametrize(
    ("hand", "the_sum", "bid"),
    [
        ("♠9 ♥AK", "½", 1),
        ("♠9 ♥AK2", "½ + ½ + ½ = 1½", 1),
        ("♠T9 ♥AKQ32", "1 + ½ + ½ + ½ = 2½", 2),
        ("♠T9 ♥AKQ432", "1 + ½ + 1 + ½ = 3", 3),
        ("♥QJ ♦Q2", "0", 0),
    ],
)
def test_the_guide_and_the_rules_of_thumb_count_alike(hand, the_sum, bid):
    assert counting.the_sum(view(hand)) == the_sum
    assert oh.guide(view(hand)) == oh.rules_of_thumb(view(hand)) == bid


@pytest.mark.parametrize(
    ("hand", "heard", "bid"),
    [
        ("♠J ♥A9 ♦83", (0,), 2),
        ("♠J ♥A9 ♦83", (1,), 1),  # short of their share, but not by a whole trick
        ("♠9", (0,), 1),
        ("♠9", (1,), 0),
        ("♠J ♥A9 ♦83", (2, 1, 1), 2),  # 1 is barred, so the half goes the other way
        ("♠JT ♥9 ♦83", (1, 1, 1), 1),  # 2 is barred, and there is no half
    ],
)
def test_listening_moves_a_spare_half(hand, heard, bid):
    assert oh.rules_of_thumb(view(hand, *heard)) == bid


def test_the_crib_prints_the_scale_and_the_rule_for_listening():
    text = Page(oh.crib()).text
    assert all(" ".join(row) in text for row in counting.scale_rows())
    assert counting.LISTEN in text


def test_the_drill_has_one_right_count_for_each_hand():
    drill, sizes = Drill("count", seed=1), set()
    for _ in range(200):
        question = drill.attempt.question
        turned, held = (spread.cards for spread in question.spreads)
        tricks = counting.winners(oh.View.from_play(held, upcard=turned[0]))
        assert question.answer == counting.in_halves(tricks)
        sizes.add(counting.column_for(len(held)))
        drill.next()
    assert sizes == {0, 1, 2}
