import pytest
from nbformat.v4 import new_markdown_cell
from playwright.sync_api import expect

from ohhell_lab.course.exercises import label_of
from tests.server.test_own_lessons import code, saved
from tools.browser import press, reads, running, visit

pytestmark = pytest.mark.browser


def test_a_reader_on_a_phone_loses_nothing_to_a_refresh(lab, tmp_path):
    with running(tmp_path, "read", "--port=0", ready=r"lessons are at (\S+)\s") as server:
        page, asked, errors = visit(lab.browser, server.said[1], 360, 700), [], []
        page.on("request", lambda request: asked.append(request.url))
        page.on("pageerror", errors.append)
        page.get_by_role("link", name="0. Start here").click()
        table, guess = page.get_by_label("Oh Hell table"), page.get_by_label(label_of("0a"))
        press(table, "Bid 1")
        guess.get_by_role("button", name="They are level").press("Enter")
        reads(page.get_by_label("Your progress in this lesson"), "Finished")

        page.reload()
        reads(guess, "The answer is")
        reads(page.get_by_label("Map of the course"), "· 1 of")
        expect(table.get_by_role("button", name="Bid 1")).to_have_count(0)
        expect(guess).to_be_in_viewport()

        page.get_by_label("Map of the course").get_by_role("link", name="13. What").click()
        expect(page.locator("mfrac")).to_be_visible()
        reads(page.get_by_label(label_of("13e")), "Bo slips")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert [url for url in asked if not url.startswith((server.said[1], "data:"))] == []
        assert errors == []
        page.close()


def tap_in_mid_screen(panel, control):
    """Where a thumb would, and not at the edge to which Playwright scrolls."""
    control.evaluate("control => control.scrollIntoView({block: 'center'})")
    press(panel, control)


def test_what_a_tap_opens_on_a_phone_is_in_sight(lab, tmp_path):
    with running(tmp_path, "read", "--port=0", ready=r"lessons are at (\S+)\s") as server:
        page = visit(lab.browser, server.said[1], 360, 700)
        page.get_by_role("link", name="0. Start here").click()
        table = page.get_by_label("Oh Hell table")
        table.get_by_label("Bots’ speed").select_option("instant")
        review = table.get_by_role("button", name="Review my game")
        onward = table.locator("[data-do=move]:not([aria-disabled=true]), [data-do=next]")
        while review.or_(onward).first.get_attribute("data-do") != "review":
            press(table, onward.first)
        for opener in (table.get_by_role("button", name="Replay the round face up"), review):
            tap_in_mid_screen(table, opener)
            expect(table.get_by_role("button", name="Back to the table")).to_be_in_viewport()
            press(table, "Back to the table")

        page.get_by_role("link", name="Test yourself", exact=True).click()
        paper = page.get_by_label("Test yourself", exact=True)
        answers = paper.locator("[data-do=answer]:not([aria-disabled=true])")
        for _ in range(10):
            tap_in_mid_screen(paper, answers.first)
        expect(paper.locator(".oh-prompt")).to_be_in_viewport(ratio=0.9)
        tap_in_mid_screen(paper, paper.get_by_role("button", name="Look at 1", exact=True))
        expect(paper.get_by_text("You held")).to_be_in_viewport()
        page.close()


def test_a_reader_s_practice_is_found_by_the_workers_and_outlasts_a_refresh(lab, tmp_path):
    with running(tmp_path, "read", "--port=0", ready=r"lessons are at (\S+)\s") as server:
        page = visit(lab.browser, server.said[1], 360, 700)
        page.get_by_role("link", name="More hands").click()
        practice = page.get_by_label("Practice", exact=True)
        practice.scroll_into_view_if_needed()
        for name in ("Hint", "Hint", "Show the answer", "Next puzzle"):
            press(practice, name)
        expect(practice.get_by_role("button", name="Skip")).to_be_visible()
        expect(practice.locator("[data-posed]")).to_be_in_viewport()
        page.reload()
        practice.scroll_into_view_if_needed()
        reads(practice, "What do you lead?")
        reads(practice, "1 missed puzzle will come back")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.close()


def test_a_teacher_s_lesson_fits_a_phone_and_an_open_page_follows_an_edit(lab, tmp_path):
    wide = {"a.svg": {"image/svg+xml": '<svg xmlns="http://www.w3.org/2000/svg" width="900"/>'}}
    text = "# Aces\n\n![An ace](attachment:a.svg)<img src=x onerror=\"document.title='ran'\">"
    heading = new_markdown_cell(text, attachments=wide)
    suits = code("oh.question('How many suits?', 4, name='suits')")
    with running(tmp_path, "read", "--port=0", ready=r"lessons are at (\S+)\s") as server:
        saved(server.folder, heading, suits)
        page = visit(lab.browser, server.said[1], 360, 700)
        page.get_by_role("link", name="Aces").click()
        page.get_by_label("Your answer").fill("4")
        press(page.get_by_label("Question 1"), "Check")
        reads(page.get_by_label("Your progress in this lesson"), "Finished")
        assert page.get_by_alt_text("An ace").evaluate("e => e.naturalWidth") == 900
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert page.title() == "Aces"

        saved(server.folder, heading, code("oh.question('How many aces?', 4)"), suits)
        page.evaluate("dispatchEvent(new Event('offline'))")  # so that it connects again
        reads(page.get_by_label("Question 1"), "How many aces?")
        reads(page.get_by_label("Question 2"), "You have solved this")
        page.close()
