import re

import nbformat
import pytest
from playwright.sync_api import expect

from ohhell_lab.cli.copy import CourseCopy
from ohhell_lab.course.exercises import label_of
from ohhell_lab.storage.shipped import NOTEBOOKS
from tests.browser import printing
from tools.browser import PATIENCE, menu, press, run_all

pytestmark = pytest.mark.browser


class TestEveryNotebook:
    @pytest.fixture(scope="class")
    @staticmethod
    def page(server):
        """One page for them all, since loading JupyterLab costs more than any notebook."""
        yield server.run("oh.drill('hook')", height=12_000)
        server.close_pages()

    @pytest.mark.parametrize("name", CourseCopy(NOTEBOOKS).names)
    def test_its_panels_come_alive(self, page, name):
        cells = nbformat.read(NOTEBOOKS / name, 4).cells
        shown = [
            o.get("data", {}).get("text/plain", "") for c in cells for o in c.get("outputs", [])
        ]
        panels = sum(bool(re.fullmatch("<.*>", text)) for text in shown)
        menu(page, "File", "Open from Path…")
        page.locator(".jp-Dialog input").fill(f"/{name}")
        page.keyboard.press("Enter")
        title = page.locator("h1", has_text=cells[0].source.splitlines()[0].removeprefix("# "))
        notebook = page.locator(".jp-NotebookPanel", has=title)
        expect(notebook.locator(".oh[data-frame]")).to_have_count(panels, timeout=PATIENCE)
        expect(notebook.locator(".oh-problem:visible")).to_have_count(0)
        notebook.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()
        boxed = sum(bool(re.match(r"VBox.*<.*>", text)) for text in shown)
        if boxed:  # These wait to be run. Cells with no panel are left to nbval.
            run_all(page)
            expect(notebook.locator(".oh[data-frame]")).to_have_count(
                panels + boxed, timeout=PATIENCE
            )
            notebook.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()
        errors = notebook.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        expect(errors).to_have_count(0)
        expect(notebook.locator(".oh-problem:visible")).to_have_count(0)


def test_a_tile_of_the_map_opens_its_lesson_in_a_tab(lab):
    page = lab.run("oh.course_map()")
    press(page.locator(".oh"), "Play well")
    page.get_by_role("listitem").filter(has_text="15. Playing the score").click()
    expect(page.locator("h1", has_text="15. Playing the score")).to_be_visible(timeout=PATIENCE)
    page.get_by_label(label_of("15a")).wait_for()
    # Another lesson's tile stood in that place before the path was chosen.
    tabs = page.locator("#jp-main-dock-panel").get_by_role("tab")
    expect(tabs).to_have_text([re.compile("trial-"), re.compile("15-playing")])


def test_the_odds_explorer_follows_its_sliders_and_downloads(lab):
    page = lab.run("oh.odds_explorer()")
    explorer = page.locator(".oh")
    explorer.get_by_role("slider", name="Hand size").focus()
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    expect(explorer.locator(".oh-reading")).to_contain_text(
        "9 cards with 2 trumps", timeout=PATIENCE
    )
    explorer.locator("[data-do=cell][data-value='3 1']").click()
    expect(explorer.get_by_role("slider", name="Hand size")).to_have_value("3", timeout=PATIENCE)
    with page.expect_download() as download:
        explorer.get_by_role("button", name="Download as CSV").click()
    assert (
        download.value.path()
        .read_text("utf-8-sig")
        .startswith("cards,trumps,tricks,chance,error,deals")
    )


def test_the_hand_explorer_takes_clicks_and_typing(lab):
    page = lab.run("oh.hand_explorer()", height=1400)
    explorer = page.locator(".oh")
    explorer.get_by_role("textbox", name="Your hand").fill("ace of spades")
    explorer.get_by_role("button", name="king of spades").click()
    expect(explorer).to_contain_text("A bid of 2 is made 100%", timeout=PATIENCE)
    explorer.get_by_role("textbox", name="Earlier bids").fill("3")
    page.keyboard.press("Enter")
    expect(explorer).to_contain_text("from 0 to 2", timeout=PATIENCE)


def test_progress_reaches_the_map_from_another_notebook(lab):
    chart = lab.run("oh.course_map()").locator(".oh")
    expect(chart).to_contain_text("0 of")
    page = lab.run("oh.exercise('4d')")
    page.get_by_role("textbox", name="Your answer").fill("43%")
    page.keyboard.press("Enter")
    expect(page.locator(".oh-right")).to_contain_text("Right", timeout=PATIENCE)
    for display in ("none", ""):  # as when its tab is left and returned to
        chart.evaluate("(panel, display) => panel.style.display = display", display)
        page.wait_for_timeout(200)
    expect(chart).to_contain_text("The course · 1 of", timeout=PATIENCE)


def test_the_crib_prints_alone_on_one_page(lab):
    page = lab.run("oh.crib()")
    printing.expect_only(page, "Oh Hell on one page")
    for size in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size))) == 1
    printing.expect_the_page_again(page)
