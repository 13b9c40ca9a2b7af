import pytest

import ohhell_lab as oh
from ohhell_lab.course.drills import DRILLS, Drill
from ohhell_lab.course.exercises import EXERCISES
from ohhell_lab.course.question import Attempt


def answer(attempt, right=True):
    choices = [n for n, choice in enumerate(attempt.question.choices) if choice.right == right]
    for choice in choices if right else choices[:1]:
        attempt.pick(choice)
    attempt.check()
    return attempt


@pytest.mark.parametrize("name", EXERCISES)
def test_the_answer_passes_and_every_wrong_one_is_told_why(name):
    question = EXERCISES[name]
    assert answer(Attempt(question)).right
    assert question.several or sum(choice.right for choice in question.choices) == 1
    assert question.guess or question.hints
    for n, choice in enumerate(question.choices):
        if not choice.right:
            attempt = Attempt(question, picked={n})
            attempt.check()
            assert not attempt.right
            assert len(attempt.feedback) > 25
            assert attempt.done == question.guess
    if question.by_card:
        assert [c.label for c in question.choices] == list(map(str, question.spreads[-1].cards))


def test_answers_that_the_rule_book_supplies():
    answers = {
        "1a": "J♥",
        "1b": "2♦",
        "1c": "8♠",
        "1d": "3♣",
        "1e": "3♥",
        "2c": "1",
        "2d": "None of them",
        "2e": "0",
    }
    assert {name: EXERCISES[name].answer for name in answers} == answers


def test_hints_come_one_at_a_time_and_then_the_answer():
    attempt = Attempt(EXERCISES["1c"])
    for shown in (1, 2):
        attempt.help()
        assert (attempt.hints_shown, attempt.done) == (shown, False)
    attempt.help()
    assert (attempt.done, attempt.right) == (True, False)
    assert "8♠" in attempt.feedback


def test_lesson_6_s_answers_are_what_the_deals_say():
    odds = oh.trick_odds(cards=[3, 5, 7, 10], trumps=[0, 2, 3], deals=10_000, seed=9)
    mean = (odds.tricks * odds.chance).groupby([odds.cards, odds.trumps]).sum()
    assert 0.6 < mean[5, 3] - mean[5, 2] < 1
    assert mean[3, 3] > mean[10, 2] + 0.1
    chances = odds.query("cards == 7 and trumps == 0").chance.tolist()
    assert chances[0] > max(chances[1:]) + 0.03
    tallest = oh.trick_odds(cards=[5, 7], seed=9).groupby(["cards", "trumps"]).chance.max()
    for cards in (5, 7):
        assert tallest[cards][1:-1].min() < min(tallest[cards].iloc[[0, -1]]) - 0.03


@pytest.mark.parametrize("kind", DRILLS)
def test_a_drill_deals_fresh_cases_and_counts_a_run(kind):
    drill, seen = Drill(kind, seed=1), set()
    for run in range(1, 101):
        seen.add(drill.attempt.question)
        assert answer(drill.attempt).right
        assert drill.run == run
        drill.next()
    assert len(seen) > 15
    drill.attempt.help()
    assert drill.run == 0


def test_an_unseeded_drill_starts_alike_and_then_differs():
    one, other = Drill("winner"), Drill("winner")
    assert one.attempt == other.attempt
    one.next()
    other.next()
    assert one.attempt != other.attempt
