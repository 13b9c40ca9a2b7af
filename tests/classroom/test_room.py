import csv
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import ohhell_lab as oh
from ohhell_lab.classroom import results
from ohhell_lab.classroom.class_tables import ClassTables
from ohhell_lab.classroom.duplicate import Duplicate
from ohhell_lab.classroom.experiment import Experiment
from ohhell_lab.classroom.poll import Poll
from ohhell_lab.classroom.pupil import NotInClass, Pupil
from ohhell_lab.classroom.spreadsheet import as_spreadsheet
from ohhell_lab.course.marks import Outcome, Try
from tests.people import enrolled

SAVED = Path(__file__).parent.parent / "saved" / "class-1.sqlite"


def test_looking_makes_no_file(room):
    assert (room.activities(), room.pupils(), room.path.exists()) == ([], {}, False)


def test_a_wrong_code_token_or_number_is_refused(room):
    code, secret = room.keys()
    with pytest.raises(oh.OhHellError, match="not the code"):
        room.join("AAAAAA", "Sam")
    token = room.join(code, "Sam")
    guesses = "", "Sam", "1", code, secret, token
    assert [bool(room.register.with_token(guess)) for guess in guesses] == [False] * 5 + [True]
    with pytest.raises(NotInClass):
        Pupil(room.path, 2)


def test_two_with_one_nickname_are_kept_apart(room):
    pupils = [enrolled(room, name) for name in ("Sam", " sam", "Sam 2")]
    poll = room.start(Poll.of("AS 2H", "3S", []))
    for bid, pupil in enumerate(pupils):
        pupil.bid(poll.number, bid)
    said = {answer.nickname: answer.entry["bid"] for answer in room.answers(poll)}
    assert said == {"Sam": 0, "sam 2": 1, "Sam 2 2": 2}


def test_a_class_that_joins_at_once_stops_at_the_limit(room):
    code = room.keys()[0]
    with ThreadPoolExecutor(4) as pool:
        tries = [pool.submit(room.join, code, "Sam") for _ in range(201)]
    assert [str(t.exception()) for t in tries if t.exception()] == [
        "This class has reached the limit of 200 pupils: "
        "the teacher can remove the names that nobody uses."
    ]
    assert len(set(room.pupils().values())) == 200


def test_a_bid_is_legal_final_and_made_before_the_reveal(room):
    sam, al = enrolled(room, "Sam"), enrolled(room, "Al")
    poll = room.start(Poll.of("AS 2H", "3S", [0, 0, 1]))
    with pytest.raises(oh.IllegalMove, match="anything but 1"):
        sam.bid(poll.number, 1)
    sam.bid(poll.number, 2)
    with pytest.raises(oh.OhHellError, match="committed to 2"):
        sam.bid(poll.number, 0)
    room.reveal(poll, 1)
    with pytest.raises(oh.OhHellError, match="closed"):
        al.bid(poll.number, 0)
    room.show_of_hands(poll, {0: 9, 2: 1})
    room.show_of_hands(poll, {0: 3, 2: 4})
    assert results.histogram(room.answers(poll)) == {0: 3, 2: 5}


def test_deals_on_screen_real_and_called_out_add_up(room):
    sam, experiment = enrolled(room, "Sam"), room.start(Experiment.of("A♠", "5♠", each=3))
    for really_won in (None, False, True):
        sam.deal(experiment.number, really_won)
    with pytest.raises(oh.OhHellError, match="all 3 of your deals"):
        sam.deal(experiment.number)
    room.add_tally(experiment, 4, 10)
    room.add_tally(experiment, 9, 10)
    room.take_back(room.answers(experiment)[-1])
    assert results.pooled(room.answers(experiment)) == [(1, 1), (2, 1), (3, 2), (13, 6)]
    with pytest.raises(oh.OhHellError, match="from 0 to 10"):
        room.add_tally(experiment, 11, 10)


def test_a_duplicate_has_no_undo_and_seats_the_pupil_in_every_place(room):
    sam, activity = enrolled(room, "Sam"), room.start(Duplicate.numbered(7))
    start = activity.setup.replay()
    sam.move(activity.number, start, 0)
    with pytest.raises(oh.OhHellError, match="no undo"):
        sam.move(activity.number, start, 1)
    assert sorted(r.bidding_order.index(0) for r in activity.setup.par.rounds) == [0, 1, 2, 3]


def test_a_class_of_the_first_format_opens_whole(tmp_path):
    room = oh.Classroom(shutil.copy(SAVED, tmp_path))
    poll, experiment, duplicate = room.activities()
    assert list(room.pupils().values()) == ["Zoë", "=1+1"]
    assert results.histogram(room.answers(poll)) == {1: 1, 2: 3}
    assert results.pooled(room.answers(experiment))[-1] == (11, 5)
    assert duplicate.setup.games(room.answers(duplicate))["=1+1"].over
    rows = list(csv.reader(as_spreadsheet(room).splitlines()))
    first_columns = [row[:9] for row in rows]
    assert ["1", "poll", "Zoë", "", "1", "", "", "1", ""] in first_columns
    assert ["", "drill hook", "Zoë", "", "", "", "", "0", "1"] in first_columns
    assert [row[2] for row in rows if row[1] == "duplicate"] == ["'=1+1"] * 4


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ("PRAGMA user_version = 4", "newer"),
        ("PRAGMA application_id = 7", "other program"),
        ("DROP TABLE activities", "no such table"),
        ("UPDATE activities SET setup = '{}'", "damaged"),
        ("UPDATE answers SET entry = '{'", "damaged"),
        ("UPDATE answers SET entry = '{}'", "damaged"),
        ('UPDATE answers SET entry = \'{"moves": "9"}\' WHERE activity = 3', "damaged"),
        (None, "not a database"),
    ],
)
def test_a_damaged_or_newer_class_is_refused_and_left_alone(tmp_path, change, refusal):
    path = Path(shutil.copy(SAVED, tmp_path))
    if change:
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.execute(change)
    else:
        path.write_text("Sam, Al and Bo were here. " * 9)
    before = path.read_bytes()
    with pytest.raises(oh.FileError, match=f"class-1.sqlite.*{refusal}"):
        as_spreadsheet(oh.Classroom(path))
    assert path.read_bytes() == before


def test_a_class_of_version_1_is_upgraded_by_its_first_write_and_loses_nothing(tmp_path):
    room = oh.Classroom(shutil.copy(SAVED, tmp_path))
    before = as_spreadsheet(room)
    assert room.path.read_bytes() == SAVED.read_bytes()
    room.rules = oh.BROAD_STREET
    with closing(sqlite3.connect(room.path)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (3,)
    assert (as_spreadsheet(room), room.rules) == (before, oh.BROAD_STREET)


@pytest.mark.parametrize("written", [False, True])
@pytest.mark.parametrize("version", [2, 3])
def test_a_class_of_a_later_version_opens_whole(tmp_path, version, written):
    room = oh.Classroom(shutil.copy(SAVED.with_name(f"class-{version}.sqlite"), tmp_path))
    if written:
        room.keys()
    with closing(sqlite3.connect(shutil.copy(SAVED.with_name("class-2.sqlite"), "."))) as older:
        asked = "SELECT token, id FROM pupils UNION SELECT token, pupil FROM tokens"
        tokens, keys = dict(older.execute(asked)), older.execute("SELECT * FROM class").fetchone()
    assert {token: room.register.with_token(token).number for token in tokens} == tokens
    assert (room.register.code, room.register.secret) == keys
    poll, tables, reading = room.activities()
    assert room.rules == oh.CLASSIC.replace(players=3, scoring="harsh")
    assert (room.pupils(), room.register.claims) == ({1: "Zoë", 2: "Sam", 4: "Zoë 2"}, {4: 1})
    assert [answer.entry for answer in room.answers(poll)] == [{"bid": 1}]
    assert [answer.entry for (answer,) in room.second_tries(poll)] == [{"bid": 2}]
    seated = ClassTables(room.path, tables)
    cards = tables.setup.scorecards(room.answers(tables), room.games(tables))
    assert (cards["Zoë"].total, seated.tables.table_of(2).under_way) == (9, True)
    assert reading.setup.lesson.number == 1
    tries = [Try("exercise 1c", Outcome.WRONG, "A♥"), Try("exercise 1c", Outcome.DONE)]
    assert room.coursework().tries == {"exercise 1c": {"Zoë": tries}}
    assert (poll.began, tables.began) == (None, None)
    assert str(reading.began) == {2: "None", 3: "2027-01-01 09:30:00+01:00"}[version]


@pytest.mark.parametrize("number", [1, 1.0, "1"])
def test_a_pupil_is_removed_by_their_number_or_its_text(room, number):
    enrolled(room, "Sam")
    room.remove(number)
    assert room.pupils() == {}
