import re

import numpy as np

import ohhell_lab as oh
from ohhell_lab.course import counting
from ohhell_lab.course.exercises import EXERCISES
from ohhell_lab.odds.intervals import Z95


def explorer_s_hand(text):
    return re.search(r'hand_explorer\("(.*?)"', text.cell("hand_explorer"))[1]


def odds(hand, heard, play="people"):
    """With the explorer's own seed, so these are the figures that a learner sees."""
    return oh.hand_odds(hand, "3♠", heard, play=play, seed=0, progress=False)


def by_the_rule(hand, heard):
    return oh.rules_of_thumb(oh.View.from_play(hand, upcard="3♠", seat=len(heard), moves=heard))


def check_the_trumps_behind_a_bid(text):
    ran = text.run('first.groupby("bid")')
    trumps = ran.names["first"].groupby("bid").trumps
    text.says("on average | {} | {} | {} | {} |", *trumps.mean().head(4))
    assert Z95 * trumps.sem().head(4).max() < text.figures("each figure is within {}")[0]
    assert "In bigger hands, and from people, a bid says less" in text.prose
    for cards, play in ((10, "club"), (5, "people")):
        other = oh.simulate(cards, 2_000, play=play, seed=9, progress=False).frame()
        first = other[other.place == 0]
        assert first.bid.corr(first.trumps) < ran.names["first"].bid.corr(ran.names["first"].trumps)
    assert 1 < ran.names["hands"].trumps.mean() < 1.3


def check_the_explorer_s_hand(text):
    hand = explorer_s_hand(text)
    assert EXERCISES["7c"].spreads[-1].cards == tuple(oh.hand(hand))
    first, low, high, dealer = (odds(hand, heard) for heard in ([], [0, 0], [2, 2], [1, 1, 1]))
    count = counting.winners(oh.View.from_play(hand, upcard="3♠"))
    text.says("counts {}, and with nothing heard its best bid is {}", count, first.points.idxmax())
    text.says("1. A bid of {}.", low.points.idxmax())
    text.says(
        "a 3 was made {} of the time after “0 0”. Now it is {}.", low.chance[3], high.chance[3]
    )
    text.says("Go back to {}", high.points.idxmax())
    text.says("and {} is the best of the rest", dealer.points.idxmax())
    assert 2 not in dealer.index
    assert first.chance.sum() > 1
    (reach,) = text.figures("averages, each within {}")
    assert Z95 * max(low.points_error.max(), high.points_error.max()) < reach
    for row, heard, found in (
        ("well short of their share | {} | {} | **{}** |", [0, 0], low),
        ("more than their share | {} | **{}** | {} |", [2, 2], high),
    ):
        text.says(row, by_the_rule(hand, heard), found.points[2], found.points[3])
        for play in ("people", "strong"):
            assert odds(hand, heard, play).points.idxmax() == by_the_rule(hand, heard)


def check_where_the_rule_falls_short(text):
    hand = explorer_s_hand(text).replace("J", "9")
    assert "even a whole count may be worth one more" in text.prose
    assert odds(hand, [0, 0]).points.idxmax() == by_the_rule(hand, [0, 0]) + 1
    assert "three trumps and a void win more than they count" in text.prose
    view = oh.View.from_play("♠J74 ♥95 ♦8", upcard="3♠")
    cards = oh.simulate(6, 5_000, keep_cards=True, seed=9).cards_frame()
    cards["worth"] = [
        counting.worth(oh.Card(rank, oh.Suit.SPADES if trump else oh.Suit.CLUBS), view)
        for rank, trump in zip(cards["rank"].tolist(), cards.trump, strict=True)
    ]
    hands = cards.groupby(["deal", "place"])
    shapely = (hands.trump.sum() == 3) & (hands.suit.nunique() < 4)
    assert (hands.won.sum() - hands.worth.sum())[shapely].mean() > 0.3


def check_that_random_bids_say_nothing(text):
    for heard in ([0, 0], [2, 2]):
        best = odds(explorer_s_hand(text), heard, "random").points.idxmax()
        text.says("The best bid is {} both times", best)


def check_the_rule_and_its_exercises(text):
    assert counting.LISTEN in text.prose
    hand = EXERCISES["7e"].spreads[-1].cards
    for heard, sentence in (([0, 0], None), ([2, 2], "After 2 and 2, you would bid {}")):
        bid = text.figures(sentence)[0] if sentence else int(EXERCISES["7e"].answer)
        points = odds(hand, heard).points
        assert by_the_rule(hand, heard) == bid
        assert points[bid] > points.drop(bid).max() + 1
    assert odds(EXERCISES["7d"].spreads[-1].cards, [1, 1]).chance[2] > 0.99


def check_the_deals_that_fit(text):
    def spades(ran):
        return np.mean([sum(card.suit == "♠" for card in hand) for hand in ran.names["kept"]])

    said_two = text.run("heard = 2")
    assert set(said_two.names["unseen"]) == set(oh.DECK) - {
        *oh.hand(explorer_s_hand(text)),
        oh.card("3♠"),
    }
    text.says("hold about {} spades", spades(said_two), within=0.25)
    (said_none,) = text.tries("Change `heard` to {}, and the spades all but vanish", "heard = {}")
    assert spades(said_none) < 0.25
