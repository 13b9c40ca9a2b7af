import re

import pytest

import ohhell_lab as oh
from ohhell_lab.course.exercises.coding import TASKS
from ohhell_lab.course.task import UNANSWERED, TaskAttempt


def handed_in(name, answer):
    if isinstance(answer, str):
        names = {"oh": oh}
        exec(answer, names)
        answer = names[re.search(r"def (\w+)", answer)[1]]
    attempt = TaskAttempt(TASKS[name])
    attempt.submit(answer)
    return attempt


WHY = {
    "5b": "The A♥ beats your king",
    "5d": "square root",
    "5f": "Divide by the deals",
    "6d": "That is a count",
    "7b": "all four places",
    "11a": "holds 0, not 1",
    "11b": "the nearest to 1.8 is 1",
    "11c": "high and low cards",
    "11e": "not your lead",
}


@pytest.mark.parametrize("name", TASKS)
def test_the_solution_passes_a_slip_is_explained_and_the_starter_waits(name):
    task = TASKS[name]
    assert handed_in(name, task.solution).right
    slip, waiting = handed_in(name, task.slip), handed_in(name, task.starter)
    assert not slip.right
    assert WHY[name] in slip.feedback
    assert (waiting.right, waiting.feedback) == (False, UNANSWERED)


@pytest.mark.parametrize("name", TASKS)
@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (None, "Not answered"),
        (3, "the function itself"),
        (lambda *_: None, "return line"),
        (lambda *_: 1 / 0, "ZeroDivisionError"),
        (lambda *_: "yes", "Not yet"),
        (lambda *_: float("nan"), "Not yet"),
    ],
)
def test_nothing_that_a_learner_hands_in_raises_or_passes(name, answer, said):
    attempt = handed_in(name, answer)
    assert not attempt.right
    assert said in attempt.feedback


def test_a_remembered_answer_is_not_a_simulation():
    assert "Deal the hands" in handed_in("5f", lambda deals: 0.245).feedback
