import pytest

import ohhell_lab as oh
from ohhell_lab.course.marks import Outcome, Try
from ohhell_lab.panels.classroom.teacher import TeacherPanel
from ohhell_lab.panels.shared.host import HostPanel
from ohhell_lab.panels.shared.waiting_phones import MOST_LISTED
from ohhell_lab.room import places
from ohhell_lab.table.hall import Hall
from tests.panels.page import Page
from tests.people import SHORT, dealt, enrolled, finish, guest


@pytest.fixture
def hall(tmp_path):
    return Hall(tmp_path / "tables", tmp_path / "nights")


@pytest.fixture
def room(tmp_path):
    return oh.Classroom(tmp_path / "class.sqlite")


def test_a_flood_of_phones_takes_a_few_lines_and_one_tap(hall):
    dealt(hall)
    members = hall.register.names
    for _ in range(40):
        guest(hall, "Ada")
    real = guest(hall, "Bo")
    host = Page(HostPanel(hall, SHORT, "http://laptop", "t0ken", lambda: [real.number]))
    assert len(host.find("grant")) == MOST_LISTED
    host.click("Move Bo to it")
    guest(hall, "Ada")  # it goes on while the host reaches for the button
    host.click("Refuse them all")
    assert (hall.register.names, hall.register.claims) == (members, {})
    assert hall.register.named("Bo").browsers == real.browsers


def test_a_club_forgets_no_one_with_a_seat_a_game_or_a_lesson(hall, monkeypatch):
    finish(shared := dealt(hall))
    hall.close_table(shared)
    reader, sitter = guest(hall, "Reader").number, guest(hall, "Sitter").number
    hall.register.folder_of(reader, hall.folder).mkdir(parents=True)
    hall.tables.sit(sitter, hall.open_table(SHORT, shared.choices), 0)
    members = hall.register.names
    monkeypatch.setattr(places, "MAX_GUESTS", len(members) + 3)
    for number in range(10):
        guest(hall, f"Flood {number}")
    host = Page(HostPanel(hall, SHORT, "http://laptop", "t0ken")).click("Names")
    assert "Removed 3 names." in host.click("Remove the 3 not here now").text
    assert hall.register.names == members


def test_a_class_forgets_no_one_who_has_done_anything_under_any_name(room):
    doings = {
        "Drill": lambda pupil: pupil.tried("legal", False),
        "Step": lambda pupil: pupil.did(Try("exercise 1a", Outcome.DONE)),
        "Game": lambda pupil: pupil.remember("Table", b"{}"),
        "Reader": lambda pupil: pupil.folder.mkdir(parents=True),
        "Browser": lambda pupil: pupil.remember("Odds", None),
        "Earlier": lambda pupil: None,
        "Later": lambda pupil: pupil.did(Try("exercise 1a", Outcome.DONE)),
    }
    for name, do in doings.items():
        do(enrolled(room, name))
    room.give_back({7: 6})
    assert [room.pupils()[number] for number in room.unused()] == ["Browser"]


def test_the_teacher_refuses_a_flood_of_claims_and_keeps_a_plain_one(room):
    sam, kim = enrolled(room, "Sam"), enrolled(room, "Kim")
    for _ in range(12):
        enrolled(room, "Sam").claim(sam.number)
    (back := enrolled(room, "Kim")).claim(kim.number)
    Page(TeacherPanel(room, "http://laptop")).click("Say no to these 12")
    assert room.register.claims == {back.number: kim.number}


def test_no_phone_is_left_waiting_for_a_name_that_was_removed(hall):
    ada = guest(hall, "Ada")
    phone = guest(hall, "Ada", here=[ada.number])
    host = Page(HostPanel(hall, SHORT, "http://laptop", "t0ken", lambda: [phone.number]))
    host.click("Names").click("Remove the 1 not here now")
    assert hall.register.people == {}
