"""The figures that the lessons and their exercises state, where no cell works them out."""

from math import comb

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

import ohhell_lab as oh
from ohhell_lab.course import guide
from ohhell_lab.course.exercises import EXERCISES
from ohhell_lab.course.question import read_number
from tests.course.test_tasks import handed_in
from tools.build_guide import tenths


def answer(name):
    return float(read_number(EXERCISES[name].answer))


def one_card(*arguments, **options):
    return float(oh.one_card_odds(*arguments, **options))


def test_lesson_4():
    assert one_card("10♠", "K♠") == approx(comb(50 - int(answer("4b")), 3) / comb(50, 3))
    assert one_card("A♥", "5♠") == approx(comb(int(answer("4c")), 3) / comb(50, 3))
    assert one_card("A♥", "5♠") == approx(answer("4d"), abs=0.001) == approx(0.4304, abs=0.001)
    assert one_card("Q♠", "5♠") == approx(48 / 50 * 47 / 49 * 46 / 48)
    assert one_card("A♥", "5♠", seat=1) == approx(12 / 50 * 37 / 49 * 36 / 48)
    assert (one_card("2♠", "A♠"), one_card("3♠", "A♠")) == approx((0.466, 0.504), abs=0.0005)
    assert one_card(upcard="5♠", seat=3, seen="Q♥ A♦ 4♣") == approx(answer("4g") / 48)


@pytest.mark.parametrize(
    ("name", "scoring", "rounds"), [("4e", "classic", 21), ("10b", "harsh", 23)]
)
def test_a_threshold_makes_both_bids_equal(name, scoring, rounds):
    points, wins = oh.SCORINGS[scoring].points, answer(name)
    assert len({wins * points(bid, 1) + (rounds - wins) * points(bid, 0) for bid in (0, 1)}) == 1


def test_lesson_5():
    near = sum(comb(100, wins) * 0.43**wins * 0.57 ** (100 - wins) for wins in (42, 43, 44))
    assert near == approx(0.25, abs=0.02)
    assert one_card("K♥", "5♠") == approx(comb(50 - 13, 3) / comb(50, 3))


def test_lesson_6():
    odds = oh.trick_odds(cards=[3, 5, 7, 10], trumps=[0, 2, 3], deals=10_000, seed=9)
    mean = (odds.tricks * odds.chance).groupby([odds.cards, odds.trumps]).sum()
    assert 0.6 < mean[5, 3] - mean[5, 2] < 1
    assert mean[3, 3] > mean[10, 2] + 0.1
    chances = odds.query("cards == 7 and trumps == 0").chance.tolist()
    assert chances[0] > max(chances[1:]) + 0.03


def test_lesson_7():
    hands = oh.simulate(5, 20_000, seed=9).frame()
    assert hands.query("place == 0 and bid == 3").trumps.mean() == approx(3, abs=0.25)
    assert hands.trumps.mean() == approx(1.2, abs=0.1)
    low, high = (oh.hand_odds("♠96 ♥A ♦K4", "3♠", bids, seed=9) for bids in ([0, 0], [2, 2]))
    assert low.chance[3] > high.chance[3] + 0.2
    assert (low.points.idxmax(), high.points.idxmax()) == (3, 2)
    assert oh.hand_odds("♠AK ♦2", "3♠", [1, 1], seed=9).chance[2] > 0.99


@pytest.mark.parametrize(("name", "bid"), [("3c", 0), ("8a", 1), ("8b", 1), ("8c", 0)])
def test_the_coach_agrees_with_an_exercise(name, bid):
    turned, trick, held = (spread.cards for spread in EXERCISES[name].spreads)
    view = oh.View.from_play(held, upcard=turned[0], seat=3, moves=[1, 0, bid ^ 1, bid, *trick])
    assert list(map(str, oh.advise(view).query("best").index)) == [EXERCISES[name].answer]


def test_lesson_9():
    assert one_card("K♠", "5♠") == approx(0.94)
    rounds = (oh.simulate(cards, 5_000, seed=n).points for n, cards in enumerate(oh.CLASSIC.sizes))
    gaps = np.ptp(sum(np.roll(points, n, axis=1) for n, points in enumerate(rounds)), axis=1)
    assert gaps.mean() == approx(41, abs=0.5)
    assert 1.96 * gaps.std() / 5_000**0.5 < 0.5


@pytest.mark.slow
def test_lesson_10():
    hooked, free = (
        oh.simulate(1, 20_000, rules=oh.Rules(hook=hook), seed=9).points.mean(axis=0)
        for hook in (True, False)
    )
    assert free - hooked == approx([0, 0, 0, 5], abs=0.5)
    for changed, share in (({}, 1 / 6), ({"shape": "down-up"}, 0.275), ({"hook": 3}, 0.28)):
        games = oh.simulate_games(oh.Rules(**changed), 4_000, seed=9)
        assert games.wins[:, 3].mean() == approx(share, abs=0.025)
    for rules, best in ((oh.CLASSIC, 3), (oh.BROAD_STREET, answer("10d"))):
        odds = oh.hand_odds("♠K85 ♥A4 ♦A72 ♣93", "3♠", rules=rules, seed=9)
        assert odds.points.idxmax() == best
    for scoring, best in (("classic", 2), ("squared", 3)):
        rules = oh.Rules(scoring=scoring)
        odds = oh.hand_odds("♠AK ♥A52 ♦43", "9♠", rules=rules, seed=9)
        assert odds.points.idxmax() == best
        assert 1.96 * odds.points_error.max() < 1
        assert 1.96 * odds.points_error.loc[:3].max() < 0.5
        assert odds.attrs["deals"] == approx(2_000, rel=0.2)


def test_lesson_11():
    for half, edge in (("bid", 0.15), ("play", 1.1)):
        played = oh.match(oh.bot(**{half: "strong"}), "club", 5, 5_000, seed=9, progress=False)
        assert played.edge == approx(edge, abs=0.1)
        assert 1.96 * played.error < 0.1
    said = handed_in("11c", EXERCISES["11c"].solution).message
    assert float(said.partition("it scores ")[2].split()[0]) == approx(0, abs=0.1)


def test_lesson_12():
    assert float(oh.void_odds(5, "any")) == approx(0.75, abs=0.02)
    assert comb(5, 2) == answer("12b")
    assert 1 - float(oh.void_odds(3, "trump")) == approx(answer("12d"), abs=0.0049)
    assert float(oh.trump_length_odds(3)[1]) == approx(0.43, abs=0.005)
    assert float(3 * oh.void_odds(5, "side") + oh.void_odds(5, "trump")) == approx(0.89, abs=0.005)
    assert oh.void_odds(7, holding=5) > 2 * oh.void_odds(7, holding=1)


def test_lessons_4_and_13_on_what_a_bid_reveals():
    assert one_card("6♠", "A♠") == approx(0.63, abs=0.005)
    unseen = [card for card in oh.DECK if card not in oh.hand("A♠ 6♠")]
    ones = [card for card in unseen if one_card(card, "A♠") > 10 / 21]
    zeros = [card for card in unseen if card not in ones]
    assert np.mean([card.rank < 6 for card in ones]) == answer("13b")
    assert np.mean([card.suit != "♠" for card in zeros]) == answer("13c")
    after = oh.hand_odds("6♠", "A♠", [1], play="club", seed=9)
    assert after.chance[1] == approx(2 / 9 * 42 / 49 * 41 / 48, abs=0.02) == approx(1 / 6, abs=0.02)
    assert after.points.idxmax() == 0


def test_lesson_14_on_guarding_a_king():
    view = oh.View.from_play("♥K3 ♣8742", upcard="5♠", seat=3, moves=[1, 2, 1, 1, "AD", "7D", "4D"])
    chance = oh.advise(view, seed=9).rename(index=str).chance
    assert chance[["8♣", "7♣", "4♣", "2♣"]].min() > chance["3♥"] + 0.03


def test_lesson_15_on_the_leader_s_penalty():
    shares = []
    for scoring in ("broad-street", "harsh"):
        games = oh.simulate_games(oh.BROAD_STREET.replace(scoring=scoring), 4_000, seed=9)
        before = games.points[:, :-1].sum(axis=1)
        second, first = np.sort(before)[:, -2:].T
        close = np.isin(first - second, [1, 2, 3])
        shares.append(games.wins[close, before.argmax(axis=1)[close]].mean())
    assert min(shares) > 0.6
    assert shares[0] == approx(shares[1], abs=0.06)


def test_the_guide_is_what_the_odds_say_and_does_as_the_crib_says():
    stored = guide.stored()
    fresh = np.array(list(tenths(10_000, seed=9).values()))
    assert np.abs(fresh - list(stored["tenths"].values())).max() <= 1
    played = oh.match(oh.bot(bid=oh.guide), "club", range(1, 11), 200, seed=9, progress=False)
    assert played.edge == approx(stored["match"]["edge"], abs=4 * played.error)
    assert oh.guide(oh.View.from_play("♠K7 ♥A4 ♣9", upcard="3♠")) == 2
    assert oh.guide(oh.View.from_play("♠A ♥32", upcard="3♠", seat=3, moves=[1, 1, 0])) == 0


def test_the_probability_plan():
    chance = one_card("A♥", "5♠")
    assert chance == approx(38 / 50 * 37 / 49 * 36 / 48)
    reach = 1.96 * (chance * (1 - chance) / 240) ** 0.5
    assert [round(100 * share) for share in (chance - reach, chance, chance + reach)] == [
        37,
        43,
        49,
    ]


def test_the_bidding_atlas():
    one, two, five = (oh.bid_chart(n).frame().set_index(["situation", "hand"]) for n in (1, 2, 5))

    def lowest_trump(situation):
        return one.loc[situation].query("bid == 1").index[-1]

    assert lowest_trump("First to bid") == "the 3 of trumps"
    assert lowest_trump("2nd, after one 1") == "the 9 of trumps"
    ranks = [*"AKQJ", *range(10, 1, -1)]
    with_a_two = [f"{rank} of trumps and a side 2" for rank in ranks]
    assert two.loc["First to bid"].bid[with_a_two].tolist() == [1] * 8 + [0] * 5
    assert two.loc["After high bids"].bid[with_a_two].sum() in (3, 4)
    hand = "2 trumps, 1 high, and 0 side winners"
    assert (five.bid["First to bid", hand], five.close["First to bid", hand]) == (2, True)
    assert five.bid["After high bids", hand] == 1
    changes = oh.what_if("♠Kxx ♥Ax", "3♠", seed=0).set_index("change")
    ace, trump = "A♠ instead of K♠", "one trump more: x♠ instead of x♥"
    assert changes.bid[["as it is", ace, trump]].tolist() == [3, 3, 4]
    fewer = changes.gain["one trump fewer: x♥ instead of x♠"]
    assert changes.gain[ace] > 0 > changes.gain["K♥ instead of A♥"] > fewer + 0.7
