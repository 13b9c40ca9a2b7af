import pytest

import ohhell_lab as oh
from ohhell_lab.course.cells import NeedsPython, Panels, Prose, SavedOutput, cells
from ohhell_lab.course.plain_values import PanelCall


def cell(source, kind="code", **metadata):
    return {"cell_type": kind, "source": source, "metadata": metadata, "outputs": []}


def table(arguments, keywords):
    return Panels((PanelCall("play", arguments, keywords),))


def last_of(*sources):
    return list(cells({"cells": list(map(cell, sources))}, {"play", "exercise"}))[-1]


def test_a_panel_call_is_read_with_its_house_rules():
    found = last_of("import ohhell_lab as oh\n\noh.play(oh.CLASSIC.replace(shape=[3, 4]), seed=9)")
    assert found == table((oh.CLASSIC.replace(shape=[3, 4]),), {"seed": 9})


def test_plain_variables_are_followed_from_cell_to_cell():
    found = last_of("rules = oh.BROAD_STREET", "table = oh.play(rules, seed=1)\ntable")
    assert found == table((oh.BROAD_STREET,), {"seed": 1})


@pytest.mark.parametrize(
    "sources",
    [
        ["table = oh.play()", "oh.play(game=table.game)"],
        ["seed = 1", "seed = max(2, 3)", "oh.play(seed=seed)"],
        ["seed = 1", "seed += 1", "oh.play(seed=seed)"],
        ["sizes = [1]", "sizes.append(2)", "oh.play(oh.CLASSIC.replace(shape=sizes))"],
        ["a = [1]", "b = a", "b.append(2)", "oh.play(oh.CLASSIC.replace(shape=a))"],
        ["oh.play(**{'seed': 1})"],
        ["oh.play(oh.play())"],
        ["widgets.IntSlider()"],
    ],
)
def test_what_only_running_would_tell_is_left_to_the_notebook(sources):
    assert last_of(*sources) == NeedsPython(sources[-1], None)


def test_a_python_exercise_is_known_by_its_name():
    assert last_of('def f(card):\n    return ...\n\noh.exercise("5b", f)').exercise == "5b"


def test_nothing_is_run(tmp_path):
    writing = f"open({str(tmp_path / 'ran')!r}, 'w')"
    assert last_of(writing) == SavedOutput(writing, ())
    assert last_of(f"{writing}\noh.play()") == table((), {})
    assert isinstance(last_of(f"oh.play(seed={writing})"), NeedsPython)
    assert isinstance(last_of(f"oh.CLASSIC.save({str(tmp_path / 'ran')!r})"), SavedOutput)
    assert list(tmp_path.iterdir()) == []


def test_words_about_jupyter_are_left_out():
    notebook = [
        cell('Guess.<span class="notebook-only"> Run it.</span> Then read.', "markdown"),
        cell("If the kernel stops", "markdown", tags=["notebook-only"]),
    ]
    assert list(cells({"cells": notebook}, ())) == [Prose("Guess. Then read.")]
