import json
import os
import shutil
from pathlib import Path

import pytest

import ohhell_lab as oh
from ohhell_lab.coach import decisions, records
from ohhell_lab.storage import games as saved
from tests.panels.page import Page
from tests.tables import finished

RULES = oh.Rules(shape=[3])
KEPT_FILES = Path(__file__).parent.parent / "saved" / "review-1"
VERDICT = {"round": 1, "moves_before": 0, "cost": 1.0, "idea": "", "marks": {}}


def play_badly(seed, rules=RULES, **how):
    """At the table, always the highest bid and the first card."""
    table = oh.play(rules, seed=seed, **how)
    while not table.game.over:
        moves = table.game.view().legal_moves()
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
    monkeypatch.delattr(records.Record, "inquiries")
    assert oh.leaks().equals(first)


@pytest.mark.parametrize(
    "damage",
    [
        b"{",
        b"[]",
        {"version": 9},
        {"rounds": [{"precision": 0.1, "verdicts": [VERDICT | {"round": 7}]}]},
        {"rounds": [{"precision": 0.1, "verdicts": [VERDICT | {"cost": "x"}]}]},
        {"rounds": [{"precision": 0.1, "verdicts": [VERDICT | {"marks": [1.0]}]}]},
        {"rounds": [{"precision": 0.1, "verdicts": []}]},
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
    inquiries = records.Record.inquiries
    monkeypatch.delattr(records.Record, "inquiries")
    assert oh.leaks("kept").cost["bid"] == 4.934
    monkeypatch.setattr(records.Record, "inquiries", inquiries, raising=False)
    assert oh.rating("kept").people["bidding"] > 0  # which that version did not keep


def test_a_kept_review_of_the_second_version_opens_even_with_an_unknown_idea(monkeypatch):
    shutil.copytree(KEPT_FILES.with_name("review-2"), "kept")
    (kept,) = Path("kept/.reviews").iterdir()
    kept = kept.rename(kept.with_stem(f"{kept.stem[:20]}-bots-{records.VERSION}"))
    body = json.loads(kept.read_bytes())
    bid = body["rounds"][0]["verdicts"][0]
    bid["idea"] = "a forgotten idea"
    kept.write_text(json.dumps(body), "utf-8")
    monkeypatch.delattr(records.Record, "inquiries")
    bidding = oh.rating("kept").loc["bidding"]
    assert (bidding.cost, bidding.people) == (bid["cost"], bid["marks"]["people"])
    assert oh.leaks("kept", by="idea").cost["no named idea"] >= bid["cost"] > 1


def test_a_review_by_earlier_bots_is_not_used_and_not_touched():
    shutil.copytree(KEPT_FILES, "kept")
    (old,) = Path("kept/.reviews").iterdir()
    content = old.read_bytes()
    (record,), _ = records.records("kept", None)
    assert record.key == old.stem  # so the mistakes that a learner has mastered stay so
    assert record.verdicts == []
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


def test_leaks_by_hand_size():
    game = finished(oh.Rules(shape=[3, 1, 2, 3]), 1)
    review, sizes = oh.review(game).decisions, oh.leaks(game, by="cards")
    cards = review["round"].map({1: 3, 2: 1, 3: 2, 4: 3})
    assert sizes.decisions.to_dict() == review.groupby(cards).size().to_dict()
    assert sizes.cost.tolist() == pytest.approx(review.cost.groupby(cards).sum().tolist(), abs=0.01)
    page = Page(oh.leaks_panel(game)).settle().click("Hand size")
    assert f"3 cards * {sizes.mistakes[3]} of {sizes.decisions[3]} {sizes.cost[3]:.1f}" in page.text


def test_an_interrupt_keeps_the_rounds_that_were_done(monkeypatch):
    finished(oh.Rules(shape=[2, 2, 2]), 1).save("game.json")
    finish, judged = decisions.Inquiry.finish, []

    def interrupted_once(inquiry):
        judged.append(inquiry.round)
        if judged.count(3) == 1:
            raise KeyboardInterrupt
        return finish(inquiry)

    monkeypatch.setattr(decisions.Inquiry, "finish", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        oh.leaks("game.json")
    before = len(judged)
    carried_on = oh.leaks("game.json")
    assert set(judged[before:]) == {3}
    assert carried_on.equals(oh.leaks(oh.load("game.json")))


def test_a_finer_review_replaces_a_rougher_one_and_never_the_reverse(monkeypatch):
    play_badly(1).game.save("game.json")
    rough, fine = (oh.leaks("game.json", precision=points) for points in (2, 0.2))
    assert not fine.equals(rough)
    monkeypatch.delattr(records.Record, "inquiries")
    assert oh.leaks("game.json").equals(fine)


def test_the_panel_shows_what_is_known_at_once_and_can_be_stopped():
    play_badly(1)
    known = f"In 1 game you gave away about {oh.leaks().cost.sum():.0f} points so far"
    finished(oh.Rules(shape=[2, 2, 2]), 1).save(records.KEPT / "night.json")
    page = Page(oh.leaks_panel())
    assert known in page.text
    assert "1 of 4 rounds reviewed" in page.text
    assert page.panel.frame["gives_way"]
    while "2 of 4" not in page.text:
        page.tick()
    assert page.click("Stop").panel.frame["pause"] is None
    assert "2 of 4 rounds reviewed" in Page(oh.leaks_panel()).text
    assert "reviewed" not in page.click("Carry on").settle().text
    assert f"In 2 games you gave away about {oh.leaks().cost.sum():.0f} points" in page.text


def keep_game(name, seed, *people):
    """Those named in lower case are bots."""
    seats = [saved.Seat(who.title(), "club" if who.islower() else None) for who in people]
    game = finished(oh.Rules(shape=[2]), seed)
    saved.save(game, path := records.KEPT / f"{name}.json", seats)
    os.utime(path, (seed, seed))
    return game


@pytest.fixture
def family():
    keep_game("alone", 1, "You", "ada", "bo", "cy")
    keep_game("Friday", 2, "Ada", "Bo", "cy", "dee")
    keep_game("Sunday", 3, "Ada", "cy", "dee", "BO")


def test_nobody_at_a_family_table_is_taken_for_you(family):
    frame = oh.leaks(by="game")
    assert list(frame.index) == [1]
    assert frame.attrs["passed_over"][0] == "Friday: Ada and Bo played it: say which is you."
    with pytest.raises(oh.OhHellError, match=r"Ada and Bo played it.* Give player="):
        oh.leaks(records.KEPT / "Friday.json")


def test_a_player_is_followed_from_seat_to_seat_and_is_never_a_bot(family):
    costs = oh.leaks(player="bo", by="game").cost
    by_seat = [oh.leaks(seat=seat, by="game").cost for seat in (1, 3)]
    assert costs.to_dict() == {2: by_seat[0][2], 3: by_seat[1][3]}
    with pytest.raises(oh.OhHellError, match="not both"):
        oh.leaks(seat=1, player="Bo")
    for call in (oh.my_games, oh.rating):
        with pytest.raises(oh.OhHellError, match="choose Ada, Bo or You"):
            call(player="Cy")


def test_the_choice_is_kept_and_outlasts_a_new_file_name(family):
    assert oh.my_games(player=["Bo", "You"], leave_out="Friday").seat.dropna().tolist() == [0, 3]
    (records.KEPT / "Friday.json").rename(records.KEPT / "Saturday.json")
    assert list(oh.leaks(by="game").index) == [1, 3]
    assert oh.rating().rounds["all"] == 2
    assert oh.my_games(take_back=2).counted.all()
    with pytest.raises(oh.OhHellError, match="no game 9"):
        oh.my_games(leave_out=[1, 9])
    assert oh.my_games().counted.all()
    assert oh.my_games(player=[]).counted.tolist() == [True, False, False]


def test_the_panel_asks_who_you_are_and_leaves_a_game_out(family):
    page = Page(oh.leaks_panel())
    assert "Several people played 2 games" in page.text
    ada = page.control("Ada")
    page.click(ada).click(ada)
    assert oh.my_games().seat.tolist() == [0, 0, 0]
    assert "In 3 games" in page.click("Bo").settle().text
    assert oh.my_games().seat.tolist() == [0, 1, 3]
    assert "In 2 games" in page.click("Games: 3 of 3 counted").click("Leave out game 2").text
    later = Page(oh.leaks_panel()).click("Games: 2 of 3 counted")
    assert "In 3 games" in later.click("Take back game 2").text
    assert "Games: 2 of 3" in later.click("You").text


def test_a_kept_choice_opens_and_a_damaged_one_is_named_and_left_alone():
    shutil.copytree(KEPT_FILES, "kept")
    choice = Path("kept/.whose-games")
    shutil.copy(KEPT_FILES.with_name("whose-games-1.json"), choice)
    assert oh.my_games("kept").why_not.tolist() == ["You have left it out."]
    choice.write_text("{", "utf-8")
    assert ".whose-games is damaged" in Page(oh.leaks_panel("kept")).text
    with pytest.raises(oh.FileError, match="damaged"):
        oh.my_games("kept", leave_out=1)
    assert choice.read_text("utf-8") == "{"


@pytest.fixture
def kim_alone_and_with_lee():
    keep_game("alone", 1, "Kim", "ada", "bo", "cy")
    keep_game("Friday", 2, "Lee", "ada", "Kim", "cy")
    return Page(oh.leaks_panel())


@pytest.mark.parametrize(("name", "seats"), [("Kim", [0, 2]), ("Lee", [-1, 0])])
def test_a_name_that_is_asked_for_counts_its_games_when_tapped(kim_alone_and_with_lee, name, seats):
    page = kim_alone_and_with_lee
    assert page.control(name)["aria-pressed"] == "false"
    assert "Tap your name" not in page.click(name).text
    assert page.control(name)["aria-pressed"] == "true"
    assert oh.my_games().seat.fillna(-1).tolist() == seats


def test_a_family_game_that_is_not_yours_can_be_left_out(kim_alone_and_with_lee):
    page = kim_alone_and_with_lee.click("Games: 1 of 2 counted")
    assert "Tap your name" not in page.click("Leave out game 2").text
    assert "Tap your name" in page.click("Take back game 2").text


def test_naming_a_player_before_any_game_says_what_to_do():
    with pytest.raises(oh.OhHellError, match="Zed has no games here yet: finish one"):
        oh.my_games(player="Zed")


def test_the_list_of_games_has_scores_and_dates():
    filed = keep_game("2026-03-01 2020 c8ba7b6c", 1, "ada", "You", "bo", "cy")
    keep_game("Friday", 2, "You", "ada", "bo", "cy")
    text = Page(oh.leaks_panel()).click("Games: 2 of 2 counted").text
    assert f"You scored {filed.totals[1]} in 1 round with 4 players 1 Mar 2026, 20:20" in text
    assert ("Friday" in text, "c8ba7b6c" in text) == (True, False)


@pytest.mark.parametrize("others", [["club"] * 3, ["strong", None, "greedy"]])
def test_a_review_at_the_table_is_kept_round_by_round_for_the_leaks(monkeypatch, others):
    table = play_badly(2, oh.Rules(shape=[2, 3]), bots=[None, *others], names=["Kim", *"ABC"])
    page = Page(table).settle()
    page.click(page.find("review")[0])
    while table.reviewing.review.waiting[0].round == 1:
        page.tick()
    assert "1 of 2 rounds reviewed" in Page(oh.leaks_panel(player="Kim")).text
    page.settle()
    shutil.copytree(records.KEPT, "afresh", ignore=shutil.ignore_patterns(".reviews"))
    afresh = oh.rating("afresh", player="Kim")
    monkeypatch.delattr(records.Record, "inquiries")
    assert oh.rating(player="Kim").equals(afresh)


def test_a_review_against_your_own_bot_is_not_the_leaks_review():
    def club(view):
        return view.legal_moves()[0]

    assert "came from" in Page(play_badly(1, bots=club)).click("Review my game").settle().text
    assert "0 of 1 round reviewed" in Page(oh.leaks_panel()).text


def test_a_review_at_the_table_leaves_a_finer_one_alone():
    page = Page(play_badly(1)).click("Review my game")
    oh.leaks(precision=0.2)
    (kept,) = records.KEPT.glob(".reviews/*.json")
    fine = kept.read_bytes()
    assert "came from" in page.settle().text
    assert kept.read_bytes() == fine


def test_a_saved_game_is_reviewed_from_its_persons_seat_against_the_bots_that_sat_there():
    bots = ["greedy", "club", None, "club"]
    game = play_badly(1, bots=bots).game
    (file,) = Path("saved-games/finished").glob("*.json")
    oh.my_games(leave_out=1)
    assert oh.review(str(file)).decisions.equals(oh.review(game, 2, play=bots).decisions)
    assert oh.review(file, 1, play="club").split == oh.review(game, 1, play="club").split
    assert oh.review_panel(file).panel.review.views[0].seat == 2
    with pytest.raises(oh.FileError, match="cannot be opened"):
        oh.review("nothing.json")


def test_the_review_of_a_shared_game_asks_whose_and_skips_a_stand_ins_moves():
    game = finished(RULES, 1)
    seats = [saved.Seat("Ada", None), saved.Seat("Bo", None, [(1, 1)])]
    saved.save(game, "night.json", [*seats, saved.Seat("Cy", "club"), saved.Seat("Di", "club")])
    with pytest.raises(oh.OhHellError, match="seat=0 for Ada or seat=1 for Bo"):
        oh.review("night.json")
    oh.my_games(".", player="Bo")
    assert oh.review("night.json").total == oh.review(game, 1).total - 1
