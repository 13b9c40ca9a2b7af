"""A lesson's panels start by themselves, on the first day and every later one."""

import shutil
from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import expect

from ohhell_lab.cli.copy import CourseCopy
from tests.browser import returning
from tests.browser.returning import cell, expect_panels
from tests.optional import needs
from tools.browser import PATIENCE, menu, press, running

pytestmark = pytest.mark.browser
FIRST, PAD = "00-start-here.ipynb", "club/score-pad.ipynb"
DIRTY = ".lm-TabBar-tab.jp-mod-dirty"
EDITED = "open('ran', 'a').close(); oh.exercise('0a')"


@contextmanager
def day(browser, scratch, *flags):
    """`ohhell` is started and opened. Each day has a new server, and a browser with no memory."""
    link = r"(http://127.0.0.1:\d+)\S*(\?token=\w+)\s"
    size = {"width": 1280, "height": 720}
    with running(scratch, *flags, ready=link) as server, browser.new_context(viewport=size) as tabs:
        tabs.set_default_timeout(PATIENCE)
        tabs.add_init_script(returning.WATCH)
        page = tabs.new_page()
        page.goto(f"{server.said[1]}/{server.said[2]}")
        yield page, server.folder


def open_file(page, path):
    menu(page, "File", "Open from Path…")
    page.locator(".jp-Dialog input").fill(f"/{path}")
    page.keyboard.press("Enter")
    expect(page.locator("#jp-main-dock-panel .jp-mod-current")).to_have_text(path.split("/")[-1])


def test_the_first_day(server, tmp_path):
    with day(server.browser, tmp_path) as (page, folder):
        table = expect_panels(page, 4).first
        page.wait_for_timeout(500)  # a panel that scrolls itself into view has done so by now
        expect(page.locator(".jp-WindowedPanel-outer")).to_have_js_property("scrollTop", 0)
        expect(page.locator(".jp-Cell").first).to_be_focused()
        expect(page.locator(DIRTY)).to_have_count(0)

        press(table, "Bid 1")
        page.reload()  # with nothing saved
        expect_panels(page, 4)
        expect(table).to_contain_text("You need 1 trick", timeout=PATIENCE)

        returning.add_slider(page, 3)
        table.evaluate("table => table.classList.add('before')")
        returning.restart_kernel(page)
        returning.expect_sleeping_slider(page, 3)
        expect_panels(page, 3)
        expect(page.locator(".before")).to_have_count(0)
        expect(page.locator(DIRTY)).to_have_count(1)  # the learner's own change still counts

        menu(page, "File", "Reload Notebook from Disk")
        page.get_by_role("button", name="Reload", exact=True).click()
        expect_panels(page, 4)

        shutil.copyfile(folder / FIRST, folder / "copy.ipynb")  # not where we put it
        open_file(page, "copy.ipynb")
        page.locator(f"{returning.IN_FRONT} [data-status=idle]").wait_for()
        expect(returning.run(page, 3, "6 * 7")).to_contain_text("42", timeout=PATIENCE)
        expect_panels(page, 0)


def test_a_later_day(server, tmp_path):
    with day(server.browser, tmp_path) as (page, folder):
        expect_panels(page, 4)
        expect(returning.run(page, 1, EDITED).locator(".jp-OutputPrompt")).to_have_text("[1]:")
        returning.add_slider(page, 3)
        returning.save(page)
        with page.expect_response(
            lambda r: PAD in (r.request.post_data or "") and "works" in r.url
        ):
            open_file(page, PAD)
        expect_panels(page, 2)
        ran = returning.run(page, 2)  # an output that came after the save would be unsaved
        expect(ran.locator(".jp-InputPrompt")).to_have_text("[1]:", timeout=PATIENCE)
        returning.save(page)
    (folder / "ran").unlink()
    # As any notebook that JupyterLab saves, it names widgets that died with their kernel.
    assert (folder / FIRST).read_text("utf-8").count("model_id") == 4
    lesson = nbformat.read(folder / FIRST, 4)

    with day(server.browser, tmp_path, "--polite") as (page, folder):
        expect_panels(page, 2)
        expect(cell(page, 1).locator("img")).to_be_visible()
        returning.expect_sleeping_slider(page, 3)
        expect(page.locator(DIRTY)).to_have_count(0)
        page.locator(".lm-TabBar-tab", has_text="score-pad").click()  # restored behind lesson 0
        expect(expect_panels(page, 2).first).to_contain_text("Start")
        page.wait_for_timeout(2500)  # ipywidgets waits two seconds before it gives up on one
        assert page.evaluate("window.lostWidget") is False
    assert not (folder / "ran").exists()
    assert nbformat.read(folder / FIRST, 4) == lesson
    assert CourseCopy(folder).changed() == [FIRST]  # and not the pad, which was only run and saved


def test_what_was_solved_looks_solved_after_a_restart(server, tmp_path):
    with day(server.browser, tmp_path) as (page, _):
        expect_panels(page, 4)
        open_file(page, "11-build-a-bot.ipynb")
        returning.solve_and_come_back(page)


def test_notebook_7_s_page_has_the_script_too(lab):
    needs("notebook")
    answer = lab.browser.new_context().request.get(
        f"{lab.address}/notebooks/{FIRST}?token={lab.token}"
    )
    assert "const STARTERS" in answer.text()
    assert '"exposeAppInBrowser": true' in answer.text()
