import ohhell_lab as oh
from ohhell_lab.course import counting
from ohhell_lab.course.exercises import EXERCISES
from ohhell_lab.odds.intervals import Z95


def check_the_chart(text):
    ran = text.run("average = ")
    average, odds = ran.names["average"], ran.names["odds"]
    text.says(
        "A third trump would add {} of a trick, but five more side cards would add only {}",
        average[3][5] - average[2][5],
        average[2][10] - average[2][5],
        within=0.01,
    )
    assert average.diff(axis=1).mean().mean() > 5 * average.diff().mean().mean()
    squares = (odds.tricks**2 * odds.chance).groupby([odds.cards, odds.trumps]).sum().unstack()
    deals, reach = text.figures("Four club bots, {} deals a dot, each within {}")
    assert set(odds.deals) == {deals}
    assert Z95 * ((squares - average**2).max().max() / deals) ** 0.5 < reach
    for cards in range(5, 11):
        tricks = average[2][cards], average[3][cards]
        text.says("two trumps take about {} tricks, and three nearly {}.", *tricks, within=0.35)
    assert average[3][3] > average[2][10] + 0.1
    assert odds.query("cards == 7 and trumps == 0").set_index("tricks").chance.idxmax() == 0


def check_the_scale(text):
    for row in counting.scale_rows():
        assert f"| {' | '.join(row)} |" in text.prose
    view = oh.View.from_play(text.run('oh.hand("♠').value, upcard="3♠")
    text.says("That makes {}, so bid {}.", counting.winners(view), oh.guide(view))
    assert oh.advise(view, seed=9).index[0] == oh.guide(view)


def check_where_the_scale_is_rough(text):
    long = oh.View.from_play("♠974 ♥8 ♦4", upcard="3♠")
    text.says(
        "three small trumps are usually worth {}, not {}", oh.bid_chart(5)(long), oh.guide(long)
    )
    lone = oh.View.from_play("♠2 ♥8 ♦6", upcard="9♠")
    text.says("a lone 2 of trumps is better bid as {}", oh.advise(lone, seed=9).index[0])
    assert oh.guide(lone) == 1


def check_the_hand_in_the_atlas(text):
    turned, held = (spread.cards for spread in EXERCISES["6f"].spreads)
    view = oh.View.from_play(held, upcard=turned[0])
    assert counting.the_sum(view).startswith("1 + ½ + ½")
    assert EXERCISES["6f"].answer == f"Both say {oh.guide(view)}"
    assert oh.bid_chart(5)(view) == oh.guide(view)


def check_the_heaps(text):
    hands = text.run('hands.groupby("trumps").won').names["hands"]
    won = hands.groupby("trumps").won
    assert Z95 * won.sem().loc[:4].max() + 0.05 < text.figures("those are within {}")[0]
    assert "Six trumps came up only twice" in text.prose
    assert won.size()[6] == 2
    assert (hands.bid == hands.won).groupby(hands.trumps).mean().loc[:4].idxmax() == 0
    assert (hands[hands.trumps == 0].bid == 0).mean() > 0.5


def check_the_evidence_for_the_scale(text):
    ran = text.run("oh.card_odds(")
    chances = ran.names["chances"]
    assert Z95 * ran.names["odds"].error.max() < text.figures("wins a trick, within {}")[0]
    assert chances.loc["trump", 10].max() < 1
    assert chances.loc["side", 13].max() < 0.5
    assert (chances[10] - chances[3]).idxmax() == ("side", 14)
    assert chances.loc["side", 13].is_monotonic_increasing


def check_who_stays_at_zero(text):
    ran = text.run("for play, style in")
    assert Z95 * ran.names["odds"].error.max() < text.figures("each dot within {}")[0]
    at_zero = {line.get_label(): line.get_ydata()[0] for line in ran.value.axes[0].lines}
    assert at_zero.pop("four club bots") > max(at_zero.values()) + 0.05
