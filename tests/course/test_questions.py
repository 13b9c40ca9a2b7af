from collections import Counter
from fractions import Fraction

import pytest

import ohhell_lab as oh
from ohhell_lab.course.drills import DRILLS, Drill
from ohhell_lab.course.exercises import EXERCISES, lesson_of
from ohhell_lab.course.question import Attempt, Question, read_number

QUESTIONS = [name for name, exercise in EXERCISES.items() if isinstance(exercise, Question)]


def answer(attempt, right=True):
    choices = [n for n, choice in enumerate(attempt.question.choices) if choice.right == right]
    for choice in choices if right else choices[:1]:
        attempt.pick(choice)
    attempt.check()
    return attempt


@pytest.mark.parametrize("name", QUESTIONS)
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
        "1f": "Q♠, 5♠, J♦, 8♦, 2♣",
        "2b": "0",
        "2d": "1",
        "2e": "None of them",
        "3c": "K♥",
        "10e": "−10",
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


def test_every_lesson_has_three_exercises_beside_its_guesses_and_python_starts_at_lesson_5():
    real = [name for name, found in EXERCISES.items() if not getattr(found, "guess", False)]
    assert len(real) >= 40
    assert all(Counter(map(lesson_of, real))[lesson] >= 3 for lesson in range(1, 17))
    assert all(name in QUESTIONS for name in EXERCISES if lesson_of(name) <= 4)


@pytest.mark.parametrize("name", [n for n in QUESTIONS if EXERCISES[n].within is not None])
def test_a_typed_answer_passes_and_a_slip_gets_its_own_reason(name):
    question = EXERCISES[name]
    for choice in question.choices:
        attempt = Attempt(question)
        attempt.enter(choice.label)
        assert attempt.right == choice.right
        assert choice.why in attempt.feedback
    attempt = Attempt(question)
    attempt.enter("987654")
    assert attempt.feedback == "✗ Not yet. The answer is lower."


@pytest.mark.parametrize("typed", ["43%", "43", "0.43", ".43", "0,43", " 43.04 % ", "2109/4900"])
def test_a_chance_may_be_written_any_way(typed):
    attempt = Attempt(EXERCISES["4d"])
    attempt.enter(typed)
    assert attempt.right


def test_reading_numbers():
    read = {"10,000": 10_000, "10_000": 10_000, "10 000": 10_000, "−4": -4, "1,1": Fraction(11, 10)}
    assert {text: read_number(text) for text in read} == read
    for text in ("", "ten", "1/0", "1e999999999", "1.2.3", "9" * 5000, "%", "_1"):
        with pytest.raises(oh.OhHellError, match="Type one number"):
            read_number(text)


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
