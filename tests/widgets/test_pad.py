import xml.etree.ElementTree as ET
from pathlib import Path

import pytest

import ohhell_lab as oh
from tests.widgets.page import Page

SHEETS = Path(__file__).parent.parent / "club" / "sheets"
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


def test_the_end_of_the_night(page):
    tap(tap(page, "Bid", 2, 1, 0), "Won", 2, 0, 0).click("End early")
    assert "What does" in page.click("Take the game up again").text
    page.click("End early").click("Deal the showdown").click("We dealt real cards")
    page.fill(hand0="AS AH AD AC 2C").click("Judge these hands")
    page.click("green").click("Tank").click("put one anywhere").click("Rub them out").click("Plane")
    page.send({"do": "doodle", "value": "0.25 0.5"}).click("plain")
    saved = oh.ScorePad.open(page.panel.pad.file).night
    assert (saved.doodles, saved.look) == ((("plane", 0.25, 0.5, "green"),), "plain")
    page.click("Download SVG").click("Download CSV").click("Print")
    svg, sheet, printed = page.sent
    words = " ".join(ET.fromstring(svg["content"]).itertext())
    assert "Oh Hell: <b>Al</b> wins with 12 points." in words
    assert "Poker: Ada takes the $3 pot with four aces." in words
    assert ",'=1+1," in sheet["content"]
    assert "<b>Al" not in printed["print"] + page.panel.frame["html"]


def test_a_new_panel_resumes_the_latest_night_and_can_open_another(page, tmp_path):
    first = tap(page, "Bid", 1).panel.pad.file
    again = Page(oh.score_pad(folder=tmp_path))
    assert "What does =1+1 bid?" in again.text
    again.click("New night").fill(first="").click("Start the night")
    assert again.panel.pad.names == page.panel.pad.names
    assert again.click("Nights and sheets").click(f"Open {first.stem}").panel.pad.round.bids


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
        return page.send({"do": "upload", "value": name}, (SHEETS / name).read_bytes() * copies)

    page.click("Nights and sheets")
    assert "line 11: Bo cannot win 8" in upload("eight-tricks-of-three.csv").text
    assert "over the 8 MB" in page.send({"do": "upload", "value": "big.csv"}).text
    assert "They fit five scoring" in upload("one-row-a-bid.csv", 2).text
    assert "1st Bo 22" in page.fill(sheet_scoring="five").text
    page.click("Keep game 1").click("Keep all 2 games")
    assert oh.score_pad(folder=tmp_path).pad.night.title == "Friday"
    assert [pad.totals.get("Bo") for pad in oh.season(tmp_path).pads].count(22) == 2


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
