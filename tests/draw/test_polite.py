import pytest

import ohhell_lab as oh
from ohhell_lab.draw.polite import renamed, wanted
from tests.panels.page import Page


@pytest.mark.parametrize(
    ("text", "polite"),
    [
        ("Oh Hell Lab: Oh Hell!", "Oh Well Lab: Oh Well!"),
        ("OH HELL, oh hell, Oh, hell", "OH WELL, oh well, Oh, well"),
        ("_Oh\nHell_ and Oh&nbsp;Hell", "_Oh\nWell_ and Oh&nbsp;Well"),
    ],
)
def test_the_game_is_renamed_in_any_letter_case(text, polite):
    assert renamed(text) == polite


def test_identifiers_links_and_other_words_are_left_alone():
    text = "import ohhell_lab; OhHellError; OHHELL_HOME; [x](club/Oh-Hell); Oh hello; Pooh Hell"
    assert renamed(text) == text


@pytest.mark.parametrize(("value", "on"), [("1", True), ("yes", True), ("0", False), ("", False)])
def test_the_variable_switches_it(monkeypatch, value, on):
    monkeypatch.setenv("OHHELL_POLITE", value)
    assert wanted() is on


def test_a_game_with_the_game_s_name_is_resumed_in_polite_mode(monkeypatch):
    monkeypatch.setenv("OHHELL_POLITE", "1")
    (first := oh.play(seed=1)).move(0)
    first.do("save", file="Oh Hell Friday")
    page = Page(oh.play(seed=2))
    page.click(next(each for each in page.find("drawer") if each["data-value"] == "files"))
    assert page.click("Resume Oh Well Friday").panel.game == first.game
