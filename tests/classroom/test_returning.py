import csv

import pytest

import ohhell_lab as oh
from ohhell_lab.classroom.duplicate import Duplicate
from ohhell_lab.classroom.experiment import Experiment
from ohhell_lab.classroom.poll import Poll
from ohhell_lab.classroom.spreadsheet import as_spreadsheet
from ohhell_lab.room.places import namesakes
from ohhell_lab.room.register import Register


def play(pupil, activity, turns):
    game = activity.setup.replay()
    for _ in range(turns):
        pupil.move(activity.number, game, move := game.view().legal_moves()[0])
        game, _ = activity.setup.turn(game, move)
    return game


@pytest.mark.parametrize(
    ("names", "offered"),
    [
        (["Sam", "Al", "sam 2"], ["Sam"]),
        (["Sam", "Sam 2", "Sam 3"], ["Sam", "Sam 2"]),
        (["Sam", "Sam 2", "Sam 2 2"], ["Sam 2"]),
        (["O’Neil", "O'Neil 2"], ["O’Neil"]),
        (["W" * 60, "W" * 56 + " 2"], ["W" * 60]),
        (["Table 1", "Table 2"], []),
        (["Sam 2", "Sam"], []),
    ],
)
def test_whom_a_newcomer_may_be(names, offered):
    register = Register()
    for name in names:
        register.add(name)
    assert list(namesakes(register, len(names)).values()) == offered


def test_asking_gives_nothing_until_the_teacher_agrees(room, join):
    sam, al, second = join("Sam"), join("Al"), join("Sam")
    with pytest.raises(oh.OhHellError, match="Ask your teacher"):
        second.claim(al.number)
    second.claim(sam.number)
    assert (room.register.claims, second.standing().numbers) == ({3: 1}, (3,))
    second.claim(None)
    with pytest.raises(oh.OhHellError, match="Ask your teacher"):
        second.claim(sam.number)
    assert (room.register.claims, len(room.pupils())) == ({}, 3)


def test_a_place_given_back_has_the_work_of_both_and_opens_to_both(room, join):
    sam, second = join("Sam"), join("Sam")
    poll = room.start(Poll.of("AS 2H", "3S", []))
    for pupil, bid in ((sam, 1), (second, 2)):
        pupil.bid(poll.number, bid)
        pupil.tried("drill hook", True)
    experiment = room.start(Experiment.of(each=1))
    for pupil in (sam, second):
        pupil.deal(experiment.number, really_won=True)
    duplicate = room.start(Duplicate.numbered(1))
    play(sam, duplicate, 2)
    further = play(second, duplicate, 5)
    sam.remember("Table", b"a game")
    room.give_back({second.number: sam.number})
    second.reread()
    assert (room.pupils(), second.number, second.practice) == ({1: "Sam"}, 1, b"a game")
    assert sam.now() == second.now()
    assert [answer.entry for answer in room.answers(poll)] == [{"bid": 1}]
    assert [answer.nickname for answer in room.answers(experiment)] == ["Sam", "Sam"]
    assert duplicate.setup.games(room.answers(duplicate)) == {"Sam": further}
    assert room.tries() == [("drill hook", "Sam", 2, 2)]
    rows = csv.DictReader(as_spreadsheet(room).splitlines())
    aside = [(row["Kind"], row["Bid"]) for row in rows if "not counted" in row["Note"]]
    assert aside == [("poll", "2"), ("duplicate", "0")]


def test_many_places_are_given_back_together_or_not_at_all(room, join):
    for nickname in ("Sam", "Al", "Sam", "Al", "Sam"):
        last = join(nickname)
    with pytest.raises(oh.OhHellError, match="two different pupils"):
        room.give_back({5: 3, 4: 2, 3: 3})
    assert len(room.pupils()) == 5
    room.give_back({3: 1, 4: 2, 5: 3})
    assert (room.pupils(), last.standing().nickname) == ({1: "Sam", 2: "Al"}, "Sam")
