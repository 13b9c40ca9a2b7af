"""JupyterLab and Notebook 7, which somebody starts for themselves and not through `ohhell`."""

import shutil
from contextlib import contextmanager
from itertools import count

import nbformat
import pytest
from playwright.sync_api import expect

from ohhell_lab.storage.progress import Progress
from ohhell_lab.storage.shipped import NOTEBOOKS
from tests.browser import returning
from tests.browser.returning import cell, expect_panels
from tests.optional import needs
from tools.browser import PATIENCE, menu, press, run_all, visit
from tools.hosts import own_jupyter

pytestmark = pytest.mark.browser
FIRST = "cards/00-start-here.ipynb"
OWN = "season.ipynb"  # the name of one of ours
CELLS = (
    "import ohhell_lab as oh\noh.play(oh.Rules(shape=[2]), seed=1, speed='instant')",
    "oh.score_pad(oh.ScorePad(['Ada', 'Bo']))",
)
NEXT_CLICK = "[data-do=move]:not([aria-disabled]), [data-do=next], button:text-is('Play again')"
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
KERNEL_IS_IDLE = f"{KERNEL}?.status === 'idle'"
WIDGETS = f"""{KERNEL}.requestCommInfo({{ target_name: "jupyter.widget" }})
  .then(({{ content }}) => Object.keys(content.comms).length)"""


def write(path, *cells):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


def test_a_game_and_a_score_pad_in_notebook_7(lab, tmp_path):
    needs("notebook")
    write(tmp_path / "trial.ipynb", *CELLS)
    with own_jupyter(tmp_path, "notebook") as (address, token):
        page = visit(lab.browser, f"{address}/notebooks/trial.ipynb?token={token}", height=1500)
        page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()
        page.locator(".jp-NotebookKernelLogo img").wait_for()  # idle shows before there is a kernel
        assert page.locator("body").get_attribute("data-notebook") == "notebooks"  # not JupyterLab
        run_all(page)
        table, pad = page.locator(".oh").nth(0), page.locator(".oh").nth(1)
        press(table, "Bid 1")
        expect(table.locator(".oh-card")).to_have_count(2)
        press(pad, "Bid 1")
        expect(pad).to_contain_text("may not bid 0")
        page.screenshot(path=tmp_path / "notebook-7.png")
        while (control := table.locator(NEXT_CLICK).first).inner_text() != "Play again":
            press(table, control)
        expect(table.locator(".oh-status")).to_contain_text("Game over")


@contextmanager
def day(browser, folder, app):
    """A new server, and a browser with no memory. Gives a function that opens a notebook."""
    size, pages = {"width": 1280, "height": 900}, count()
    with own_jupyter(folder, app) as (address, token), browser.new_context(viewport=size) as tabs:
        tabs.set_default_timeout(PATIENCE)
        tabs.add_init_script(returning.WATCH)

        def open_file(name):
            page = tabs.new_page()
            where = "notebooks" if app == "notebook" else f"lab/workspaces/{next(pages)}/tree"
            page.goto(f"{address}/{where}/{name}?reset&token={token}")
            page.wait_for_function(KERNEL_IS_IDLE)
            return page

        yield open_file


def is_a_save(response):
    return response.request.method == "PUT" and "/contents/" in response.url


def run_all_and_save(page, panels):
    run_all(page)
    expect_panels(page, panels)
    page.wait_for_function(KERNEL_IS_IDLE)
    with page.expect_response(is_a_save):
        page.keyboard.press("Control+s")


@pytest.mark.parametrize("app", ["jupyterlab", "notebook"])
def test_a_saved_lesson_is_alive_on_a_later_day_and_no_other_notebook_is(app, server, tmp_path):
    needs(app)
    shutil.copytree(NOTEBOOKS, tmp_path / "cards", ignore=shutil.ignore_patterns("*.json"))
    write(tmp_path / OWN, "import ohhell_lab as oh", "oh.exercise('0a')")
    with day(server.browser, tmp_path, app) as open_file:
        page = open_file(FIRST)  # nobody has trusted it yet
        page.wait_for_timeout(2000)
        assert page.evaluate(WIDGETS) == 0
        run_all_and_save(page, 4)
        run_all_and_save(open_file(OWN), 1)
    assert (tmp_path / FIRST).read_text("utf-8").count("model_id") == 4
    altered = nbformat.read(tmp_path / FIRST, 4)
    altered.cells.append(nbformat.v4.new_code_cell("open('ran', 'a').close()"))
    for each in altered.cells[::2]:
        each.get("outputs", []).clear()
    nbformat.write(altered, tmp_path / "00-start-here.ipynb")
    saved = {path: path.read_bytes() for path in tmp_path.glob("**/*.ipynb")}

    with day(server.browser, tmp_path, app) as open_file:
        page = open_file(FIRST)
        press(expect_panels(page, 4).first, "Bid 1")
        press(cell(page, 1).locator(".oh"), "They are level")
        assert Progress(tmp_path / "cards").done() == {"exercise 0a"}
        page.screenshot(path=tmp_path / "later.png")
        page.locator(".oh").first.evaluate("table => table.classList.add('before')")
        menu(page, "Kernel", "Restart Kernel…")
        page.get_by_role("button", name="Confirm Kernel Restart").click()
        expect(page.locator(".before")).to_have_count(0, timeout=PATIENCE)
        expect_panels(page, 4)
        page.wait_for_timeout(2500)  # ipywidgets waits two seconds before it gives up on one
        assert page.evaluate("window.lostWidget") is False
        assert page.evaluate("jupyterapp.shell.currentWidget.context.model.dirty") is False

        own, untrusted = open_file(OWN), open_file("00-start-here.ipynb")
        expect(cell(own, 1)).to_contain_text("model not found", timeout=PATIENCE)  # as ever
        untrusted.wait_for_timeout(2000)
        assert own.evaluate(WIDGETS) == untrusted.evaluate(WIDGETS) == 0
        assert {path: path.read_bytes() for path in saved} == saved
        untrusted.evaluate("void jupyterapp.commands.execute('notebook:trust')")
        with untrusted.expect_response(is_a_save):
            untrusted.locator(".jp-Dialog .jp-mod-accept").click()
        expect_panels(open_file("00-start-here.ipynb"), 4)
    assert not (tmp_path / "ran").exists()
