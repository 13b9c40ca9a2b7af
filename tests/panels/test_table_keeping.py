"""What a table keeps: its automatic copies, games saved by name, and finished games."""

import json
import os
from pathlib import Path

import pytest

import ohhell_lab as oh
from ohhell_lab.course.cells import PanelCall
from ohhell_lab.panels.lessons.learner import Learner
from ohhell_lab.panels.lessons.live import live
from tests.panels.page import Page
from tests.panels.test_table import begun, step

SHORT = oh.Rules(shape=[2])
COPIES = Path("saved-games/.automatic")
CARRY_ON = "Carry on with it"


def copies():
    return [oh.load(path) for path in COPIES.glob("*.json")]


def filed(folder="."):
    return [oh.load(path) for path in Path(folder).glob("saved-games/finished/*.json")]


def played_on(page, steps):
    for _ in range(steps):
        step(page).settle()
    return page


def to_the_end(page, choice=0):
    while not page.settle().panel.game.over:
        moves = [move for move in page.find("move") if "aria-disabled" not in move]
        page.click(moves[choice])
    return page


def saved_as(page, name):
    return page.click("Save or resume").fill(file=name).click("Save")


@pytest.mark.parametrize("click", ["Bid 0", "New game", "5", "Scores"])
def test_a_click_on_a_fresh_game_leaves_the_offer_of_the_kept_one(click):
    kept = played_on(begun(), 3).panel.game
    page = Page(oh.play(seed=1)).click(click).settle()
    assert "You, Ada, Bo and Cy, round 2 of 13" in page.text
    page.click(CARRY_ON)
    if click == "Bid 0":
        assert "This opens another game, and yours is not finished" in page.text
        page.click("Throw it away and start")
    assert page.settle().panel.game == kept
    assert (CARRY_ON in page.text, len(copies())) == (False, 1)


def test_no_number_of_fresh_games_drops_an_unfinished_one():
    played_on(begun(), 3)
    (kept,) = copies()
    (path,) = COPIES.glob("*.json")
    os.utime(path, (1e9, 1e9))
    for _ in range(12):
        Page(oh.play(seed=1)).click("No, start afresh").click("Bid 1")
    assert (kept in copies(), len(copies())) == (True, 13)

    page = Page(oh.play(seed=1)).click("12 other kept games")
    assert "round 2 of 13" not in page.text
    page.click("Show 5 more")
    assert page.click(page.find("carry_on")[12]).panel.game == kept


def test_copies_are_listed_by_players_round_and_lesson(monkeypatch):
    step(Page(oh.play(oh.CLASSIC.replace(peak=5), seed=3))).click("7").click("Keep playing")
    step(Page(oh.play(oh.Rules(players=3, peak=2), names=["Kim", "<b>Al</b>", "Jo"], seed=3)))
    monkeypatch.setenv("JPY_SESSION_NAME", "/home/kim/10-house-rules.ipynb")
    step(Page(oh.play(oh.Rules(players=7, target=50), seed=4)))
    monkeypatch.delenv("JPY_SESSION_NAME")
    (COPIES / "torn.json").write_text("{", "utf-8")
    text = Page(oh.play()).click("Save or resume").text
    assert "You, Ada, Bo and Cy, round 1 of 9 Lesson 3, A whole game · " in text
    assert "Kim, <b>Al</b> and Jo, round 1 of 3" in text
    assert "You, Ada, Bo and 4 others, round 1 Lesson 10, House rules · " in text
    assert (text.count("Lesson"), "A game that cannot be read" in text) == (2, True)


def test_a_game_keeps_its_lesson_wherever_it_is_carried_on():
    step(Page(oh.play(oh.CLASSIC.replace(peak=5), seed=3)).click("New game").settle())
    elsewhere = Page(oh.play()).click("Save or resume")
    step(elsewhere.click(elsewhere.find("carry_on")[0]).settle())
    assert "Lesson 3" in Page(oh.play()).click("Save or resume").text


def test_a_copy_is_thrown_away_only_after_a_second_question():
    begun()
    page = Page(oh.play(seed=1)).click("Save or resume")
    page.click(page.find("ask")[0]).click("Keep it")
    assert len(copies()) == 1
    sure = page.click(page.find("ask")[0]).control("Throw it away")
    assert (page.click(sure).find("carry_on"), copies()) == ([], [])


@pytest.mark.parametrize("tap", ["discard", "switch"])
def test_a_copy_that_moved_on_since_it_was_shown_is_not_dropped(tap):
    other = begun()
    page = step(Page(oh.play(seed=2))).click("Save or resume")
    page.click(page.find("ask" if tap == "discard" else "carry_on")[0])
    played_on(other, 3)
    page.click(page.find(tap)[-1])
    assert max(len(game.rounds) for game in copies()) == 2


def test_an_offer_that_was_taken_at_another_table_says_so():
    begun()
    first, second = Page(oh.play(seed=1)), Page(oh.play(seed=1))
    first.click(CARRY_ON)
    assert "carried on or thrown away at another table" in second.click(CARRY_ON).text


def test_copies_of_finished_games_do_not_pile_up():
    step(Page(oh.play(SHORT, seed=1)))
    for _ in range(6):
        to_the_end(Page(oh.play(SHORT, seed=1)))
    assert sorted(game.over for game in copies()) == [False, True, True, True]


@pytest.mark.parametrize("undone", [False, True])
def test_a_game_saved_as_friday_and_carried_on_is_saved_as_friday(undone):
    saved_as(played_on(begun(), 3), "Friday")
    for _ in range(2):
        page = Page(oh.play(seed=1)).click(CARRY_ON).settle()
        page = page.click("Undo") if undone else step(page)
        assert page.click("Save or resume").fields["file"]["data-value"] == "Friday"
        assert "Saved as" in page.click("Save").text
        assert oh.load("saved-games/Friday.json") == page.panel.game


def test_a_game_that_goes_on_from_friday_may_replace_it_however_it_was_opened():
    saved_as(begun(), "Friday")
    page = step(Page(oh.play(game=oh.load("saved-games/Friday.json"))))
    assert "Saved as" in saved_as(saved_as(page, "Saturday"), "Friday").text
    assert oh.load("saved-games/Friday.json") == page.panel.game


def test_another_game_never_replaces_friday():
    friday = saved_as(begun(), "Friday").panel.game
    same_cards = Page(oh.play(seed=1)).click("Bid 1").settle()
    other_people = played_on(begun(names=["Kim", "Ada", "Bo", "Cy"]), 2)
    for page in (same_cards, other_people, Page(oh.play(seed=1))):
        assert "Another game is saved" in saved_as(page, "Friday").text
    assert oh.load("saved-games/Friday.json") == friday


def test_an_old_copy_never_replaces_a_later_friday():
    saved_as(begun(), "Friday")
    later = played_on(Page(oh.play(game="saved-games/Friday.json")), 3)
    saved_as(later, "Friday")
    old = Page(oh.play(seed=1)).click(CARRY_ON)
    assert "Another game is saved" in saved_as(old, "Friday").text
    assert oh.load("saved-games/Friday.json") == later.panel.game


def test_a_game_that_is_as_it_was_saved_is_left_without_a_question():
    oh.Game.new(seed=1).after(0).save("night.json")
    assert not Page(oh.play(game="night.json")).click("New game").find("switch")


def test_saving_before_a_new_game_uses_the_game_s_own_name():
    page = step(saved_as(begun(), "Friday"))
    game = page.panel.game
    page.click("New game").click("Save it, then start")
    assert [path.name for path in Path("saved-games").glob("*.json")] == ["Friday.json"]
    assert oh.load("saved-games/Friday.json") == game


@pytest.mark.parametrize("seed", range(4))  # the last card is a person's or a bot's
@pytest.mark.parametrize("how", ["copy", "file", "game"])
def test_a_finished_game_is_filed_once(how, seed):
    first = saved_as(to_the_end(Page(oh.play(SHORT, seed=seed))), "Friday")
    for choice in (-1, 0, -1):
        if how == "copy":
            page = Page(oh.play(SHORT, seed=seed)).click(CARRY_ON).settle()
        else:
            page = Page(oh.play(game="saved-games/Friday.json" if how == "file" else filed()[0]))
        assert len(filed()) == 1
        to_the_end(page.click("Undo").click("Undo").click("Undo"), choice)
        assert filed() == [page.panel.game]
    assert filed() != [first.panel.game]


def test_a_game_undone_from_its_end_and_carried_on_later_is_filed_once():
    to_the_end(Page(oh.play(SHORT, seed=1))).click("Undo").click("Undo")
    page = to_the_end(Page(oh.play(SHORT, seed=1)).click(CARRY_ON), -1)
    assert filed() == [page.panel.game]


@pytest.mark.parametrize("how", ["save", "older save", "copy"])
def test_a_game_that_is_finished_at_two_tables_is_filed_once(how):
    first = saved_as(step(Page(oh.play(SHORT, seed=1))), "Friday")
    second = Page(oh.play(SHORT, seed=1))
    if how == "older save":
        path = Path("saved-games/Friday.json")
        path.write_text(json.dumps(json.loads(path.read_bytes()) | {"table": {}}), "utf-8")
        first = Page(oh.play(game=path))
    if how == "copy":
        second.click(CARRY_ON)
    else:
        second.click("Save or resume").click("Resume Friday")
    to_the_end(first)
    to_the_end(second.click("Undo"), -1)
    assert filed() == [second.panel.game] != [first.panel.game]


def test_a_save_that_others_finish_is_another_game():
    to_the_end(saved_as(step(Page(oh.play(SHORT, seed=1))), "Friday"))
    to_the_end(Page(oh.play(game="saved-games/Friday.json", names=["Kim", *"ABC"])), -1)
    assert len(filed()) == 2


@pytest.mark.parametrize("renamed", [False, True])
def test_a_new_ending_keeps_the_game_s_number_and_stays_left_out(renamed):
    first, *_ = (to_the_end(Page(oh.play(SHORT, seed=seed))) for seed in (1, 2, 3))
    for path in Path("saved-games/finished").glob("*.json"):
        os.utime(path, (1e9, 1e9 + (seed := oh.load(path).seed)))
        if renamed:
            path.rename(path.with_stem(f"night {seed}"))

    def finished_again(choice):
        before = first.panel.game
        to_the_end(first.click("Undo").click("Undo").click("Undo"), choice)
        assert before != first.panel.game in filed()
        return oh.my_games()

    left_out = oh.my_games(leave_out=1)
    assert finished_again(-1).equals(left_out)
    taken_back = oh.my_games(take_back=1)
    assert finished_again(0).equals(taken_back)


def test_the_same_deal_played_again_another_way_is_another_game():
    games = [to_the_end(Page(oh.play(SHORT, seed=1)), choice).panel.game for choice in (0, -1)]
    assert set(filed()) == set(games) != {games[0]}


def test_a_finished_game_that_could_not_be_filed_is_filed_when_it_is_carried_on():
    Path("saved-games").mkdir()
    Path("saved-games/finished").write_text("in the way", "utf-8")
    game = to_the_end(Page(oh.play(SHORT, seed=1))).panel.game
    Path("saved-games/finished").unlink()
    Page(oh.play(SHORT, seed=1)).click(CARRY_ON).settle()
    assert filed() == [game]


@pytest.mark.parametrize("notes", [[], {"lesson": "x"}, {"lesson": 99}, {"saved_as": 3}])
def test_a_copy_with_damaged_notes_still_opens(notes):
    game = begun().panel.game
    (path,) = COPIES.glob("*.json")
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"table": notes}), "utf-8")
    assert Page(oh.play(seed=1)).click(CARRY_ON).settle().panel.game == game


def on_a_page(seed):
    return Page(live(PanelCall("play", (SHORT,), {"seed": seed}), Learner(Path("reader"))))


@pytest.mark.parametrize("seed", range(4))
def test_a_lesson_page_files_a_finished_game_once_however_often_it_is_opened(seed):
    game = to_the_end(on_a_page(seed)).panel.game
    for _ in range(3):
        assert on_a_page(seed).settle().panel.game == game
    assert filed("reader") == [game]


def test_a_lesson_page_does_not_write_over_a_game_that_it_cannot_read():
    step(on_a_page(1))
    (path,) = Path("reader/saved-games").glob("*.json")
    path.write_text(newer := path.read_text("utf-8").replace('"version": 3', '"version": 99', 1))
    assert "cannot be read" in on_a_page(1).text
    game = step(on_a_page(1)).settle().panel.game
    assert newer in [path.read_text("utf-8") for path in path.parent.glob("*.json")]
    assert on_a_page(1).settle().panel.game == game


def test_the_menu_for_the_bots_speed_says_so():
    assert Page(oh.play()).fields["speed"]["aria-label"] == "Bots’ speed"
