import xml.etree.ElementTree as ET
from datetime import date
from pathlib import Path

import pytest

import ohhell_lab as oh
from tests.panels.page import Page, tap_on

SHEETS = Path(__file__).parent.parent / "club" / "sheets"
NIGHTS = "Nights and sheets"
SHEET = """Cards,Ada,Bo,Cy
1,1/1,0/0,1/0
2,0/0,1/1,0/1
3,2/2,0/1,2/0
2,1/0,1/1,1/1
1,0/0,0/0,0/1
"""
NINE = ["Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy"]


def tap(page, word, *numbers):
    for number in numbers:
        page.click(f"{word} {number}")
    return page


@pytest.fixture
def page(tmp_path):
    page = Page(oh.score_pad(folder=tmp_path)).click("Broad Street")
    page.fill(players=3, shape="down", peak=2, name0="Ada", name1="<b>Al</b>", name2="=1+1")
    return page.fill(first=0, title="Friday").click("Start the night")


def test_a_nine_player_round_takes_one_tap_a_bid_and_one_a_result(tmp_path):
    page = Page(oh.score_pad(rules=oh.BROAD_STREET, folder=tmp_path))
    assert "Player 1 has no name" in page.click("Start the night").text
    page.fill(**{f"name{n}": name for n, name in enumerate(NINE)}).click("Start the night")
    assert "Round 1 of 19 · 10 cards · Ivy deals · 2 decks What does Ada bid?" in page.text
    tap(page, "Bid", 8, 0, 0, 0, 0, 0, 0, 0)
    assert (
        "8 bid for 10 tricks so far: 2 under. The hook: Ivy deals, and may not bid 2" in page.text
    )
    assert "hook forbids" in page.click("Bid 2, barred").text
    assert "1 over. Ada plays first." in tap(page, "Bid", 3).text
    tap(page, "Won", 10, 0, 0, 0, 0, 0, 0, 0, 0)
    assert page.panel.pad.totals == dict.fromkeys(NINE, 10) | {"Ada": -2, "Ivy": -3}
    assert "Gus and Hal share the lead, so a miss costs 5 times as much" in page.text
    assert "Round 1: Ada −2, Bo +10" in page.panel.frame["say"]


def test_a_slip_is_refused_retapped_or_undone(page):
    tap(tap(page, "Bid", 1, 1, 1), "Won", 1, 0, 0)
    assert "The tricks add up to 1" in page.text
    page.click(next(chip for chip in page.find("ask") if chip["data-value"] == "=1+1"))
    tap(page, "Won", 1, 0)
    assert page.panel.pad.totals == {"Ada": -1, "<b>Al</b>": 11, "=1+1": 11}
    assert "Ada bid 1, and won?" in page.click("Undo").text
    assert "Took back Ada’s result of 0 in round 1." in page.text
    assert tap(page.click("Change Ada’s bid"), "Bid", 2).panel.pad.round.bids["Ada"] == 2


def test_a_key_is_meant_for_one_player_s_bid(page):
    first, other = page.control("Bid 1"), page.control("Bid 0")
    assert page.click(first).click(first).panel.pad.round.bids == {"<b>Al</b>": 1}
    assert not page.panel.problem
    assert "your last tap was not entered" in page.click(other).text
    assert page.panel.pad.round.bids == {"<b>Al</b>": 1}


def test_a_message_that_is_sent_again_is_done_once(page):
    message = tap_on(page.control("Correct")) | {"id": "again"}
    assert "Save the correction" in page.send(message).send(message).text


def test_a_past_round_is_corrected(page):
    tap(tap(page, "Bid", 1, 1, 1), "Won", 1, 1, 0).click("Bid 0").click("Correct")
    page.fill(fix_round=1, fix_cards=3, fix_dealer="=1+1", fix_won0=1)
    assert "Round 1 broke the hook" in page.click("Save the correction").text
    assert set(page.panel.pad.totals.values()) == {11}


def test_players_come_and_go_and_rules_change(page):
    page.click("Players").fill(newcomer="Dee", after="Ada").click("Join").fill(rename0="Ann")
    page.click("=1+1 is leaving")
    assert page.panel.pad.round.players == ("Ann", "Dee", "<b>Al</b>")
    page.click("=1+1 is back").click("Rules").fill(scoring="five", trump="hearts")
    assert "hearts are trump" in page.click("Score the whole night by these rules").text
    assert (page.panel.pad.rules.scoring.name, len(page.panel.pad.round.players)) == ("five", 4)


def test_a_name_may_be_mended_on_the_way_to_a_button_and_a_refused_one_is_not_dropped(page):
    leaving = page.click("Players").control("=1+1 is leaving")
    assert page.fill(rename2="Cy").click(leaving).panel.pad.round.players == ("Ada", "<b>Al</b>")
    page.fill(rename2="Ada", newcomer="Fay").enter("newcomer")
    assert ("Two players are called Ada" in page.text, len(page.panel.pad.names)) == (True, 3)


def test_a_pad_is_told_of_a_night_that_another_has_started(page, tmp_path):
    Page(oh.score_pad(folder=tmp_path)).click("New night").fill(title="Later").enter("title")
    assert page.look().click("Go to it").panel.pad.night.title == "Later"
    assert not page.look().find("follow")


def test_the_end_of_the_night(page):
    tap(tap(page, "Bid", 2, 1, 0), "Won", 2, 0, 0).click("End early")
    assert "What does" in page.click("Take the game up again").text
    page.click("End early").click("Deal the showdown").click("We dealt real cards")
    page.fill(hand0="AS AH AD AC 2C").click("Judge these hands")
    page.click("green").click("Tank").click("put one anywhere").click("Rub them out").click("Plane")
    page.click(next(c for c in page.controls if "data-spot" in c), "0.25 0.5").click("plain")
    saved = oh.ScorePad.open(page.panel.pad.file).night
    assert (saved.doodles, saved.look) == ((("plane", 0.25, 0.5, "green"),), "plain")
    page.click("Download SVG").click("Download CSV").click("Print")
    svg, sheet, printed = page.sent
    words = " ".join(ET.fromstring(svg["content"]).itertext())
    assert "Oh Hell: <b>Al</b> wins with 12 points." in words
    assert "Poker: Ada takes the $3 pot with four aces." in words
    assert ",'=1+1," in sheet["content"]
    assert "<b>Al" not in printed["content"] + page.panel.frame["html"]


def test_a_new_panel_resumes_the_latest_night_and_can_open_another(page, tmp_path):
    first = tap(page, "Bid", 1).panel.pad.file
    again = Page(oh.score_pad(folder=tmp_path))
    assert "What does =1+1 bid?" in again.text
    again.click("New night").fill(first="").click("Start the night")
    assert again.panel.pad.names == page.panel.pad.names
    assert "Ada, <b>Al</b> and =1+1. 0 rounds so far." in again.click("Nights and sheets").text
    assert f"Friday · {date.today().day} {date.today():%B %Y}" in again.text
    tonight = again.panel.pad.file
    assert again.click(again.find("open")[1]).panel.pad.file == first
    again.click("plain")  # which writes to the old night
    assert oh.score_pad(folder=tmp_path).pad.file == tonight
    assert again.click("Go to it").panel.pad.file == tonight


def test_a_night_is_removed_and_brought_back(page, tmp_path):
    tap(tap(page, "Bid", 1, 1, 1), "Won", 1, 1, 0).click("Nights and sheets")
    page.click(page.find("remove")[0]).click("Yes, remove it")
    assert (page.panel.totals, oh.season(tmp_path).pads) == ({}, [])
    page.click("New night").fill(name0="Al", name1="Di", name2="Jo").click("Start the night")
    page.click("Nights and sheets").click(page.find("restore")[0])
    assert sorted(pad.night.finished for pad in oh.season(tmp_path).pads) == [0, 1]
    assert oh.score_pad(folder=tmp_path).pad.names == ("Al", "Di", "Jo")


def test_an_evening_s_surprises_are_entered_and_undone_after_a_refresh(page, tmp_path):
    page.click("Bonus or extra round").fill(points="5", reason="late")
    assert "Choose who" in page.click("Take a penalty").text
    assert "Ada −5 (late)" in page.fill(whose="Ada").click("Take a penalty").text
    page.click("Bonus or extra round").fill(extra_cards=5).click("Add a round")
    page.click("Players").fill(newcomer="Dee", score="12", after="Ada", rename0="Ann").click("Join")
    leaving = page.control("Dee is leaving")
    page.fill(mover="Ann", beside="Dee").click("Change seats")
    assert "moved on" in page.click(leaving).text  # that line is now somebody else's
    assert page.panel.totals == {"Dee": 12, "Ann": -5, "<b>Al</b>": 0, "=1+1": 0}
    assert page.panel.pad.round.players[:2] == ("Dee", "Ann")
    assert "ending at Dee 12" in page.click("Chart").panel.frame["html"]
    again = Page(oh.score_pad(folder=tmp_path))
    for _ in range(5):
        again.click("Undo")
    assert (again.panel.totals["Ada"], len(again.panel.pad.rounds)) == (0, 2)


def test_a_second_panel_catches_up_and_overwrites_nothing(page, tmp_path):
    other = Page(oh.score_pad(folder=tmp_path))
    tap(page, "Bid", 2)
    assert "your last tap was not entered" in tap(other, "Bid", 0).text
    assert tap(other, "Bid", 1).panel.pad.round.bids == {"<b>Al</b>": 2, "=1+1": 1}


def test_a_damaged_night_is_named_and_left_alone(tmp_path):
    (tmp_path / "torn.json").write_text('{"format": "ohhell-pad"')
    page = Page(oh.score_pad(folder=tmp_path))
    assert "torn.json is damaged" in page.text
    assert page.find("start")


def test_a_pad_from_python_is_saved_from_its_first_tap(tmp_path):
    pad = oh.ScorePad(["Ada", "Bo"])
    page = Page(oh.score_pad(pad, folder=tmp_path))
    assert pad.file is None
    tap(page, "Bid", 1)
    assert oh.ScorePad.open(pad.file).round.bids == {"Ada": 1}


def test_a_sheet_is_uploaded_rescored_and_kept(page, tmp_path):
    def upload(name, copies=1):
        return page.click(page.find("upload")[0], name, (SHEETS / name).read_bytes() * copies)

    page.click("Nights and sheets")
    assert "line 11: Bo cannot win 8" in upload("eight-tricks-of-three.csv").text
    assert "over the 8 MB" in page.click(page.find("upload")[0], "big.csv").text
    assert "They fit five scoring" in upload("one-row-a-bid.csv", 2).text
    assert "1st Bo 22" in page.fill(sheet_scoring="five").text
    assert "Keep all" not in page.text  # the two games are one
    assert "This game is kept already" in page.click("Keep game 1").text
    assert oh.score_pad(folder=tmp_path).pad.night.title == "Friday"
    assert not upload("one-row-a-bid.csv").find("keep")
    upload("stacked-new-names-row.csv").click("Keep all 2 games")
    assert len(list(tmp_path.glob("*.json"))) == 4
    assert page.click(page.find("open_kept")[1]).panel.pad.names == ("Dee", "Eli", "Fay")


def test_a_person_says_what_a_column_is(page):
    sheet = b"Go,Who,Guess,Haul\n1,Ada,1,1\n1,Bo,1,0"
    page.click("Nights and sheets").click(page.find("upload")[0], "ours.csv", sheet)
    assert "no scores were found" in page.text
    assert "Who Ada, Bo Player" in page.text
    assert "Guess 1, 1 Not understood" in page.text
    page.fill(column2="bid", column3="tricks won")
    assert "Passed over 'Go' in column 1" in page.text
    assert "1st Ada 11" in page.fill(column0="round").text
    assert "Passed over" not in page.text


def test_a_broad_street_game_ends_with_the_pad_and_the_showdown(tmp_path):
    rules = oh.BROAD_STREET.replace(peak=2)
    table = oh.play(rules, ["club"] * 9, seed=1, folder=tmp_path)
    page = Page(table).settle()
    while page.find("next"):
        page.click("Next round").settle()
    page.click("Deal the showdown").click("Save the pad").click("Tank").click("put one anywhere")
    kept = oh.ScorePad.open(table.pad.file)
    assert tuple(kept.totals.values()) == table.game.totals
    assert (len(kept.night.doodles), kept.night.showdown.decks) == (1, 2)
    assert f"Poker: {kept.night.showdown.winners[0]}" in page.text


def test_the_showdown_alone():
    page = Page(oh.showdown(NINE, seed=1))
    first = page.panel.showdown
    assert first == oh.showdown(NINE, seed=1).showdown != page.click("Deal again").panel.showdown
    assert "the $9 pot" in page.text


def upload(page, content, name):
    if not page.find("upload"):
        page.click("Nights and sheets")
    return page.click(page.find("upload")[0], name, content.encode())


def kept(folder):
    nights = ((pad.title, str(pad.date), pad.totals) for pad in oh.season(folder).pads)
    return sorted(nights, key=lambda night: night[:2])


def test_enter_never_guesses_between_a_bonus_and_a_penalty(page):
    page.click("Bonus or extra round").fill(whose="Ada", points="5", reason="late")
    assert "Is that a bonus or a penalty?" in page.enter("reason").text
    assert page.fill(points="-5").enter("reason").panel.totals["Ada"] == -5
    page.click("Bonus or extra round").fill(whose="Ada", points="+2").enter("points")
    assert page.panel.totals["Ada"] == -3


def test_a_night_s_title_and_date_are_changed(page, tmp_path):
    page.click("Title, date").fill(night_title="Cup", night_date="2026-03-14").enter("night_date")
    assert "This night is now Cup · 14 March 2026." in page.text
    assert "Cup · 14 March 2026" in Page(oh.score_pad(folder=tmp_path)).click(NIGHTS).text


def test_removing_the_night_in_play_asks_first_and_the_scorer_is_told(page, tmp_path):
    held = oh.ScorePad.open(tap(page, "Bid", 1).panel.pad.file)
    other = Page(oh.score_pad(folder=tmp_path)).click(NIGHTS)
    assert "may be in play on another pad" in other.click(other.find("remove")[0]).text
    assert "What does =1+1 bid?" in page.look().text
    other.click("Keep it").click(other.find("remove")[0]).click("Yes, remove it")
    assert "was removed from the club’s nights" in tap(page, "Bid", 0).text
    assert "your last tap was not entered" in page.text
    assert not page.find("follow")
    with pytest.raises(oh.FileError, match="was removed"):
        held.bid("=1+1", 0)
    assert not list(tmp_path.glob("*.json"))
    assert tap(page.click("Bring it back"), "Bid", 2).panel.pad.round.bids == {
        "<b>Al</b>": 1,
        "=1+1": 2,
    }
    assert len(list(tmp_path.rglob("*.json"))) == 1
    assert other.look().panel.pad.file == held.file


def test_a_new_night_is_never_mistaken_for_one_that_was_removed(page, tmp_path):
    other = Page(oh.score_pad(folder=tmp_path)).click(NIGHTS)
    other.click(other.find("remove")[0]).click("Yes, remove it").click("New night")
    other.fill(players=2, name0="Kim", name1="Lee").click("Start the night")
    assert "Friday" in page.look().text
    assert "was removed" in page.text
    assert page.click("Go to it").panel.pad.names == ("Kim", "Lee")


def test_an_upload_never_displaces_a_first_night(tmp_path):
    scorer, other = (Page(oh.score_pad(folder=tmp_path)) for _ in range(2))
    scorer.fill(players=2, name0="Kim", name1="Lee").click("Start the night")
    assert "It now counts in the season" in upload(other, SHEET, "a.csv").click("Keep game 1").text
    assert not scorer.look().find("follow")
    assert oh.score_pad(folder=tmp_path).pad.names == ("Kim", "Lee")
    assert other.click("Go to it").panel.pad.names == ("Kim", "Lee")


def test_a_sheet_has_its_own_title_and_date_or_else_its_file_s(tmp_path):
    page = Page(oh.score_pad(folder=tmp_path))
    for heading, first, name in (
        ("Spring cup\nDate:,14 March 2026\n", "Al", "scores.csv"),
        ("", "Bea", "Bo's_house 2026-03-21.csv"),
        ("", "Cal", "week 3.csv"),
    ):
        sheet = f"{heading}Cards,{first},{first}2\n1,1/1,1/0"
        upload(page, sheet, name).click("Keep game 1")
    assert [night[:2] for night in kept(tmp_path)] == [
        ("Bo's house", "2026-03-21"),
        ("Spring cup", "2026-03-14"),
        ("week 3", "None"),
    ]
    assert "Spring cup · 14 March 2026 Al and Al2" in page.text


@pytest.mark.parametrize(
    ("slip", "mended"),
    [
        ("2,1/0,1/1,1/1", "2,1/1,1/0,1/1"),
        ("Cy", "Cyril"),
        ("3,2/2,0/1,2/0\n", ""),
        ("2,1/0,1/1,1/1\n1,0/0,0/0,0/1\n", ""),
    ],
)
def test_a_mended_sheet_offers_to_replace_its_earlier_copy(tmp_path, slip, mended):
    page = upload(Page(oh.score_pad(folder=tmp_path)), SHEET.replace(slip, mended), "ours.csv")
    before = kept(page.click("Keep game 1").panel.folder.folder)
    assert "looks like a mended copy of ours" in upload(page, SHEET, "ours (1).csv").text
    assert "Kept in place of ours" in page.click("Replace the earlier copy").text
    assert kept(tmp_path) == [("ours", "None", {"Ada": 43, "Bo": 42, "Cy": 11})]
    page.click("Open it").click("Undo")
    assert kept(tmp_path) == before


def test_a_look_alike_may_be_kept_too_and_another_game_is_not_offered(tmp_path):
    page = upload(Page(oh.score_pad(folder=tmp_path)), SHEET, "ours.csv").click("Keep game 1")
    upload(page, SHEET.replace("Cy", "Di"), "ours.csv").click("Keep both")
    next_week = "Cards,Ada,Bo,Cy\n1,0/0,1/1,1/0\n2,2/1,1/1,0/0\n3,0/1,2/2,0/0\n2,1/0,1/1,1/1\n"
    assert not upload(page, next_week, "ours.csv").find("replace")
    assert len(kept(page.click("Keep game 1").panel.folder.folder)) == 3


def test_a_sheet_that_was_kept_with_the_wrong_scoring_can_be_replaced(tmp_path):
    page = upload(Page(oh.score_pad(folder=tmp_path)), SHEET, "ours.csv").click("Keep game 1")
    page.fill(sheet_scoring="five").click("Replace the earlier copy")
    assert [pad.rules.scoring.name for pad in oh.season(tmp_path).pads] == ["five"]


def test_the_pad_offers_a_showdown_once_its_rules_have_one():
    pad = oh.ScorePad(["Ada", "Bo"], oh.Rules(shape=[1]))
    pad.enter([1, 1], [1, 0])
    page = Page(oh.score_pad(pad))
    assert "Deal the showdown" not in page.text
    page.click("Rules").click("Broad Street").click("Score the whole night by these rules")
    assert "Deal the showdown" in page.text
