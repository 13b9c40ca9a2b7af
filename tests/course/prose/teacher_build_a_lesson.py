from fractions import Fraction

import ohhell_lab as oh


def check_the_counting(text):
    unseen = set(oh.DECK) - set(oh.hand("2♠ 10♠ 7♠ J♥"))
    trumps = sum(card.suit == oh.Suit.SPADES for card in unseen)
    assert text.run('name="unseen trumps"').value.attempt.question.answer == str(trumps)
    chance = Fraction(trumps, len(unseen))
    text.says("round it to {} or {}", chance, chance)
    for typed in (str(chance), "0.21", "21%"):
        panel = text.run('name="one card"').value
        panel.do("again")
        panel.do("enter", number=typed)
        assert panel.attempt.right
    (within,) = text.figures("`within={}`")
    assert oh.question("How likely?", 0.21, within=within).attempt.question.within * 100 == 1


def check_the_chart_and_its_question(text):
    odds = text.run("oh.trick_odds(").names["odds"]
    chances = odds.pivot(index="tricks", columns="trumps", values="chance")
    assert "Each extra trump moves the peak one trick to the right" in text.prose
    assert list(chances.idxmax()) == [0, 1, 2]
    assert "each trump adds most of a trick" in text.prose
    means = chances.mul(chances.index, axis="index").sum()
    assert means.diff().dropna().between(0.5, 1).all()
    asked = text.run('name="two trumps"').value.attempt.question
    assert asked.answer == f"{chances[2].idxmax()} tricks"
    assert "less than half the time" in asked.explanation
    assert chances[2].max() < 0.5
    assert "one time in five" in str(asked.choices)
    assert round(1 / chances[2][3]) == 5


def check_the_position(text):
    assert "You have trumped the first trick, and want exactly one more" in text.prose
    view = text.run('name="the lead"').value.own_question.question.table
    assert view.winner(view.tricks[0]) == (view.seat, oh.card("7♠"))
    assert view.bids[view.seat] - view.won[view.seat] == 1
    assert oh.advise(view, seed=1).best.sum() == 1
