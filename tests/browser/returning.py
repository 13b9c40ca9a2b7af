"""A learner who leaves a lesson and comes back: the same checks on a server, a Hub and a site."""

from playwright.sync_api import expect

from ohhell_lab.course.exercises import EXERCISES, label_of
from tools.browser import PATIENCE, menu, press

# JupyterLab hides a tab in a way that Playwright counts as visible.
IN_FRONT = ".jp-NotebookPanel:visible:not([style*='content-visibility: hidden'])"
SLIDER = "import ipywidgets; ipywidgets.IntSlider(7)  # mine"
# Notes the error if it ever shows in an output, however briefly.
WATCH = """new MutationObserver(() => {
  const outputs = [...document.querySelectorAll(".jp-OutputArea-output")];
  window.lostWidget ||= outputs.some((output) => output.textContent.includes("model not found"));
}).observe(document, { childList: true, subtree: true })"""


def cell(page, number):
    return page.locator(f"{IN_FRONT} .jp-CodeCell").nth(number)


def run(page, number, code=None):
    """Run one of the lesson's code cells, perhaps rewritten. Returns the cell."""
    editor = cell(page, number).locator(".cm-content")
    editor.click()
    if code:
        editor.fill(code)
    page.keyboard.press("Control+Enter")
    return cell(page, number)


def expect_panels(page, count):
    panels = page.locator(f"{IN_FRONT} .oh[data-frame]")
    expect(panels).to_have_count(count, timeout=PATIENCE)
    return panels


def add_slider(page, number):
    expect(run(page, number, SLIDER).get_by_role("slider")).to_be_visible(timeout=PATIENCE)


def save(page):
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(1)
    page.keyboard.press("Control+s")
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0, timeout=PATIENCE)


def expect_sleeping_slider(page, number):
    expect(cell(page, number).locator(".course-asleep")).to_have_text(
        "IntSlider(value=7)", timeout=PATIENCE
    )
    assert page.evaluate("window.lostWidget") is False


def restart_kernel(page):
    menu(page, "Kernel", "Restart Kernel…")
    page.get_by_role("button", name="Confirm Kernel Restart").click()


def solve_and_come_back(page):
    """In lesson 11, which is in front: a question, and an exercise in the learner's own Python."""
    lesson, task = page.locator(IN_FRONT), EXERCISES["11a"]
    question, python = (lesson.get_by_label(label_of(name), exact=True) for name in ("11d", "11a"))
    press(question, EXERCISES["11d"].answer)
    expect(python).to_contain_text("Not answered yet", timeout=PATIENCE)
    editor = lesson.locator(".jp-CodeCell .cm-content", has_text='"11a"')
    editor.click()
    editor.fill(f'{task.solution}\n\noh.exercise("11a", {task.function_name})')
    page.keyboard.press("Control+Enter")
    expect(python).to_contain_text("✓ Right", timeout=PATIENCE)

    restart_kernel(page)
    for panel in (python, question):
        expect(panel).to_contain_text("✓ You have solved this", timeout=PATIENCE)
    expect(editor).to_contain_text(task.solution.splitlines()[-1])
    press(question, "Try it again")
    expect(question).not_to_contain_text("The answer is")
