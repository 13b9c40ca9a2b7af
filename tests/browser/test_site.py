"""The static site in Chromium. Python is slow to start there, so one pupil's visit is shared."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

import ohhell_lab as oh
from ohhell_lab.cli.site.build import build
from ohhell_lab.storage.shipped import NOTEBOOKS
from tests.optional import fetched, needs
from tools import downloads
from tools.browser import PATIENCE, press
from tools.hosts import static_host

pytestmark = pytest.mark.browser
ROOT = str(Path(__file__).parents[2])
FIRST = "00-start-here.ipynb"
NEXT_CLICK = "[data-do=move]:not([aria-disabled]), [data-do=next], button:text-is('Play again')"
# NumPy's integers are 32 bits wide in a browser, which must not change what a seed gives.
SEEDED = """
import hashlib
game, club = oh.Game.new(oh.CLASSIC.replace(peak=5), seed=7), oh.bot("club", seed=7)
story = []
while not game.over:
    story += [str(game.view().hand), str(move := club(game.view()))]
    game = game.after(move)
for level in ("random", "club"):
    played = oh.simulate(cards=7, deals=2_000, play=level, seed=2**40)
    story += [played.bids.tolist(), played.won.tolist()]
answer = hashlib.sha256(repr(story).encode()).hexdigest()
"""
BUNDLED = """
import io, charset_normalizer, defusedxml.ElementTree, openpyxl, segno
book, file = openpyxl.Workbook(), io.BytesIO()
book.active.append(["Zoë", 13])
book.save(file)
oh.simulate(cards=1, deals=10, progress=True)
answer = [
    *next(openpyxl.load_workbook(file).active.values),
    defusedxml.ElementTree.fromstring(segno.make("bid").svg_inline()).tag,
    str(charset_normalizer.from_bytes("Zoë".encode("utf-16")).best()),
]
"""


def build_from_the_wheel(scratch, site, runtime):
    """As a school does that has installed the course, and has no clone."""
    wheel = next(needs("hatchling.builders.wheel").WheelBuilder(ROOT).build(directory=scratch))
    shutil.unpack_archive(wheel, installed := scratch / "installed", "zip")
    command = [sys.executable, "-m", "ohhell_lab", "site", site, "--pyodide", runtime, "--polite"]
    assert "no pandas or matplotlib" in subprocess.check_output(command, cwd=installed, text=True)


@pytest.fixture(scope="module")
def visit(server, tmp_path_factory):
    """A polite site, since that asks everything of the browser that a plain one does, and more."""
    needs("jupyterlite_pyodide_kernel")
    runtime, scratch = fetched(downloads.pyodide), tmp_path_factory.mktemp("site")
    visit = SimpleNamespace(site=scratch / "www" / "year 9" / "cards", requests=[], errors=[])
    build_from_the_wheel(scratch, visit.site, runtime)
    with static_host(scratch / "www") as host, server.browser.new_context() as context:
        context.set_default_timeout(PATIENCE)
        context.on("request", lambda request: visit.requests.append(request.url))
        visit.page, visit.address = context.new_page(), f"{host}/year%209/cards/"
        visit.page.on("pageerror", lambda error: visit.errors.append(error))
        visit.page.goto(visit.address)
        visit.page.locator("#jp-main-statusbar").get_by_text("(Pyodide) | Idle").wait_for()
        yield visit


def run(page, number, code=None):
    """Run one of the lesson's code cells, perhaps rewritten. Returns the cell."""
    cell = page.locator(".jp-CodeCell").nth(number)
    cell.locator(".cm-content").click()
    if code:
        cell.locator(".cm-content").fill(code)
    page.keyboard.press("Control+Enter")
    return cell


def answer_of(page, code):
    printing = "\nimport json; print('Answer:', json.dumps(answer))"
    output = run(page, 3, code + printing).locator(".jp-OutputArea")
    expect(output).to_contain_text("Answer: ", timeout=PATIENCE)
    return json.loads(output.inner_text().partition("Answer: ")[2])


def test_it_opens_on_lesson_0_and_plays_to_the_end_with_no_outside_host(visit):
    page = visit.page
    expect(page.locator(".jp-CodeCell").first.locator("img")).to_be_visible(timeout=PATIENCE)
    table = run(page, 0).locator(".oh")
    table.get_by_label("Bots").select_option("instant")
    rounds = 1
    while (control := table.locator(NEXT_CLICK).first).inner_text() != "Play again":
        rounds += control.inner_text() == "Next round"
        press(table, control)
    expect(table.locator(".oh-status")).to_contain_text("Game over")
    assert (rounds, visit.errors) == (5, [])
    assert any(".whl" in url for url in visit.requests)
    hosts = {urlsplit(url).netloc for url in visit.requests if url.startswith("http")}
    assert hosts == {urlsplit(visit.address).netloc}


def test_a_seed_gives_what_it_gives_on_cpython(visit):
    exec(SEEDED, here := {"oh": oh})
    assert answer_of(visit.page, SEEDED) == here["answer"]


def test_the_bundled_packages_work(visit):
    assert answer_of(visit.page, BUNDLED) == ["Zoë", 13, "svg", "Zoë"]


def test_the_kernel_and_the_page_are_polite(visit):
    assert answer_of(visit.page, "from ohhell_lab.storage.polite import *; answer = wanted()")
    assert visit.page.title().endswith("Oh Well Lab")


def test_a_new_release_shows_and_the_pupil_s_work_is_kept(visit, tmp_path):
    page, files = visit.page, visit.page.locator(".jp-DirListing-content")
    press(run(page, 1).locator(".oh"), "They are level")
    expect(run(page, 2).locator(".oh")).to_contain_text("✓ Finished", timeout=PATIENCE)
    saving = "oh.Game.new(seed=1).save('night.json'); answer = oh.load('night.json').seed  # mine"
    assert answer_of(page, saving) == 1
    page.keyboard.press("Control+s")
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)

    source = shutil.copytree(NOTEBOOKS, tmp_path / "notebooks")
    lesson = nbformat.read(source / FIRST, 4)
    lesson.cells[0].source += "\n\nNew this term."
    nbformat.write(lesson, source / FIRST)
    nbformat.write(lesson, source / "12-extra.ipynb")
    build(visit.site, downloads.pyodide(), polite=True, source=source)
    page.goto(visit.address)
    expect(page.get_by_text("New this term.").last).to_be_visible(timeout=PATIENCE)
    expect(page.locator("#course-notice")).to_contain_text("00-start-here-mine-1.ipynb")
    expect(files).to_contain_text("12-extra.ipynb")
    expect(files).to_contain_text("night.json")
    expect(files.get_by_text("ohhell-progress.json")).to_be_attached()
    assert "hell" not in page.locator("body").inner_text().lower()
    files.get_by_text("00-start-here-mine-1.ipynb").dblclick()
    expect(page.locator(".jp-NotebookPanel:visible")).to_contain_text("# mine", timeout=PATIENCE)
