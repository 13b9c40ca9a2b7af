import json
import re
from html import unescape

import pytest

from ohhell_lab.course.exercises import EXERCISES, label_of
from ohhell_lab.course.lessons import LESSONS, TABLES, lesson_at
from ohhell_lab.course.task import Task
from ohhell_lab.panels.lessons.learner import Learner
from ohhell_lab.panels.lessons.live import live
from ohhell_lab.panels.screen import Screen
from ohhell_lab.server.articles import NAMES, READABLE, article
from ohhell_lab.storage.shipped import NOTEBOOKS

# Besides the Python exercises: a table of the learner's own bots, and sliders of their own.
FED_BY_PYTHON = {"11-build-a-bot": 1, "16-build-a-coach": 3}


@pytest.mark.parametrize("file", READABLE)
def test_every_panel_of_every_lesson_is_live_or_needs_the_learner_s_python(file, tmp_path):
    name = file.removesuffix(".ipynb")
    page = article(name)
    screens = [Screen(live(call, Learner(tmp_path))) for call in page.calls.values()]
    assert [screen.problem for screen in screens if screen.problem] == []
    assert re.findall(r'data-panel="(\d+)"', page.html) == list(page.calls)

    exercises = next((lesson.exercises for lesson in LESSONS if lesson.file == file), [])
    in_python = [each for each in exercises if isinstance(EXERCISES[each], Task)]
    assert re.findall(r'"oh-label">(Python \d+)', page.html) == list(map(label_of, in_python))
    asked = [call.arguments[0] for call in page.calls.values() if call.name == "exercise"]
    assert sorted(asked + in_python) == sorted(exercises)
    assert page.html.count(">In Python<") == FED_BY_PYTHON.get(name, 0)

    # A panel that we do not know would be left as its stored picture, or as its title.
    assert "This is only a picture" not in page.html
    stored = json.loads((NOTEBOOKS / file).read_bytes())["cells"]
    outputs = [output for cell in stored for output in cell.get("outputs", ())]
    words = ["".join(output.get("data", {}).get("text/plain", "")) for output in outputs]
    titles = [title for title in words if re.fullmatch("<.*>", title)]
    assert len(titles) == len(screens) + len(in_python) + (name == "11-build-a-bot")


def test_no_two_tables_share_a_saved_game(tmp_path):
    learner = Learner(tmp_path)
    calls = [call for name in NAMES for call in article(name).calls.values() if call.name == "play"]
    for call in calls:
        live(call, learner).autosave.copy()
    assert len(learner.games.games()) == len(calls) > 5


def test_each_table_is_known_as_its_lesson_s(tmp_path):
    found = [
        (lesson_at(live(call, Learner(tmp_path)).game), lesson.number)
        for lesson in LESSONS
        for call in article(lesson.file.removesuffix(".ipynb")).calls.values()
        if call.name == "play"
    ]
    assert [known for known, _ in found] == [number for _, number in found]
    assert len(found) + 1 == len(TABLES)  # lesson 11's needs the learner's own bot


def test_an_exercise_in_python_is_worked_for_the_reader_in_a_fold():
    html, task = unescape(article("11-build-a-bot").html), EXERCISES["11a"]
    in_sight = re.sub(r"(?s)<details.*?</details>", "", html)
    assert (task.solution in html, task.explanation in html) == (True, True)
    assert (task.prompt in in_sight, task.solution in in_sight) == (True, False)
    assert task.starter not in html


@pytest.mark.parametrize("name", sorted(NAMES))
def test_a_page_is_for_reading(name):
    prose = re.sub(r"(?s)<pre.*?</pre>|<code>.*?</code>|<img .*?>", "", article(name).html)
    for leftover in ("notebook-only", "$", "**", "](", "\\frac"):
        assert leftover not in unescape(prose)


def test_mathematics_tables_and_figures_are_drawn_and_the_code_is_folded():
    html = article(LESSONS[13].file.removesuffix(".ipynb")).html
    for drawn in ("<mfrac>", 'class="dataframe"', '<img src="data:image/svg+xml,'):
        assert drawn in html
    assert "<table>" in article(LESSONS[11].file.removesuffix(".ipynb")).html
    assert "import pandas" in html
    assert "import pandas" not in re.sub(r"(?s)<details.*?</details>", "", html)


def test_the_code_comes_first_only_where_the_words_are_about_it():
    def first_in_each_cell(number):
        html = article(LESSONS[number].file.removesuffix(".ipynb")).html
        return re.findall(r'<div class="stored"><(\w+)', html)

    assert first_in_each_cell(6)[0] == "img"
    assert "trick_odds" in article(LESSONS[6].file.removesuffix(".ipynb")).html
    assert set(first_in_each_cell(9)) == set(first_in_each_cell(12)) == {"details"}
    assert "oh.hand(" not in article(LESSONS[1].file.removesuffix(".ipynb")).html
