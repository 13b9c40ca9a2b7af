import pytest

import ohhell_lab as oh
from ohhell_lab.coach.reviews import Review
from ohhell_lab.odds.seating import Seating, good_player

HUGE = oh.Rules(players=16, peak=26)
REMARK = "club plays your later cards"


def first_view(cards):
    return oh.Round.deal(cards, rules=HUGE, seed=1).view()


@pytest.mark.parametrize(
    ("players", "cards", "bot"),
    [(4, 7, "strong"), (4, 26, "strong"), (20, 20, "strong"), (14, 23, "club"), (16, 26, "club")],
)
def test_club_is_the_good_player_only_in_the_largest_rounds(players, cards, bot):
    assert good_player(oh.Rules(players=players), cards) == bot


def test_the_answer_says_when_club_plays_our_cards():
    view = first_view(26)
    odds = oh.hand_odds(view.hand, rules=HUGE, play="club", deals=20, seed=1)
    assert odds.attrs["me"] == "club"
    assert REMARK in odds.attrs["remark"]


@pytest.mark.parametrize("me", ["strong", "club"])
def test_a_bot_that_is_named_plays_our_cards_with_no_remark(me):
    seating = Seating.of(first_view(26), me=me)
    assert (seating.me, seating.remark) == (me, "")


@pytest.mark.parametrize(
    ("me", "played_by"), [(None, ["strong", "club"]), ("people", ["people"] * 2)]
)
def test_a_review_chooses_the_good_player_round_by_round(me, played_by):
    rounds = [oh.Round.deal(cards, rules=HUGE, seed=1) for cards in (2, 26)]
    review = Review([r.after(0).view(r.turn) for r in rounds], "club", me)
    assert [inquiry.judgement.seating.me for inquiry in review.inquiries_after(0)] == played_by
    assert (REMARK in review.seating.remark) == (me is None)
