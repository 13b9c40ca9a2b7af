import numpy as np

import ohhell_lab as oh
from ohhell_lab.coach.rating import ENOUGH_ROUNDS
from ohhell_lab.course.hands import HANDS


def check_the_king(text):
    text.says("The king wins {} times in 100", 100 * oh.one_card_odds("K♠", "5♠"), within=1e-6)


def check_the_hand_that_fails(text):
    hand = HANDS[8]
    moves = hand.played.moves
    _, _, lead, throw = stops = [page.moves for page in hand.pages if page.stop]
    assert [oh.rules_of_thumb(hand.view(n)) for n in stops] == [moves[n] for n in stops]
    assert "nine times in ten" in hand.notes[-1]
    assert abs(oh.advise(hand.view(throw), seed=9).chance[moves[throw]] - 0.9) < 0.03

    (deals,) = text.figures("afresh {} times")
    judged = oh.advise(hand.view(lead), deals=int(deals)).rename(index=str)
    text.says("your 3♠ makes the bid {} of the time", judged.chance["3♠"])
    text.says("The 10♣ makes it {}", judged.chance["10♣"])
    assert 196 * judged.error.max() <= text.figures("(both ± {})")[0]

    with_hindsight, club = hand.played.rewind(lead).after("10♣"), oh.bot("club", seed=9)
    while not with_hindsight.over:
        with_hindsight = with_hindsight.after(club(with_hindsight.view()))
    assert with_hindsight.points[hand.seat]


def check_the_gap_between_equals(text):
    totals = text.run("np.ptp").names["totals"]
    text.says("First, {} games", len(totals))
    text.says("Over {} games", len(totals))
    averages = totals.mean(axis=0)
    gap, fair_gap = (np.ptp(scores, axis=1).mean() for scores in (totals, totals - averages))
    text.says("the last player by {} points", gap)
    text.says("averages {} points less than the others", averages[:3].mean() - averages[3])
    text.says("the gap is still {}", fair_gap)
    text.says("The seats explain less than a point")
    assert 0 < gap - fair_gap < 1

    text.says("the first dealer is on the hook in both one-card rounds")
    unhooked = oh.simulate_games(oh.Rules(hook=2), 2_000, dealer=3, seed=9).totals.mean(axis=0)
    assert unhooked[3] > unhooked[:3].mean() - 1


def check_skill_in_the_long_run(text):
    names = text.run("on_top").names
    text.says("Games added together | {} | {} | {} | {} |", *names["lengths"])
    shares = np.array(names["on_top"]) / 100
    text.says("(± {}) | {} | {} | {} | {} |", max(names["errors"]), *shares)
    text.says("The more games, the more surely the better player finishes top")
    assert np.diff(shares).min() > 0.05
    text.says("loses {} of their games", 1 - shares[0], within=0.03)


def check_which_bids_are_made(text):
    text.says("Zeros were made most often, then ones, then twos")
    text.says("The bots’ order is the same")
    made = text.run("six =").names["made"].mean()
    assert made[0] > made[1] > made[2]


def check_the_rating(text):
    text.says("After {} rounds, the panel says", ENOUGH_ROUNDS)
