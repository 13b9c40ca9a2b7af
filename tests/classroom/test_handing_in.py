import csv

import pytest

import ohhell_lab as oh
from ohhell_lab.classroom.codes import read_line, replay_code, result_code
from ohhell_lab.classroom.duplicate import Duplicate
from ohhell_lab.classroom.handing_in import RealResult
from ohhell_lab.classroom.poll import Poll
from ohhell_lab.classroom.spreadsheet import as_spreadsheet
from tests.classroom.test_codes import CODE, DUPLICATE, GAME

PAR = "1Q02-G78Q-YZ"  # Sam's


@pytest.fixture
def activity(room):
    return room.start(Duplicate.numbered(2026))


def table(*won):
    seats = zip(("Ada", "Bo", "Cy", "Dee"), won, strict=False)
    return {seat: RealResult(name, [1] * len(n), n) for seat, (name, n) in enumerate(seats)}


def test_a_second_sam_need_not_play_again(room, activity):
    lines = [("Sam", PAR), ("sam", CODE), ("Sam", CODE), ("Sam", PAR), ("Sam 3", PAR)]
    assert [room.hand_in(activity, *line) for line in lines] == [
        *(("Sam", True), ("sam 2", True)),
        *(("sam 2", False), ("Sam", False), ("Sam 3", True)),
    ]


@pytest.mark.parametrize("started", [[], [Duplicate.numbered(7)]])
def test_a_code_for_another_class_s_activity_is_refused(activity, started):
    other = oh.Classroom("other.sqlite")
    for setup in started:
        other.start(setup)
    with pytest.raises(oh.OhHellError, match="another class"):
        other.hand_in(activity, "Sam", PAR)
    assert other.pupils() == {}


@pytest.mark.parametrize(
    ("played_as", "typed"),
    [("O’Neil", "O'Neil"), ("O'Neil", "o’neil"), ("\u2018Jo–Jo’", "'Jo-Jo'"), ("“Al”", '"Al"')],
)
def test_a_code_holds_however_the_marks_in_its_name_are_typed(
    room, join, activity, played_as, typed
):
    join(played_as)
    room.hand_in(activity, typed, result_code(DUPLICATE, played_as, GAME))
    assert [answer.nickname for answer in room.answers(activity)] == [played_as]
    assert join(typed).standing().nickname == f"{typed} 2"


def test_the_check_of_a_first_version_code_is_over_the_name_as_it_was_typed():
    assert result_code(DUPLICATE, "O’Neil", DUPLICATE.par) == "1Q02-GS1P-05"
    assert replay_code(DUPLICATE, "O'Neil", "1Q02-GS1P-05") == DUPLICATE.par


@pytest.mark.parametrize("nickname", ["Sam", "Mary Ann", "Year 10 B", "Sam 1"])
@pytest.mark.parametrize("gap", [": ", " ", "\t", ", "])
def test_a_code_may_be_typed_with_spaces(nickname, gap):
    for space in (" ", "\xa0", " - "):
        code = result_code(DUPLICATE, nickname, GAME).replace("-", space)
        assert read_line(DUPLICATE, f"{nickname}{gap}{code}") == (nickname, code)
        assert replay_code(DUPLICATE, nickname, code) == GAME


def test_the_class_code_may_be_typed_with_any_spaces(room):
    room.join("\xa0".join(room.keys()[0]), "Sam")
    assert room.pupils() == {1: "Sam"}


@pytest.mark.parametrize(
    ("results", "refusal"),
    [
        ({}, "at least one seat"),
        (table([1], [1], [0], [0]), "Deal 1 has 3 tricks, but these add up to 2"),
        (table([1, 4], [1, 1]), "Deal 2 has 4 tricks, but these add up to 5"),
        (table([1, 1], [1]), "as many numbers"),
        (table([1], [4]), "West: The tricks won in deal 1"),
        (table([0] * 5), "South: .* up to 4"),
        ({0: RealResult("Ada", [1, 1], [1])}, "South: Give a bid and the tricks won"),
        ({2: RealResult(" ", [1], [1])}, "North: A name is blank"),
    ],
)
def test_an_impossible_table_is_refused_whole(room, activity, results, refusal):
    with pytest.raises(oh.OhHellError, match=refusal):
        room.enter_table(activity, results)
    assert room.pupils() == {}


def test_the_spreadsheet_has_hands_totals_and_places_by_seat(room, activity):
    room.hand_in(activity, "Sam", PAR)
    room.enter_table(activity, table([1, 1], [1, 0], [0, 1], [1, 2]))
    room.show_of_hands(room.start(Poll.of("AS 2H", "3S", [1, 0])), {1: 4})
    *deals, poll = csv.DictReader(as_spreadsheet(room).splitlines())
    assert {r["Pupil"]: (r["Seat"], int(r["Total"]), r["Place"], r["Note"]) for r in deals} == {
        "Sam": ("South", DUPLICATE.par.totals[0], "1", ""),
        "Ada": ("South", 22, "2", "real cards"),
        "Bo": ("West", 11, "1", "real cards"),
        "Cy": ("North", 11, "1", "real cards"),
        "Dee": ("East", 11, "1", "real cards"),
    }
    second = DUPLICATE.deals[1]
    assert [deals[-1][column] for column in ("Deal number", "Deal", "Hand", "Trump")] == [
        *("2026", "2", str(second.hands[3]), str(second.upcard))
    ]
    assert (poll["Hand"], poll["Trump"], poll["Earlier bids"]) == ("A♠ 2♥", "3♠", "1 0")
