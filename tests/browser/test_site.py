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
from tests.browser import printing, returning
from tests.browser.returning import run
from tests.optional import fetched, needs
from tools import downloads
from tools.browser import PATIENCE, chromium, press
from tools.hosts import static_host

pytestmark = pytest.mark.browser
ROOT = str(Path(__file__).parents[2])
BACKUP = Path(ROOT, "tests", "saved", "progress-2.json")
FIRST, SECOND = "00-start-here.ipynb", "01-tricks-and-trump.ipynb"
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
import io, chardet, defusedxml.ElementTree, openpyxl, segno
book, file = openpyxl.Workbook(), io.BytesIO()
book.active.append(["Zoë", 13])
book.save(file)
oh.simulate(cards=1, deals=10, progress=True)
answer = [
    *next(openpyxl.load_workbook(file).active.values),
    defusedxml.ElementTree.fromstring(segno.make("bid").svg_inline()).tag,
    b"Zo\\xeb".decode(chardet.detect(b"Zo\\xeb", include_encodings=["cp1252"])["encoding"]),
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
        context.add_init_script(returning.WATCH)
        context.on("request", lambda request: visit.requests.append(request.url))
        visit.page, visit.address = context.new_page(), f"{host}/year%209/cards/"
        visit.page.on("pageerror", lambda error: visit.errors.append(error))
        visit.page.goto(visit.address)
        visit.page.locator(".jp-CodeCell img").first.wait_for()  # the picture, while Python starts
        visit.page.locator("#jp-main-statusbar").get_by_text("(Pyodide) | Idle").wait_for()
        yield visit


def answer_of(page, code):
    printing = "\nimport json; print('Answer:', json.dumps(answer))"
    output = run(page, 3, code + printing).locator(".jp-OutputArea")
    expect(output).to_contain_text("Answer: ", timeout=PATIENCE)
    return json.loads(output.inner_text().partition("Answer: ")[2])


def test_it_opens_on_lesson_0_and_plays_to_the_end_with_no_outside_host(visit):
    page = visit.page
    table = returning.expect_panels(page, 4).first
    frame = table.get_attribute("data-frame")
    page.wait_for_timeout(500)
    assert table.get_attribute("data-frame") == frame  # a waiting panel leaves Python in peace
    table.get_by_label("Bots’ speed").select_option("instant")
    rounds = 1
    while (control := table.locator(NEXT_CLICK).first).inner_text() != "Play again":
        rounds += control.inner_text() == "Next round"
        press(table, control)
    expect(table.locator(".oh-status")).to_contain_text("Game over")
    assert (rounds, visit.errors) == (5, [])
    assert any(".whl" in url for url in visit.requests)
    hosts = {urlsplit(url).netloc for url in visit.requests if url.startswith("http")}
    assert hosts == {urlsplit(visit.address).netloc}


def test_a_table_lists_its_kept_games_and_saves_one_again_under_its_name(visit):
    making = "oh.play(oh.CLASSIC.replace(peak=5), seed=3, speed='instant')"
    earlier = f"for _ in range(4): table = {making}; table.move(0)\n"
    code = f"{earlier}table.do('save', file='Friday')\n{making}"
    table = run(visit.page, 3, code).locator(".oh")
    expect(table).to_contain_text("Lesson 3, A whole game · saved as Friday", timeout=PATIENCE)
    press(table, "Carry on with it")
    press(table, table.locator(NEXT_CLICK).first)
    press(table, "Save or resume")
    press(table, table.get_by_role("button", name="Discard").first)
    press(table, "Throw it away")
    expect(table.get_by_role("group", name="round 1 of 9")).to_have_count(2)
    press(table, table.get_by_role("button", name="Save", exact=True))
    expect(table).to_contain_text("Saved as saved-games/Friday.json")
    for _ in range(2):  # back to the start, which removes its copy
        press(table, "Undo")
    press(table, "Bid 1")
    expect(table).not_to_contain_text("no automatic copy")


def test_a_seed_gives_what_it_gives_on_cpython(visit):
    exec(SEEDED, here := {"oh": oh})
    assert answer_of(visit.page, SEEDED) == here["answer"]


def test_the_bundled_packages_work(visit):
    assert answer_of(visit.page, BUNDLED) == ["Zoë", 13, "svg", "Zoë"]


def test_the_kernel_and_the_page_are_polite(visit):
    assert answer_of(visit.page, "from ohhell_lab.draw.polite import *; answer = wanted()")
    assert visit.page.title().endswith("Oh Well Lab")


def test_the_atlas_opens_a_typical_hand_and_its_what_if(visit):
    atlas = run(visit.page, 3, "oh.bidding_atlas(3, rules=oh.Rules(players=5))").locator(".oh")
    atlas.locator("[data-do=cell]").first.click()
    press(atlas, "What if…")
    expect(atlas).to_contain_text("deals for each row", timeout=PATIENCE)
    press(atlas, "What if…")


def test_practice_finds_a_puzzle_and_then_another(visit):
    panel = run(visit.page, 3, "oh.practice(kind='lead', cards=5, seed=1)").locator(".oh")
    for name in ("Hint", "Hint", "Show the answer", "Next puzzle"):
        press(panel, name)
    expect(panel).to_contain_text("What do you lead?", timeout=PATIENCE)
    expect(panel).to_contain_text("1 missed puzzle will come back")


def test_a_rating_is_worked_out_and_a_game_is_left_out(visit):
    keep = "oh.Game.new(oh.Rules(shape=[2]), 1).after(0, 0, 0, 0)"
    keep = f"g = {keep}\nwhile not g.over: g = g.after(g.round.legal_moves()[0])"
    leaks = run(visit.page, 3, f"{keep}\ng.save('rated/one.json'); oh.leaks_panel('rated')")
    leaks = leaks.locator(".oh")
    expect(leaks).to_contain_text("Too few rounds for a rank: 1 of", timeout=PATIENCE)
    press(leaks, "Games: 1 of 1 counted")
    press(leaks, "Leave out game 1")
    press(leaks, "Look for new games")
    expect(leaks).to_contain_text("Games: 0 of 1 counted")


def test_a_handout_prints_alone(visit):
    run(visit.page, 3, "oh.crib()")
    printing.expect_only(visit.page, "Oh Well on one page")
    printing.expect_the_page_again(visit.page)


def test_progress_is_restored_and_downloaded_under_a_warning(visit):
    chart = visit.page.get_by_label("Map of the course")
    expect(chart).to_contain_text("seven days")
    chart.get_by_label("Restore my progress").set_input_files(BACKUP)
    expect(chart).to_contain_text("is restored, with 3 new steps", timeout=PATIENCE)
    with visit.page.expect_download() as download:
        press(chart, "Download my progress")
    downloaded = json.loads(download.value.path().read_bytes())
    del downloaded["practice"]  # which the backup is too old to have
    assert downloaded == json.loads(BACKUP.read_bytes()) | {"version": 3}


def test_plain_http_says_that_progress_is_not_kept(visit, server, tmp_path):
    expect(visit.page.locator("body")).not_to_contain_text("plain http")
    # Chromium counts 127.0.0.1 as secure, but not another name for it.
    flags = ["--host-resolver-rules=MAP school.test 127.0.0.1", "--no-proxy-server"]
    with server.browser.browser_type.launch(executable_path=chromium(), args=flags) as browser:
        page = browser.new_page()
        page.goto(visit.address.replace("127.0.0.1", "school.test"))
        expect(page.locator("#course-notice")).to_contain_text("will be lost", timeout=PATIENCE)
        beside = page.locator(".oh-body p:has(+ * > [data-do=download])")
        expect(beside).to_contain_text("Progress and games are not kept", timeout=PATIENCE)
        beside.scroll_into_view_if_needed()
        page.screenshot(path=tmp_path / "plain-http.png")


def test_a_new_release_shows_and_the_pupil_s_work_is_kept(visit, tmp_path):
    page, files = visit.page, visit.page.locator(".jp-DirListing-content")
    press(returning.cell(page, 1).locator(".oh"), "They are level")
    expect(run(page, 2).locator(".oh")).to_contain_text("✓ Finished", timeout=PATIENCE)
    saving = "[oh.Game.new(seed=n).save('night.json') for n in (2, 1)]"  # the second replaces it
    saving += "; answer = oh.load('night.json').seed  # mine"
    assert answer_of(page, saving) == 1
    returning.add_slider(page, 3)
    returning.save(page)
    files.get_by_text(SECOND).dblclick()
    page.locator(".jp-NotebookPanel:visible .jp-Cell", has_text="What you learned").click()
    page.keyboard.press("Shift+Enter")  # which adds an empty cell
    returning.save(page)

    source = shutil.copytree(NOTEBOOKS, tmp_path / "notebooks")
    for name, news in ((SECOND, "New next term."), (FIRST, "New this term.")):
        lesson = nbformat.read(source / name, 4)
        lesson.cells[0].source += f"\n\n{news}"
        nbformat.write(lesson, source / name)
    nbformat.write(lesson, source / "12-extra.ipynb")
    build(visit.site, downloads.pyodide(), polite=True, source=source)
    page.goto(visit.address)
    expect(page.get_by_text("New this term.").last).to_be_visible(timeout=PATIENCE)
    expect(page.locator("#course-notice")).to_contain_text("kept in 00-start-here-mine-1.ipynb.")
    returning.expect_panels(page, 4)
    expect(files).to_contain_text("12-extra.ipynb")
    expect(files).to_contain_text("night.json")
    expect(files.get_by_text("ohhell-progress.json")).to_be_attached()
    assert "hell" not in page.locator("body").inner_text().lower()
    files.get_by_text("00-start-here-mine-1.ipynb").dblclick()
    expect(page.locator(".jp-NotebookPanel:visible")).to_contain_text("# mine", timeout=PATIENCE)
    expect(returning.cell(page, 0).locator("img")).to_be_visible()
    returning.expect_sleeping_slider(page, 3)
    files.get_by_text(SECOND).dblclick()
    expect(page.locator(".jp-NotebookPanel:visible")).to_contain_text("New next term.")


def test_what_was_solved_looks_solved_after_a_restart(visit):
    visit.page.locator(".jp-DirListing-content").get_by_text("11-build-a-bot.ipynb").dblclick()
    returning.solve_and_come_back(visit.page)
