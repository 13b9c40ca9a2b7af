import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ohhell_lab.storage.shipped import NOTEBOOKS
from tests.browser import returning
from tests.optional import fetched, needs
from tools import downloads
from tools.browser import PATIENCE, menu, press
from tools.hosts import PASSWORD, running_hub

pytestmark = pytest.mark.browser
MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
FIRST = "00-start-here.ipynb"
NOTEBOOK = "@jupyterlab/notebook-extension:tracker"


def log_in(browser, hub, pupil):
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.set_default_timeout(PATIENCE)
    page.add_init_script(returning.WATCH)
    page.goto(hub)
    page.get_by_label("Username").fill(pupil)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="0. Start here").wait_for()
    return page


def test_the_manual_s_recipe_gives_a_pupil_their_own_copy_that_plays(lab, tmp_path):
    needs("jupyterhub")
    [recipe] = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    copy = tmp_path / "home" / "ada" / "OhHellLab"
    theirs = {NOTEBOOK: {"codeCellConfig": {"lineNumbers": True}}}
    (tmp_path / "overrides.json").write_text(json.dumps(theirs))
    config = {"LabApp": {"app_settings_dir": str(tmp_path)}}
    (tmp_path / "jupyter_server_config.json").write_text(json.dumps(config))
    variables = {"JUPYTER_CONFIG_PATH": str(tmp_path)}
    recipe += f"c.Spawner.environment = {variables}\n"
    with running_hub(tmp_path, recipe, fetched(downloads.hub_proxy)) as hub:
        page = log_in(lab.browser, hub, "ada")
        returning.expect_panels(page, 4)
        editor = returning.cell(page, 0)
        expect(editor.locator(".cm-lineNumbers")).to_be_visible()  # the administrator's setting
        expect(editor.locator(".cm-lineWrapping")).to_be_visible()  # and ours
        mine = "oh.play(oh.Rules(shape=[1]), seed=1, speed='instant')"  # with no import
        table = returning.run(page, 0, mine).locator(".jp-OutputArea:not([data-unasked]) .oh")
        press(table, "Bid 0")
        expect(table.locator(".oh-status")).not_to_contain_text("Your bid")
        returning.add_slider(page, 3)
        returning.save(page)
        menu(page, "Kernel", "Shut Down Kernel")
        page.locator("#jp-main-statusbar").get_by_text("No Kernel").wait_for(state="attached")
        page.reload()
        returning.expect_panels(page, 2)
        expect(returning.cell(page, 0).locator("img")).to_be_visible()
        returning.expect_sleeping_slider(page, 3)
        page.close()
    assert "shape=[1]" in (copy / FIRST).read_text("utf-8")
    assert {path.name for path in NOTEBOOKS.glob("*.ipynb")} <= {
        path.name for path in copy.iterdir()
    }
