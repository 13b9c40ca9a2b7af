import csv
import io
import shutil
from pathlib import Path

import pytest

import ohhell_lab as oh
from ohhell_lab.classroom.class_tables import ClassTables
from ohhell_lab.classroom.pupil import Pupil
from ohhell_lab.classroom.scorecards import ranking
from ohhell_lab.classroom.spreadsheet import as_spreadsheet
from ohhell_lab.classroom.tables import Tables
from ohhell_lab.course.marks import Outcome, Try
from ohhell_lab.panels.classroom.practice import PAGES
from ohhell_lab.storage.progress import Progress
from tests.panels.page import Page
from tests.people import finish, finish_the_round

SAVED = Path(__file__).parent.parent / "saved"
NAMES = ["Ada", "Bo", "Cy", "Dee", "Ed"]


@pytest.fixture
def school(room, join):
    return room, {name: join(name) for name in NAMES}


def seat(room, pupils=range(1, 6), **more):
    seated = ClassTables(room.path, room.start(Tables.dealt([2, 3], seed=5, **more)))
    seated.open_tables_for(pupils)
    return seated.tables


def restarted(room):
    return ClassTables(room.path, room.on_screens()).tables


def ranked(room):
    activity = room.on_screens()
    return activity.setup.scorecards(room.answers(activity), room.games(activity))


def rows_of(room, nickname):
    rows = csv.DictReader(io.StringIO(as_spreadsheet(room).lstrip("\ufeff")))
    return [row for row in rows if row["Pupil"] == nickname]


@pytest.mark.parametrize("rules", [oh.CLASSIC, oh.BROAD_STREET.replace(players=3)])
def test_every_table_has_the_same_deals_and_like_is_ranked_with_like(school, rules):
    room, _ = school
    first, second = seat(room, rules=rules)
    assert [sum(map(bool, shared.sitters)) for shared in (first, second)] == [3, 2]
    finish(first)
    finish(second, -1)
    games = [first.playing.game, second.playing.game, room.on_screens().setup.par]
    assert len({tuple((r.dealt, r.upcard, r.dealer) for r in game.rounds) for game in games}) == 1
    assert games[0].totals != games[1].totals

    cards = ranked(room)
    assert set(ranking(cards, 0)) == {first.names[0], second.names[0]}
    assert cards[second.names[1]].total == games[1].totals[1]
    assert [(row["Table"], row["Seat"], row["Hand"]) for row in rows_of(room, second.names[1])] == [
        ("2", "2", str(played.dealt[1])) for played in games[1].rounds
    ]


def test_a_pupil_is_rated_on_their_own_moves_at_the_tables_and_alone(school):
    room, _ = school
    (shared,) = seat(room, [1, 2])
    finish(shared)
    pupil = Pupil(room.path, 2)
    page = Page(PAGES["Rating"](pupil, oh.CLASSIC)).settle()
    bots = [bot or "people" for bot in shared.playing.bots]
    review = oh.review(shared.playing.game, shared.playing.main_seat_of(2), play=bots)
    assert f"In all: {review.rating.cost['all']:.2f}" in page.text
    assert "over 2 rounds" in page.text
    assert "Which of these" not in page.text

    table = PAGES["Table"](pupil, oh.Rules(shape=[1]))
    while not Page(table).settle().panel.game.over:
        table.move(table.game.round.legal_moves()[0])
    assert "over 3 rounds" in page.click("Look for new games").settle().text


def test_a_seat_follows_its_pupil_and_a_removed_name_leaves_the_table(school, join):
    room, pupils = school
    newcomer, bo = join("Ada").number, pupils["Bo"].number
    (shared,) = tables = seat(room, [newcomer, bo])
    hers, his = shared.seat_of(newcomer), shared.seat_of(bo)
    room.give_back({newcomer: pupils["Ada"].number})
    room.remove(bo)
    tables.follow(room.register)
    for table in (shared, *restarted(room)):
        assert (table.names[hers], table.playing.names[hers]) == ("Ada", "Ada")
        assert table.playing.people == [hers]
        assert table.playing.names[his].startswith("Bot ")


def test_a_freed_pupil_and_a_latecomer_can_be_seated(school, join):
    room, _ = school
    first, second = tables = seat(room)
    flo = join("Flo").number
    tables.follow(room.register)
    tables.watch(room.pupils(), None)
    first.leave(freed := first.sitters[0])
    assert list(tables.unseated) == [freed, flo]
    tables.sit(freed, first, 0)
    tables.sit(flo, second, 3)
    first, second = restarted(room)
    assert (first.sitters[0], second.sitters[3]) == (freed, flo)


def test_tables_ended_early_keep_a_deal_whose_last_card_was_a_bot_s(school):
    room, _ = school
    (shared,) = seat(room, [1])
    finish_the_round(shared)
    deal = shared.playing.game.rounds[0]
    assert deal.movers[-1] != 0
    room.reveal(room.on_screens(), 1)
    assert ranked(room)["Ada"].deals == [(deal.bids[0], deal.won[0], deal.points[0])]
    assert [row["Points"] for row in rows_of(room, "Ada")] == [str(deal.points[0])]


def test_a_place_given_back_keeps_the_game_that_the_pupil_played(school, join):
    room, _ = school
    newcomer = join("Ada").number
    tables = seat(room, [1, newcomer], together=1)
    stood_in, played = tables.table_of(1), tables.table_of(newcomer)
    stood_in.stand_in(0)
    finish(stood_in)
    finish(played, -1)
    assert list(ranked(room)) == ["Ada 2"]  # and not Ada, on a bot's points
    assert {row["Points"] + row["Place"] for row in rows_of(room, "Ada")} == {""}
    room.give_back({newcomer: 1})
    assert (
        ranked(room)["Ada"].total
        == played.playing.game.totals[0]
        != stood_in.playing.game.totals[0]
    )
    assert restarted(room).table_of(1).number == played.number


def test_the_class_with_two_sams_at_one_table_opens_whole(tmp_path):
    room = oh.Classroom(shutil.copy(SAVED / "class-two-sams.sqlite", tmp_path))
    for _ in range(2):
        assert "6 pupils" in oh.teach(room.path).frame["html"]
        (shared,) = restarted(room)
        assert shared.names == ["Ann", "", "Sam", ""]
        assert {name: card.total for name, card in ranked(room).items()} == {"Ann": 0, "Sam": 11}
        assert len(rows_of(room, "Sam")) == 18
        room.keys()  # which upgrades the file


def test_too_many_tables_or_nobody_is_refused():
    with pytest.raises(oh.OhHellError, match="51 tables, and the limit is 50"):
        Tables.dealt(together=1).seating([str(n) for n in range(51)])
    with pytest.raises(oh.OhHellError, match="nobody to seat"):
        Tables.dealt().seating([])


def test_lessons_go_with_a_place_given_back_and_with_a_pupil_removed(school, join):
    room, pupils = school
    ada, newcomer = pupils["Ada"], join("Ada")
    for pupil, step in ((ada, "exercise 1c"), (newcomer, "exercise 1d")):
        Progress(pupil.folder).record(step)
        pupil.did(Try("exercise 1c", Outcome.WRONG, "K♥"))
        pupil.did(Try(step, Outcome.DONE))
    room.give_back({newcomer.number: ada.number})
    work = room.coursework()
    done = {step for step in work.tries if work.marks(step)["Ada"].mark.is_done}
    assert done == Progress(ada.folder).done() == {"exercise 1c", "exercise 1d"}
    assert [each.answer for each in work.marks("exercise 1c")["Ada"].answers] == ["K♥"]
    room.remove(ada.number)
    assert (room.coursework().tries, room.lesson_tries()) == ({}, 0)
    assert list(ada.folder.parent.iterdir()) == []


def test_one_lot_serves_all_of_an_activitys_tables_even_those_opened_after_a_restart(school):
    room, _ = school
    setups = {setup.dealer: setup for setup in (Tables.dealt([2], seed=n) for n in range(40))}
    assert set(setups) == {0, 1, 2, 3}
    for dealer, setup in setups.items():
        ClassTables(room.path, room.start(setup)).open_tables_for([1, 2])
        later = ClassTables(room.path, room.on_screens())
        later.open_tables_for([3])
        games = [later.setup.par, *(shared.playing.game for shared in later.tables)]
        assert [game.rounds[0].dealer for game in games] == [dealer] * 3


@pytest.mark.parametrize("version", [2, 3])
def test_a_stored_activity_keeps_the_dealer_with_which_it_was_played(tmp_path, version):
    room = oh.Classroom(shutil.copy(SAVED / f"class-{version}.sqlite", tmp_path))
    played = [(each, room.games(each)) for each in room.activities() if each.setup.kind == "tables"]
    assert played
    for activity, games in played:
        dealers = {table.game.rounds[0].dealer for _, table in games}
        assert dealers == {activity.setup.par.rounds[0].dealer}
