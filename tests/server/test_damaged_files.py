"""A server either carries on without a damaged file, or says what to do about it."""

import json
import sqlite3
from pathlib import Path

import pytest

import ohhell_lab as oh
from ohhell_lab.club import record
from ohhell_lab.server.running import NOTE, _owners_note
from ohhell_lab.table.hall import Hall
from tests.people import ADA, BO, dealt, finish, guest, step
from tools import players
from tools.browser import running

DAMAGE = {
    "cut short": lambda content: content[:-40],
    "zeros": lambda content: bytes(len(content)),
    "another kind": lambda _: b"[]",
    "no people": lambda content: changed(content, people=7),
    "no secret": lambda content: changed(content, secret=""),
    "endless": lambda content: changed(content, merged=[[1e999, 1]]),
}


def changed(content, **keys):
    return json.dumps(json.loads(content) | keys).encode()


@pytest.fixture
def reopen(tmp_path):
    return lambda: Hall(tmp_path / "tables", tmp_path / "nights")


def test_an_evening_starts_though_its_register_is_damaged(tmp_path):
    step(dealt(hall := players.hall_in(tmp_path)))
    (hall.folder / "guests.json").write_text("{")
    with running(tmp_path, "table", "--port=0", ready=players.TABLE_READY) as server:
        assert "guests.json was damaged and is kept as guests-damaged-1.json" in server.terminal
        bo = players.guest(server.said["link"], server.said["code"], "Bo")
        assert "oh-felt" in bo.frame["html"]
        bo.socket.close()


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_register_is_kept_whole_and_nobody_is_given_another_s_past(reopen, how):
    old = reopen()
    finish(shared := dealt(old))
    old.close_table(shared)
    path = old.folder / "guests.json"
    for number in (1, 2):
        path.write_bytes(damaged := DAMAGE[how](path.read_bytes()))
        hall = reopen()
        assert (old.folder / f"guests-damaged-{number}.json").read_bytes() == damaged
        assert hall.register.code != old.register.code
        assert [hall.games_of(guest(hall, name).number) for name in ("Zed", "Ada")] == [{}, {}]
    assert hall.guests.fresh_start
    assert not reopen().guests.fresh_start


def test_newcomers_do_not_take_the_seats_at_a_table_that_is_mended_later(reopen):
    dealt(hall := reopen())
    sound = (table := hall.folder / "table 1.json").read_bytes()
    for path in (table, hall.folder / "guests.json"):
        path.write_text("{")
    hall = reopen()
    assert "remove its file" in hall.unreadable[1]
    guest(hall, "Zed")
    table.write_bytes(sound)
    assert reopen().tables.by_number[1].names == ["Ada", "", "Bo", ""]


def test_a_newer_or_private_register_is_not_damage(reopen, monkeypatch):
    path = reopen().folder / "guests.json"
    path.write_bytes(newer := changed(path.read_bytes(), version=99))
    with pytest.raises(oh.FileError, match=r"guests\.json was saved by a newer .*: upgrade"):
        reopen()

    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refuse)
        with pytest.raises(oh.FileError, match=r"guests\.json cannot be opened .* you may"):
            reopen()
    assert ([*path.parent.glob("*.json")], path.read_bytes()) == ([path], newer)


def test_damage_during_the_evening_loses_nothing(reopen):
    shared = dealt(hall := reopen())
    mode = (hall.folder / "guests.json").stat().st_mode
    for name in ("guests", "table 1"):
        (hall.folder / f"{name}.json").write_text("{")
    step(shared)
    guest(hall, "Zed")
    again = reopen()
    assert again.tables.by_number[1].playing.game == shared.playing.game
    assert again.register.record() == hall.register.record()
    assert again.tables.by_number[1].sitters == (ADA, 0, BO, 0)
    assert [path.read_text() for path in hall.folder.glob("*-damaged-1.json")] == ["{", "{"]
    assert (hall.folder / "guests.json").stat().st_mode == mode


def test_a_table_can_be_closed_though_its_night_is_damaged(reopen):
    finish(shared := dealt(hall := reopen()))
    shared.playing.decorate_pad(record.extras(shared.playing.pad.night))
    (night,) = hall.nights.games()
    night.write_text("{")
    hall.close_table(shared)
    assert (list(hall.tables), night.read_text()) == ([], "{")


@pytest.mark.parametrize("note", ["{", "7", "{}", '{"port": 1, "keys": 2}'])
def test_a_second_start_that_cannot_read_the_first_s_note_says_what_to_do(tmp_path, note):
    (tmp_path / NOTE).write_text(note)
    with pytest.raises(oh.OhHellError, match="use the link that it prints"):
        _owners_note(tmp_path, {})


def test_a_damaged_class_and_a_private_one_are_told_apart(tmp_path, monkeypatch):
    (path := tmp_path / "class.sqlite").write_text("no database at all")
    with pytest.raises(oh.FileError, match="put back a copy of it, or keep it and start a class"):
        oh.Classroom(path)

    def refuse(*_, **__):
        raise sqlite3.OperationalError("unable to open database file")

    monkeypatch.setattr("sqlite3.connect", refuse)
    monkeypatch.setattr("os.access", lambda *_: False)
    with pytest.raises(oh.FileError, match="you may not read it"):
        oh.Classroom(path)
