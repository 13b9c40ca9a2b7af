import pytest
from playwright.sync_api import expect

import ohhell_lab as oh
from ohhell_lab.classroom.experiment import Experiment
from ohhell_lab.classroom.pupil import Pupil
from ohhell_lab.course.exercises import label_of
from tools.browser import press, reads, running, visit
from tools.pupils import CLASS_READY

pytestmark = pytest.mark.browser
MARKUP = "<img src=x onerror=alert(1)>"


def join(browser, said, nickname):
    page = visit(browser, f"{said['link']}/?code={said['code']}")
    page.get_by_label("A nickname").fill(nickname)
    page.get_by_role("button", name="Join").click()
    return page.locator(".oh").first


def skip_to_the_last_tricks(room, pupils):
    """The bots keep a human pace, and four whole deals would take a minute."""
    activity = room.activities()[-1]
    duplicate, so_far = activity.setup, activity.setup.games(room.answers(activity))
    for panel in pupils:
        (token,) = (c["value"] for c in panel.page.context.cookies() if "pupil-" in c["name"])
        pupil = Pupil(room.path, room.register.with_token(token).number)
        game = so_far[pupil.standing().nickname]
        assert game.round.bids[0] == 0
        while len(game.rounds) < 4 or len(game.view().hand) > 2:
            pupil.move(activity.number, game, move := game.view().legal_moves()[0])
            game, _ = duplicate.turn(game, move)


def play_out(pupils):
    move = "[data-do=move]:not([aria-disabled]), [data-do=next]"
    while playing := [p for p in pupils if "You scored" not in p.inner_text()]:
        for pupil in playing:
            if pupil.locator(move).count():
                press(pupil, pupil.locator(move).first)


def test_a_teacher_and_three_pupils_lose_nothing_to_a_refresh_or_a_restart(lab, tmp_path):
    with running(tmp_path, "class", "--port=0", ready=CLASS_READY) as server:
        said = server.said
        teacher = visit(lab.browser, said["teacher"]).locator(".oh")
        assert "secret" not in teacher.page.url
        reads(teacher, said["code"])
        pupils = [join(lab.browser, said, name) for name in ("Sam", "Sam", MARKUP)]
        reads(teacher, f"Sam · Sam 2 · {MARKUP}")
        press(pupils[0], "Drills")
        reads(pupils[0].page.locator(".oh").last, "Which card wins")
        press(teacher, "New poll")
        press(teacher, "Start the poll")
        for pupil, bid in zip(pupils, (1, 1, 2), strict=True):
            press(pupil, f"Bid {bid}")
        pupils[0].page.reload()
        reads(pupils[0], "You bid 1")
        press(teacher, "Reveal the bids")
        press(teacher, "Reveal the odds")
        reads(teacher, "2 pupils bid 1")
        press(teacher, "New duplicate")
        press(teacher, "Start the duplicate")
        for pupil in pupils:
            reads(pupil, "Round 1 of 4")
            press(pupil, "Bid 0")
        reads(teacher, "3 started, 0 finished")
        server.crash()
    reads(pupils[0].get_by_role("status"), "Reconnecting")
    skip_to_the_last_tricks(oh.Classroom(server.folder / "teacher/classes/class.sqlite"), pupils)
    port = f"--port={said['link'].split(':')[-1]}"
    with running(tmp_path, "class", port, ready=CLASS_READY) as server:
        for pupil in pupils:
            reads(pupil, "Round 4 of 4")
        play_out(pupils)
        reads(teacher, "3 started, 3 finished")
        press(teacher, "New experiment")
        press(teacher, "Start the experiment")
        for pupil in pupils:
            for control in ("It won", "It lost", "Deal on the screen"):
                press(pupil, control)
        reads(teacher, "of 9 deals")
        teacher.get_by_label("Showing").select_option("2")
        press(teacher, "End it, and show the ranking")
        reads(teacher, f"1st · {MARKUP}")
        assert [panel.locator("img").count() for panel in (teacher, pupils[2])] == [0, 0]
        with teacher.page.expect_download() as download:
            teacher.get_by_role("button", name="Download CSV").click()
        kinds = [line.split(",")[1] for line in download.value.path().read_text().splitlines()]
        assert [kinds.count(kind) for kind in ("poll", "duplicate", "experiment")] == [3, 12, 9]
        assert server.terminal.splitlines()[-1].startswith("The class is kept in")


def test_a_page_that_was_closed_on_purpose_says_why_and_comes_back(lab, tmp_path):
    with running(tmp_path, "class", "--port=0", "--idle=0.04", ready=CLASS_READY) as server:
        room = oh.Classroom(server.folder / "teacher/classes/class.sqlite")
        page = visit(lab.browser, f"{server.said['link']}/?code={server.said['code']}")
        page.get_by_label("A nickname").fill("Sam")
        # A slow server gets both clicks, but a quick one may not, so one is sent for certain.
        form = "body: new FormData(document.forms[0])"
        page.evaluate(f"fetch('/', {{method: 'POST', {form}}})")
        page.get_by_role("button", name="Join").dblclick()
        first = page.locator(".oh")
        reads(first, "Wait for your teacher")
        assert list(room.pupils().values()) == ["Sam"]
        second = visit(lab.browser, "about:blank")
        second.context.add_cookies(page.context.cookies())
        second.goto(server.said["link"])
        reads(first, "opened it in another tab")
        expect(first).not_to_contain_text("Wait for your teacher")
        press(first, "Come back")
        reads(second.locator(".oh"), "opened it in another tab")
        press(first, "Drills")
        reads(first, "left alone")
        press(first, "Come back")
        reads(first, "Which card wins")
        room.start(Experiment.of("AH", "5S", 5))
        won = first.get_by_role("button", name="It won")
        place = won.bounding_box()
        for control in ("Deal on the screen", "It won"):
            press(first, control)
            assert won.bounding_box() == place


def test_a_pupil_takes_a_lesson_from_its_page_with_the_teacher_watching(lab, tmp_path):
    with running(tmp_path, "class", "--port=0", ready=CLASS_READY) as server:
        teacher = visit(lab.browser, server.said["teacher"]).locator(".oh")
        sam, al = (join(lab.browser, server.said, name).page for name in ("Sam", "Zoe"))
        sam.set_viewport_size({"width": 360, "height": 700})
        reads(teacher, "2 pupils")
        press(teacher, "Lessons")
        teacher.get_by_label("Lesson", exact=True).select_option("1")
        press(teacher, "Send everybody to it")
        for page in (sam, al):
            press(page.get_by_label(label_of("1c")), "ace of hearts")
        press(sam.get_by_label(label_of("1c")), "8 of spades")
        reads(sam.get_by_label("Your progress in this lesson"), "1 of")
        reads(teacher.get_by_role("row", name="Sam"), "(✓)")
        reads(teacher.get_by_role("row", name="Zoe"), "✗")
        expect(teacher).not_to_contain_text("The answer")
        press(teacher, "Show the wrong answers")
        reads(teacher.locator(".oh-remark li"), "A♥ (2 pupils)")

        press(teacher, "New poll")
        press(teacher, "Start the poll")
        reads(sam.get_by_label("Your class"), "What do you bid?")
