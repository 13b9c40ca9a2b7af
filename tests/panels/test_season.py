import io
import shutil
from base64 import b64decode
from datetime import date, datetime
from pathlib import Path

import openpyxl
import pytest

import ohhell_lab as oh
from ohhell_lab.panels.season.panel import SeasonPanel
from ohhell_lab.panels.season.watching import WatchedSeason
from ohhell_lab.table.hall import Hall
from tests.panels.page import Page, tap_on
from tests.people import dealt, finish

SHEETS = Path(__file__).parent.parent / "club" / "sheets"
TWO_ROUNDS = oh.CLASSIC.replace(shape=[1, 2])


def night(folder, names, title, day):
    """The first player makes both bids and has 22. The second bids one too many, twice."""
    pad = oh.ScorePad(names, TWO_ROUNDS, title=title, date=day, file=folder / f"{day}.json")
    pad.enter([1, 1], [1, 0])
    pad.enter([1, 2], [1, 1])
    return pad


@pytest.fixture
def folder(tmp_path):
    night(tmp_path, ["Katherine", "=1+1"], "@Bo’s", "2026-03-14")
    night(tmp_path, ["Kath", "<b>Al</b>"], "Spring", "2026-03-21")
    return tmp_path


def guest_page(folder):
    return Page(SeasonPanel(WatchedSeason(folder, oh.CLASSIC), is_host=False))


def merge(page, spelling, member):
    return page.fill(spelling=spelling, member=member).click("Merge them")


def test_the_standings_lead_to_each_player_and_each_night(folder):
    page = guest_page(folder)
    assert "1 Katherine 22 1 1 11.0 100% 1 Kath 22 1 1 11.0 100% 3 =1+1 0 1 0 0.0 0%" in page.text
    assert page.text.index("Spring · 21 March 2026") < page.text.index("@Bo’s · 14 March 2026")
    page.click("<b>Al</b>")
    assert "Bids made exactly 0% of 2; likely 0% to 66% Lean +1.00" in page.text
    assert "too soon to call that a habit" in page.text
    assert "Spring · 21 March 2026 2nd 0 0 of 2" in page.text
    assert "1 Kath 22 2 of 2" in page.click("Spring · 21 March 2026").text
    assert "The score pad after 2 rounds" in page.panel.frame["html"]
    assert "<b>Al" not in page.panel.frame["html"]
    assert "2 nights" in page.click("← The season").text


@pytest.mark.parametrize(
    ("file", "above", "name"),
    [
        ("Cup_14_March_2026.csv", "", "Cup · 14 March 2026"),
        ("14.03.2026 - Cup.csv", "Game 2\n", "Cup, Game 2 · 14 March 2026"),
        ("2026-12-01 export.csv", "Cup,14/3/26\n", "Cup · 14 March 2026"),
        ("2026-12-01 export.csv", "Cup,3/4/26\n", "Cup, 3/4/26 Al"),
        ("Cup 03-04-2026.csv", "", "Cup 03-04-2026 Al"),
    ],
)
def test_a_sheet_in_the_folder_takes_what_it_lacks_from_its_file_s_name(
    tmp_path, file, above, name
):
    (tmp_path / file).write_text(above + "Cards,Al,Bo\n1,1/1,1/0")
    assert name in guest_page(tmp_path).text


def test_a_lean_is_called_a_habit_only_when_it_is_clear():
    page = Page(oh.season_page("none yet"))
    assert "Bo tends to bid too high" in page.click("Bo").text
    assert "Cy tends to bid too low" in page.click("← The season").click("Cy").text
    assert "Ada has no clear habit" in page.click("← The season").click("Ada").text


def test_a_sheet_with_uncounted_misses_gives_no_lean(tmp_path):
    shutil.copy(SHEETS / "made-or-missed.csv", tmp_path)
    assert "there is no lean to give" in guest_page(tmp_path).click("Bo").text


def test_a_guest_can_change_nothing(folder):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    page = guest_page(folder)
    fields = {"merge/spelling": "Kath", "merge/member": "Katherine"}
    page.send({"part": "", "do": "drawer", "value": "merge"})
    page.send({"part": "merge", "do": "merge", "value": "", "fields": fields})
    page.click("Spring · 21 March 2026")
    assert {control["data-do"] for control in page.controls} == {
        *("go", "chart", "print_pad", "export")
    }
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_two_spellings_are_merged_for_everybody_and_separated_again(folder):
    guest, before = guest_page(folder).click("Kath"), (folder / "2026-03-21.json").read_bytes()
    host = Page(oh.season_page(folder)).click("Merge two spellings")
    assert "so they are two people" in merge(host, "=1+1", "Katherine").text
    assert "1 Katherine 44 2 2" in merge(host, "Kath", "Katherine").text
    assert "Katherine Place 1st 2 nights, 2 wins" in guest.look().text
    assert oh.season(folder).standings().points["Katherine"] == 44
    assert (folder / "2026-03-21.json").read_bytes() == before
    assert "1 Kath 22" in host.click("Separate Kath").text


def test_the_page_follows_a_night_in_play_and_one_that_is_removed(tmp_path):
    page = guest_page(tmp_path / "nights")
    assert "The season has not begun" in page.text
    pad = oh.ScorePad(["Ada", "Bo"], file=tmp_path / "nights" / "tonight.json")
    pad.enter([1, 1], [1, 0])
    assert "It is not over" in page.look().click("tonight").text
    pad.enter([1, 2], [1, 1])
    assert "1 Ada 22 2 of 2" in page.look().text
    pad.file.unlink()
    assert "not in the season any more" in page.look().text


def test_the_download_is_a_workbook_in_which_text_stays_text(folder):
    (sent,) = guest_page(folder).click("Download as a spreadsheet").sent
    book = openpyxl.load_workbook(io.BytesIO(b64decode(sent["base64"])))
    assert list(book["Standings"].values)[3] == (3, "=1+1", 0, 1, 2, 0, 0, 0, 0, 1)
    assert list(book["Nights"].values)[2][:5] == (datetime(2026, 3, 14), "@Bo’s", 2, "=1+1", 0)
    cells = [cell for sheet in book for row in sheet.rows for cell in row]
    assert {cell.data_type for cell in cells if isinstance(cell.value, str)} == {"s"}


def test_a_shared_table_s_night_is_given_a_title_and_a_date_that_last(tmp_path):
    hall = Hall(tmp_path / "tables", tmp_path / "nights")
    finish(dealt(hall))
    page = Page(oh.season_page(tmp_path / "nights"))
    page.click(f"{date.today().day} {date.today():%B %Y}").click("Title, date")
    assert "Give the whole date" in page.fill(night_date="").enter("night_title").text
    page.fill(night_title="Cup final", night_date="2026-05-01").enter("night_date")
    assert "This night is now Cup final · 1 May 2026" in page.text
    Hall(tmp_path / "tables", tmp_path / "nights")
    (pad,) = oh.season(tmp_path / "nights").pads
    assert (pad.title, pad.date) == ("Cup final", date(2026, 5, 1))


def test_only_the_host_is_told_of_files_that_do_not_count(folder):
    shutil.copy(SHEETS / "eight-tricks-of-three.csv", folder)
    (folder / "scan.pdf").write_text("%PDF")
    said = Page(oh.season_page(folder)).text
    assert "eight-tricks-of-three.csv: line 11" in said
    assert "scan.pdf was passed over" in said
    assert "Not counted" not in guest_page(folder).text


def test_the_panel_shows_the_sample_until_there_is_a_night_of_one_s_own(tmp_path):
    page = Page(oh.season_page(tmp_path / "nights"))
    assert "this is a sample" in page.text
    assert not page.find("drawer")
    night(tmp_path / "nights", ["Kim", "Lee"], "", "2026-01-02")
    assert "1 Kim 22" in page.look().text
    assert "sample" not in page.text


@pytest.mark.parametrize("place", ["player=Nobody", "night=..%2F..%2Fx.json%2F1", "=", "%ff"])
def test_an_address_that_leads_nowhere_gives_the_standings(folder, place):
    page = guest_page(folder)
    page.send(tap_on(page.find("go")[0], place))
    assert "not in the season any more. Player Points" in page.text
