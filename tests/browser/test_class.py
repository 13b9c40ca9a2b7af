import time

import pytest
from playwright.sync_api import expect

import ohhell_lab as oh
from ohhell_lab.classroom.poll import Poll
from tools.browser import PATIENCE, press, running, visit
from tools.pupils import CLASS_READY, ScriptedPupil

MARKUP = "<img src=x onerror=alert(1)>"


def join(browser, said, nickname):
    page = visit(browser, f"{said['link']}/?code={said['code']}")
    page.get_by_label("A nickname").fill(nickname)
    page.get_by_role("button", name="Join").click()
    return page.locator(".oh").first


def reads(panel, words):
    expect(panel).to_contain_text(words, timeout=PATIENCE)


def play_out(pupils):
    """The pages' clocks are hurried, so that the bots do not keep their human pace."""
    move = "[data-do=move]:not([aria-disabled]), [data-do=next]"
    while playing := [p for p in pupils if "You scored" not in p.inner_text()]:
        for pupil in playing:
            pupil.page.clock.fast_forward(1500)
            if pupil.locator(move).count():
                press(pupil, pupil.locator(move).first)


@pytest.mark.browser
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
    with running(tmp_path, "class", f"--port={said['link'].split(':')[-1]}", ready=CLASS_READY):
        teacher.page.reload()
        for pupil in pupils:
            pupil.page.clock.install()
            pupil.page.reload()
        for pupil in pupils:
            reads(pupil, "You want no tricks")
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


def test_what_a_pupil_may_not_do_is_refused(tmp_path):
    with running(tmp_path, "class", "--port=0", "--cap=2", "--polite", ready=CLASS_READY) as server:
        code, room = (
            server.said["code"],
            oh.Classroom(server.folder / "teacher/classes/class.sqlite"),
        )
        sam, al, late = (ScriptedPupil(server.said["link"]) for _ in range(3))
        assert {c.laddr.ip for c in server.connections() if c.status == "LISTEN"} == {"127.0.0.1"}
        status, page = sam.join("WRONG", MARKUP)
        assert (status, MARKUP in page, "Oh Well Lab" in page) == (403, False, True)
        assert server.family() == []
        poll = room.start(Poll.of("AS 2H", "3S", []))
        sam.join(code, "Sam")
        sam.connect(sam.fetch()[1])  # a refresh, which takes no second place
        al.join(code, "Al")
        status, page = late.join(code, "Late")
        assert (status, "The class is full" in page, len(server.family())) == (503, True, 2)
        for path in ("/teacher", f"/teacher?secret={code}"):
            assert sam.fetch(path)[0] == 403
        for path in (
            "/api/kernels",
            "/api/contents",
            "/voila/render/blank.ipynb",
            "/voila/files/blank.ipynb",
        ):
            assert sam.fetch(path)[0] in (403, 404)
        sam.send("execute_request", code=f"open({str(tmp_path / 'ran')!r}, 'w')", silent=False)
        sam.click("reveal", "2")
        assert "cannot be done here" in sam.frame["html"]
        sam.click("bid", "1", nickname="Al", pupil="2")
        sam.click("bid", "0", nickname="Al", pupil="2")
        assert [(a.nickname, a.entry) for a in room.answers(poll)] == [("Sam", {"bid": 1})]
        assert not (tmp_path / "ran").exists()
        assert not any(room.keys()[1] in text or "pupil_page" in text for text in sam.heard)
        sam.socket.close()


def test_an_idle_page_gives_up_its_place(tmp_path):
    with running(
        tmp_path, "class", "--port=0", "--cap=1", "--idle=0.05", ready=CLASS_READY
    ) as server:
        sam, al = (ScriptedPupil(server.said["link"]) for _ in range(2))
        sam.connect(sam.join(server.said["code"], "Sam")[1])
        status, deadline = al.join(server.said["code"], "Al")[0], time.monotonic() + PATIENCE / 1000
        while status == 503 and time.monotonic() < deadline:
            time.sleep(0.5)
            status = al.fetch()[0]
        assert status == 200
        sam.socket.close()
