"""The odds, the bots and the guide under each of the later house rules."""

from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

import ohhell_lab as oh
from ohhell_lab.bots.hidden import layouts
from ohhell_lab.sim.codes import SUIT, code
from tests.tables import by_the_hand, positions

TABLES = {
    "function": oh.Rules(scoring=by_the_hand),
    "lose-ten-times": oh.Rules(scoring="lose-ten-times"),
    "sealed": oh.Rules(bidding="sealed"),
    "broken": oh.Rules(lead_trump="broken"),
    "dealer": oh.Rules(trump="dealer"),
    "chosen": oh.Rules(trump=["turned", None, "hearts"]),
}
DEALER = TABLES["dealer"]


@pytest.mark.parametrize("name", TABLES)
def test_strong_beats_club(name):
    played = oh.match("strong", "club", [3, 7], 400, rules=TABLES[name], seed=12)
    assert played.edge > 3 * played.error


@pytest.mark.parametrize("name", TABLES)
def test_advice_an_expert_and_a_review_follow_the_rules(name):
    games = list(positions(TABLES[name].replace(shape=[1, 3], blind=True), 2))
    for game in games[:-1:3]:
        view = game.view()
        assert set(oh.advise(view, deals=40, me="club").index) == set(view.legal_moves())
        assert oh.bot("expert", deals=5)(view) in view.legal_moves()
    assert oh.review(games[-1], 2, me="club").score == games[-1].totals[2]
    assert oh.review(games[2], 1, me="club").total == 1


@pytest.mark.parametrize("name", ["dealer", "chosen"])
@pytest.mark.parametrize("seat", [None, 0, 2, 3])
def test_dealing_a_trump_length_on_purpose_agrees_with_waiting_for_it(name, seat):
    rules = TABLES[name].replace(trump=["turned", "hearts"]) if name == "chosen" else DEALER
    fair = oh.simulate(3, 60_000, rules=rules, seed=1).frame()
    fair = fair if seat is None else fair[fair.place == seat]
    dealt = oh.trick_odds(3, 20_000, seat=seat, rules=rules, seed=2)
    assert set(dealt.trumps) == set(fair.trumps)
    for row in dealt.itertuples():
        won = fair.won[fair.trumps == row.trumps] == row.tricks
        assert abs(won.mean() - row.chance) < 4.5 * (row.error + 0.5 / len(won) ** 0.5)


def test_trump_lengths_are_counted_for_the_dealer_and_the_rest():
    held = oh.simulate(5, 60_000, rules=DEALER, seed=1).trumps
    for seat, sample in ((3, held[:, 3]), (1, held[:, 1]), (None, held.ravel())):
        exact = oh.trump_length_odds(5, rules=DEALER, seat=seat)
        assert sum(exact.values()) == 1
        assert [(sample == n).mean() for n in exact] == pytest.approx(
            list(exact.values()), abs=0.008
        )


@pytest.mark.parametrize("identical", ["first", "last"])
@pytest.mark.parametrize("first_lead", ["left", "dealer"])
@pytest.mark.parametrize("mine", ["9S", "8S", "7S", "AH"])
def test_one_card_against_the_dealer_s_card_is_counted_as_by_trying_every_deal(
    mine, first_lead, identical
):
    rules = DEALER.replace(players=3, decks=2, identical=identical, first_lead=first_lead)
    pack = list(oh.DECK * 2)
    for known in (mine, "8S"):
        pack.remove(oh.card(known))
    for seat, other in permutations((0, 1)):
        wins = 0
        for card in pack:
            hands = {seat: mine, other: card, 2: "8S"}
            played = oh.Round.from_hands(map(hands.get, range(3)), rules=rules).after(0, 0, 0)
            while not played.over:
                played = played.after(*played.legal_moves())
            wins += played.won[seat]
        assert oh.one_card_odds(mine, "8S", seat, rules=rules) == Fraction(wins, len(pack))


def test_a_blind_dealer_knows_their_turned_card():
    assert oh.one_card_odds(None, "KS", 3, seen="2S 3H 4H", rules=DEALER) == 1
    view = oh.View.from_play(
        "", upcard="2S", seat=3, moves=[1, 1, 0], seen="3S 3H 4H", rules=DEALER.replace(blind=True)
    )
    assert (oh.bot("club")(view), oh.advise(view).chance[0]) == (0, 1)


def test_what_cannot_be_counted_is_refused():
    with pytest.raises(oh.OhHellError, match="not counted where the dealer keeps"):
        oh.void_odds(5, rules=DEALER)
    for count in (oh.void_odds, oh.trump_length_odds):
        with pytest.raises(oh.OhHellError, match="Only some of these rounds turn a card"):
            count(5, rules=TABLES["chosen"])


def test_the_sampler_gives_the_dealer_their_card_and_an_early_trump_leader_only_trumps():
    rng = np.random.default_rng(1)
    view = oh.View.from_play("AS 2H", upcard="8S", rules=DEALER)
    hands = layouts(view, None, 500, rng).deals.hands
    assert (hands == code(oh.card("8S"))).sum(axis=1).mean(axis=1).tolist() == [0, 0, 0, 1]
    view = oh.View.from_play(
        "♠2 ♥32", upcard="8S", seat=1, moves=[2, 0, 0, 0, "AS"], rules=TABLES["broken"]
    )
    assert (layouts(view, [oh.bot("club")] * 4, 500, rng).deals.hands[0] & SUIT == 0).all()


def test_under_sealed_bids_the_earlier_ones_change_nothing():
    how = {"rules": TABLES["sealed"], "seed": 1, "deals": 500}
    by_seat = oh.hand_odds("AS 8S KH", "3S", seat=3, **how)
    assert list(by_seat.index) == [0, 1, 2, 3]
    assert by_seat.equals(oh.hand_odds("AS 8S KH", "3S", [3, 0, 0], **how))
    assert by_seat.allowed.tolist() == [1] * 4


@pytest.mark.parametrize("players", [3, 6, 9])
def test_the_guide_follows_the_table(players):
    rules = oh.Rules(players=players, peak=8)
    played = oh.match(oh.bot(bid=oh.guide), "club", [2, 5, 8], 300, rules=rules, seed=12)
    assert played.edge > -0.5


def test_advice_under_other_rules_follows_their_trump_or_refuses():
    view = oh.View.from_play("3S 2S", upcard="4S")
    for trump in ("never", "hearts"):
        rules = oh.Rules(trump=trump)
        asked = oh.advise(view, rules=rules, deals=100)
        assert asked.equals(oh.advise(oh.View.from_play("3S 2S", rules=rules), deals=100))
    playing = oh.View.from_play("3S 2H", upcard="4S", seat=2, moves=[0, 0, 0, 0, "5D", "6D"])
    for changes in ({"trump": "never"}, {"trump": "dealer"}, {"first_lead": "dealer"}):
        with pytest.raises(oh.OhHellError, match="deal it anew"):
            oh.advise(playing, rules=oh.Rules(**changes))
