import pytest

import ohhell_lab as oh
from ohhell_lab.course.exercises import EXERCISES
from ohhell_lab.course.question import Question
from tests.panels.page import Page

QUESTIONS = [name for name, exercise in EXERCISES.items() if isinstance(exercise, Question)]


@pytest.mark.parametrize("name", QUESTIONS)
def test_an_exercise_hides_its_answer_until_it_is_answered(name):
    page, question = Page(oh.exercise(name)), EXERCISES[name]
    stored = page.panel._repr_mimebundle_()[0]["image/svg+xml"]
    assert question.explanation not in page.text + stored
    if question.within is None:
        for choice, control in zip(question.choices, page.find("pick"), strict=True):
            if choice.right:
                page.click(control)
    else:
        assert not page.find("pick")
        page.fill(number=question.answer)
    if question.several or question.within is not None:
        page.click("Check")
    assert f"✓ Right. {question.explanation}" in page.text
    assert question.explanation not in page.click("Try it again").text


def test_a_wrong_answer_hints_and_giving_up():
    page = Page(oh.exercise("1c"))
    assert "any trump beats it" in page.click("ace of hearts").text
    assert "Hint 2" in page.click("Hint").click("Hint").text
    assert "The answer is: 8♠" in page.click("Show the answer").text


def test_checking_nothing_says_so():
    assert "Pick your answer first" in Page(oh.exercise("1e")).click("Check").text


def test_a_drill_goes_on():
    page = Page(oh.drill("hook", seed=1))
    first = page.panel.attempt.question
    assert "1 of 5 in a row" in page.click(first.answer).text
    assert page.click("Deal another").panel.attempt.question != first


def test_an_empty_box_says_what_to_type():
    assert "Type one number" in Page(oh.exercise("4d")).click("Check").text


def test_a_python_exercise_gives_hints_and_then_the_solution():
    page, task = Page(oh.exercise("11a", lambda view: ...)), EXERCISES["11a"]
    assert "Not answered yet" in page.text
    assert task.hints[1] not in page.click("Hint").text
    assert task.hints[1] in page.click("Hint").text
    assert "def count_trumps" not in page.text
    assert "def count_trumps" in page.click("Show our answer").text


def test_a_question_is_not_answered_in_code():
    with pytest.raises(oh.OhHellError, match="answered in its panel"):
        oh.exercise("1a", "J♥")
