import json
import shutil
from pathlib import Path

import pytest

import ohhell_lab as oh
from ohhell_lab.coach import records
from tests.panels.page import Page
from tests.tables import finished

RULES = oh.Rules(shape=[3])
KEPT_FILES = Path(__file__).parent.parent / "saved" / "review-1"


def play_badly(seed):
    """At the table, always the highest bid and the first card."""
    table = oh.play(RULES, seed=seed)
    while not table.game.over:
        moves = table.game.view(0).legal_moves()
        table.move(moves[-1] if table.game.round.bidding else moves[0])
    return table


def test_costs_add_up_to_the_reviews_whichever_way_they_are_split():
    games = [finished(RULES, seed) for seed in (1, 2)]
    total = sum(oh.review(game, 3).decisions.cost.sum() for game in games)
    kinds, ideas, each = (oh.leaks(games, 3, by=by) for by in ("kind", "idea", "game"))
    assert [frame.cost.sum() for frame in (kinds, ideas, each)] == pytest.approx(
        [total] * 3, abs=0.01
    )
    assert total > 1
    assert list(each.index) == [1, 2]
    assert kinds.cost.is_monotonic_decreasing
    assert kinds.caution.str.contains("Too few").all()


def test_each_decision_has_its_kind():
    hands = ["AH 2S 3D 4D 5D", "KH 3H 4C 5C 6C", "7C 8C 9C 6H 7H", "9S TS 2H 6D 7D"]
    rules = oh.Rules(shape=[5])
    dealt = oh.Round.from_hands(hands, upcard="QS", rules=rules)
    moves = [
        "1",
        "1",
        "1",
        "1",
        "AH",
        "3H",
        "6H",
        "2H",
        "3D",
        "4C",
        "7C",
        "7D",
        "9S",
        "2S",
        "5C",
        "8C",
        "TS",
        "4D",
        "6C",
        "9C",
    ]
    game = oh.Game(rules, 0, (dealt,), (0,) * 4).after(*moves)
    assert oh.leaks(game, 3).decisions.to_dict() == {"hooked bid": 1, "follow": 1, "lead": 2}
    assert oh.leaks(game, 1).decisions.to_dict() == {"bid": 1, "follow": 1, "discard": 3}


def test_finished_games_are_kept_once_and_reviewed_once(monkeypatch):
    table = play_badly(1)
    table.do("undo")
    Page(table).settle()
    while not table.game.over:
        table.move(table.game.view(0).legal_moves()[0])
    Page(oh.play(game=table.game)).settle()
    assert len(list(records.KEPT.glob("*.json"))) == 1
    first = oh.leaks()
    monkeypatch.delattr(records.Record, "review")
    assert oh.leaks().equals(first)


@pytest.mark.parametrize(
    "damage",
    [
        b"{",
        b"[]",
        {"version": 9},
        {"decisions": [{"round": 7, "moves_before": 0, "cost": 1.0, "idea": ""}]},
        {"decisions": [{"round": 1, "moves_before": 0, "cost": "x", "idea": ""}]},
    ],
)
def test_a_damaged_review_is_made_again_and_a_damaged_game_is_named(damage):
    play_badly(1)
    first = oh.leaks()
    (kept,) = records.KEPT.glob(".reviews/*.json")
    changed = isinstance(damage, dict) and json.dumps(json.loads(kept.read_bytes()) | damage)
    kept.write_bytes(changed.encode() if changed else damage)
    (records.KEPT / "torn.json").write_text("{", "utf-8")
    again = oh.leaks()
    assert again.equals(first)
    assert "torn.json is damaged" in again.attrs["passed_over"][0]


def test_a_folder_that_cannot_be_written_does_not_stop_the_game():
    Path("saved-games").mkdir()
    records.KEPT.write_text("in the way", "utf-8")
    page = Page(play_badly(1))
    assert "Game over" in page.text
    assert "not kept with your finished ones" in page.text


def test_a_kept_review_of_the_first_version_opens(monkeypatch):
    shutil.copytree(KEPT_FILES, "kept")
    (kept,) = Path("kept/.reviews").iterdir()
    kept.rename(kept.with_stem(f"{kept.stem}-bots-{records.VERSION}"))
    monkeypatch.delattr(records.Record, "review")
    assert oh.leaks("kept").cost["bid"] > 1


def test_a_review_by_earlier_bots_is_not_used_and_not_touched():
    shutil.copytree(KEPT_FILES, "kept")
    (old,) = Path("kept/.reviews").iterdir()
    content = old.read_bytes()
    (record,), _ = records.records("kept", None)
    assert record.key == old.stem  # so the mistakes that a learner has mastered stay so
    assert record.verdicts is None
    oh.leaks("kept")
    assert old.read_bytes() == content
    assert len(list(old.parent.iterdir())) == 2


def test_with_no_games_it_says_what_to_do():
    with pytest.raises(oh.OhHellError, match="finish one at the table"):
        oh.leaks()
    assert "Finish a game at the table" in Page(oh.leaks_panel()).text


def test_a_mistake_comes_back_until_the_first_try_is_right():
    view = play_badly(1).game.rewind(0).view()
    right = f"Bid {oh.advise(view, play='club').index[0]}"
    page = Page(oh.leaks_panel()).settle()
    assert "In 1 game you gave away" in page.text
    page.click("Practise 1 mistake").settle()
    assert "gives away" in page.click("Bid 3").text
    assert "1 left" in page.click(right).text
    assert "0 left" in page.click("Next mistake").settle().click(right).text
    assert "Practise" not in Page(oh.leaks_panel()).settle().text
