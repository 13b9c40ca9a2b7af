import shutil
from pathlib import Path

import pytest

import ohhell_lab as oh
from ohhell_lab.storage.progress import NAME, Progress
from tests.widgets.page import Page


def test_what_counts_as_done():
    Page(oh.exercise("1a")).click("ace of spades")  # a guess, though wrong
    Page(oh.exercise("1c")).click("ace of hearts").click("8 of spades")
    Page(oh.exercise("1d")).click("Hint").click("Hint").click("Show the answer")
    Page(oh.exercise("4d")).fill(number="57%").click("Check")
    Page(oh.claim(8)).click("True").settle()
    oh.exercise("5d", lambda chance, deals: (chance * (1 - chance) / deals) ** 0.5)
    oh.exercise("5b", lambda card: True)
    drill = Page(oh.drill("hook"))
    for _ in range(5):
        assert "drill hook" not in Progress().done()
        drill.click(drill.panel.attempt.question.answer).click("Deal another")
    done = {"exercise 1a", "exercise 1c", "claim 8", "exercise 5d", "drill hook"}
    assert Progress().done() == done


def test_the_map_shows_it_but_never_stores_it():
    page = Page(oh.course_map())
    blank = page.panel.stored()
    assert "What is this game? 0 of 1 · go here next" in page.text
    Page(oh.exercise("0a")).click("They are level")
    Page(oh.exercise("1a")).click("ace of spades")
    page.send({"do": "tick", "frame": page.panel.frame["number"]})
    assert "What is this game? ✓ Finished" in page.text
    assert "1 of 8 · go here next Still to do: exercise 1b," in page.text
    assert oh.course_map().stored() == blank
    assert "Finished" in page.click("Start a new record").click("No, keep it").text


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\x00{",
        b'{"format": "ohhell-progress", "version": 1, "done": "claim 1"}',
        b'{"format": "ohhell-progress", "version": 1, "done": [1]}',
        b'{"format": "ohhell-progress", "version": 2, "done": []}',
    ],
)
def test_a_damaged_or_newer_file_stops_nothing_and_is_kept(content, learners_folder):
    learners_folder.mkdir()
    (learners_folder / NAME).write_bytes(content)
    page = Page(oh.exercise("1c")).click("8 of spades")
    assert "✓ Right" in page.text
    assert "could not be added to your progress" in page.text
    assert "Puzzle 1" in Page(oh.puzzles()).text
    assert (learners_folder / NAME).read_bytes() == content
    chart = Page(oh.course_map())
    assert NAME in chart.text
    assert "old-1" in chart.click("Start a new record").click("Yes, start a new record").text
    assert (learners_folder / "ohhell-progress-old-1.json").read_bytes() == content
    page.click("Try it again").click("8 of spades")
    assert Progress().done() == {"exercise 1c"}


def test_a_folder_that_cannot_be_written_stops_nothing(learners_folder):
    learners_folder.write_text("a file, where the folder should be")
    assert "✓ Right" in Page(oh.exercise("1c")).click("8 of spades").text


def test_version_1_still_opens(tmp_path):
    shutil.copy(Path(__file__).parent.parent / "saved" / "progress-1.json", tmp_path / NAME)
    assert Progress(tmp_path).done() == {"claim 8", "drill hook", "exercise 1a"}
