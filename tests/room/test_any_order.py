"""A club and a class, to which things happen in any order.

Each test notes for itself who made every move, and holds the files to that after every step.
"""

import csv
import re
import shutil
import tempfile
from collections import Counter, defaultdict
from contextlib import contextmanager, nullcontext, suppress
from html import unescape
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import ohhell_lab as oh
from ohhell_lab.classroom.class_tables import ClassTables
from ohhell_lab.classroom.pupil import Pupil
from ohhell_lab.classroom.spreadsheet import as_spreadsheet
from ohhell_lab.panels.classroom.teacher import TeacherPanel
from ohhell_lab.room.places import move_to_phone
from ohhell_lab.table.hall import Hall
from ohhell_lab.table.shared import Choices
from tests.people import full_disk, step

NAMES = st.sampled_from(["Sam", "sam", "Sam 2", "O'Neil", "O’Neil", "Ada", "Ada\u200b", "Bo"])
ANY = st.integers(0, 23)
OPEN = oh.CLASSIC.replace(players=3, shape=[1, 2])
RULES = st.sampled_from(
    [OPEN, OPEN.replace(bidding="sealed", scoring="broad-street", showdown=True)]
)
BOT = 0


def pick(things, number):
    things = list(things)
    if not things:
        raise oh.OhHellError("There is none.")
    return things[number % len(things)]


def seats_of(tables):
    return [(t.number, t.sitters, t.names, t.standing_in, t.table and t.table.name) for t in tables]


class AnyRoom(RuleBasedStateMachine):
    """What a club and a class have in common. Each has a `keeper`, and its `tables`."""

    happened = None  # a Counter of what was really done, so that a test cannot pass by refusals

    def __init__(self):
        super().__init__()
        self.scratch = Path(tempfile.mkdtemp(dir="."))
        self.folder, self.full = self.scratch / "room", False
        self.dealt = set()  # the games' names
        self.makers = defaultdict(dict)  # by game, round and seat: who made each of its moves

    def teardown(self):
        shutil.rmtree(self.scratch)

    @contextmanager
    def doing(self, what):
        """Anything may be refused in words, and nothing may fail in any other way."""
        with full_disk() if self.full else nullcontext(), suppress(oh.OhHellError):
            yield
            self.happened[what] += 1
        self.follow()
        self.dealt |= {shared.table.name for shared in self.tables if shared.table}

    def follow(self):
        """What the server does between two taps."""

    def a_copy(self):
        shutil.rmtree(copy := self.scratch / "copy", ignore_errors=True)
        return shutil.copytree(self.folder, copy)

    def a_seat(self, number):
        return pick(
            [(t, seat) for t in self.tables for seat, who in enumerate(t.sitters) if who], number
        )

    def own_points(self, name, game):
        """By nickname and seat: the points of each round in which they made all its moves."""
        register, points = self.keeper.register, defaultdict(list)
        for number, played in enumerate(game.rounds):
            for seat in range(game.rules.players) if played.over else ():
                makers = {register.name_of(who) for who in self.makers[name, number, seat].values()}
                if len(makers) == 1 and (nickname := makers.pop()):
                    points[nickname, seat].append(played.points[seat])
        return points

    @rule(name=NAMES)
    def join(self, name):
        with self.doing("join"):
            token = self.keeper.join(self.keeper.register.code, name)
            self.arrive(self.keeper.register.with_token(token).number)

    def arrive(self, person):
        self.present = self.present | {person}

    @rule(who=ANY)
    def drop_or_return(self, who):
        with self.doing("drop"):
            self.present = self.present ^ {pick(self.keeper.register.people, who)}

    @rule(who=ANY, where=ANY)
    def seat(self, who, where):
        with self.doing("seat"):
            empty = [
                (t, n) for t in self.tables for n, sitter in enumerate(t.sitters) if not sitter
            ]
            shared, seat = pick(empty, where)
            shared.room.sit(pick(shared.room.unseated, who), shared, seat)

    @rule(where=ANY)
    def stand_in_or_give_back(self, where):
        with self.doing("stand in"):
            shared, seat = self.a_seat(where)
            shared.stand_in(seat, seat not in shared.standing_in)

    @rule(where=ANY)
    def free(self, where):
        with self.doing("free"):
            shared, seat = self.a_seat(where)
            shared.leave(shared.sitters[seat])

    @rule(who=ANY, name=NAMES)
    def rename(self, who, name):
        with self.doing("rename"), self.keeper.changing_register() as register:
            register.rename(pick(register.names, who), name)

    @rule(where=ANY, moves=st.sampled_from([1, 2, 4, 7, 30]), choice=st.sampled_from([0, -1]))
    def play(self, where, moves, choice):
        with self.doing("play"):
            shared = pick([t for t in self.in_play() if t.under_way], where)
            for _ in range(moves):
                if not shared.under_way:
                    self.happened["finish on a full disk" if self.full else "finish"] += 1
                    break
                table, board = shared.playing, shared.playing.game.round
                seat = board.turn if table.bot_to_move else shared.to_move[0]
                maker = BOT if table.bot_to_move else shared.sitters[seat]
                made = self.makers[table.name, len(table.game.rounds) - 1, seat]
                made[board.movers.count(seat)] = maker
                step(shared, choice)

    @rule(where=ANY, full=st.booleans())
    def play_to_the_end(self, where, full):
        self.full = full
        self.play(where, 30, 0)

    @rule(where=ANY, moves=st.integers(1, 7), comes_back=st.booleans())
    def step_out_in_mid_game(self, where, moves, comes_back):
        """The rules above seldom fall in this order, which is where credit goes astray."""
        self.stand_in_or_give_back(where)
        for table in range(2):
            self.play(table, moves, 0)
        if comes_back:
            self.stand_in_or_give_back(where)
        else:
            self.free(where)
            self.seat(where, where)
        self.play(where, 30, 0)

    def in_play(self):
        return self.tables

    @rule()
    def fill_or_empty_the_disk(self):
        self.full = not self.full
        with self.doing("fill the disk"):
            pass

    @rule()
    def restart(self):
        with full_disk() if self.full else nullcontext():
            self.start()
        self.happened["restart"] += 1
        self.follow()


class AnyClub(AnyRoom):
    @initialize(rules=RULES)
    def open_the_club(self, rules):
        self.present = frozenset()
        self.start()
        for name in ("Sam", "Ada", "Bo"):
            self.join(name)
        self.open_a_table(rules)
        for _ in range(2):
            self.seat(0, 0)
        self.join("Sam")  # from a second phone
        self.deal(0)

    def start(self):
        self.keeper = Hall(self.folder / "tables", self.folder / "nights")
        self.tables = self.keeper.tables

    def follow(self):
        with full_disk() if self.full else nullcontext():
            self.tables.watch(self.present, None)

    @precondition(lambda self: len(self.tables.by_number) < 2)
    @rule(rules=RULES)
    def open_a_table(self, rules):
        with self.doing("open"):
            self.keeper.open_table(rules, Choices())

    @rule(where=ANY)
    def deal(self, where):
        with self.doing("deal"):
            pick(self.tables, where).deal(seed=1)  # so two games may well be alike

    @rule(where=ANY)
    def end_early(self, where):
        with self.doing("end early"):
            self.keeper.close_table(pick(self.tables, where))

    @rule(who=ANY)
    def merge(self, who):
        with self.doing("merge"), self.keeper.changing_register() as register:
            move_to_phone(register, pick(register.claims, who))

    @invariant()
    def a_restart_changes_nothing_and_every_game_is_somewhere(self):
        copy = self.a_copy()
        again = Hall(copy / "tables", copy / "nights")
        assert again.unreadable == {}
        assert again.register.record() == self.keeper.register.record()
        assert seats_of(again.tables) == seats_of(self.tables)
        for live, stored in zip(self.tables, again.tables, strict=True):
            assert self.full or not live.unsaved
            if live.table and not live.unsaved:
                assert stored.playing.game.totals == live.playing.game.totals
                assert stored.playing.seats_played() == live.playing.seats_played()
        kept = {path.stem for path in copy.glob("tables/*/*.json") if oh.load(path)}
        assert kept | {t.table.name for t in again.tables if t.table} == self.dealt

    @invariant()
    def the_season_has_each_finished_game_under_those_who_played_it(self):
        finished = {p.stem: oh.load(p) for p in self.folder.glob("tables/finished/*.json")}
        pads = [oh.ScorePad.open(path) for path in self.folder.glob("nights/*.json")]
        assert sorted(pad.night.source for pad in pads) == sorted(finished)
        for pad in pads:
            game = finished[pad.night.source]
            assert sum(pad.totals.values()) == sum(game.totals)
            # By points alone, since a night keeps the names that people had then.
            expected = Counter()
            for (nickname, _), points in self.own_points(pad.night.source, game).items():
                expected[nickname] += sum(points)
            people = [total for name, total in pad.totals.items() if not name.startswith("Bot ")]
            assert sorted(people) == sorted(expected.values())


class AnyClass(AnyRoom):
    @initialize(rules=RULES)
    def open_the_class(self, rules):
        self.present = frozenset()
        self.keeper = oh.Classroom(self.folder / "class.sqlite")
        self.keeper.keys()
        self.start()
        for name in ("Sam", "Ada", "Sam", "Bo"):
            self.join(name)
        self.start_tables(rules)

    def start(self):
        self.keeper = oh.Classroom(self.keeper.path)
        self.keeper.keys()
        self.seated = self.tables_in(self.keeper)

    @staticmethod
    def tables_in(room):
        at_tables = (each for each in room.activities() if each.setup.kind == "tables")
        return {each.number: ClassTables(room.path, each) for each in at_tables}

    @property
    def tables(self):
        return [shared for seated in self.seated.values() for shared in seated.tables]

    def in_play(self):
        activity = self.keeper.on_screens()
        playing = activity.takes_answers and self.seated.get(activity.number)
        return playing.tables if playing else ()

    def follow(self):
        with full_disk() if self.full else nullcontext():
            for seated in self.seated.values():
                seated.tables.follow(self.keeper.register)
                seated.tables.watch(self.present, None)

    @precondition(lambda self: len(self.seated) < 2)
    @rule(rules=RULES)
    def start_tables(self, rules):
        with self.doing("deal"):
            activity = self.keeper.start(oh.Tables.dealt([1, 2], rules, together=2, seed=1))
            seated = self.seated[activity.number] = ClassTables(self.keeper.path, activity)
            seated.open_tables_for(self.present & self.keeper.pupils().keys())

    @precondition(lambda self: len(self.tables) < 6)
    @rule(name=NAMES)
    def give_latecomers_a_table(self, name):
        self.join(name)  # or there would seldom be anybody to seat
        with self.doing("open"):
            seated = self.seated[max(self.seated)]
            seated.open_tables_for(seated.tables.unseated)

    @precondition(lambda self: len(self.keeper.activities()) < 3)
    @rule(bids=st.lists(st.tuples(ANY, st.integers(0, 1)), max_size=4))
    def interrupt_with_a_poll(self, bids):
        with self.doing("poll"):
            before, poll = self.keeper.on_screens(), self.keeper.start(oh.Poll.of("AS", "3S", []))
            for who, bid in bids:
                with suppress(oh.OhHellError):
                    Pupil(self.keeper.path, pick(self.keeper.pupils(), who)).bid(poll.number, bid)
            self.keeper.put_on_screens(before)

    @rule()
    def end_early_or_go_on(self):
        with self.doing("end early"):
            activity = self.keeper.on_screens()
            self.keeper.reveal(activity, int(not activity.revealed))

    @rule(newcomer=ANY, place=ANY)
    def merge(self, newcomer, place):
        with self.doing("merge"):
            pupils = self.keeper.pupils()
            self.keeper.give_back({pick(pupils, newcomer): pick(pupils, place)})

    @invariant()
    def a_restart_changes_no_seat_and_every_game_is_in_the_file(self):
        again = oh.Classroom(self.a_copy() / "class.sqlite")
        tables = [shared for seated in self.tables_in(again).values() for shared in seated.tables]
        assert seats_of(tables) == seats_of(self.tables)
        assert {shared.playing.name for shared in tables} == self.dealt
        for live, stored in zip(self.tables, tables, strict=True):
            assert self.full or not live.unsaved
            assert live.unsaved or stored.playing.game.totals == live.playing.game.totals
        assert as_spreadsheet(again) == as_spreadsheet(self.keeper)
        for seated in self.seated.values():
            sitters = [who for shared in seated.tables for who in shared.sitters if who]
            assert len(sitters) == len(set(sitters))

    @invariant()
    def the_csv_agrees_with_the_board_and_both_with_what_was_done(self):
        room = oh.Classroom(self.a_copy() / "class.sqlite")
        rows = list(csv.DictReader(as_spreadsheet(room).lstrip("\ufeff").splitlines()))
        for activity in room.activities():
            theirs = [row for row in rows if row["Activity"] == str(activity.number)]
            if activity.number not in self.seated:
                counted = [(row["Pupil"], row["Bid"]) for row in theirs if not row["Note"]]
                assert counted == [
                    (a.nickname, str(a.entry["bid"])) for a in room.answers(activity)
                ]
                assert len(dict(counted)) == len(counted)
                continue
            room.put_on_screens(activity)
            room.reveal(activity, 1)
            ranked = {(row["Place"], row["Pupil"], row["Total"]) for row in theirs if row["Place"]}
            assert self.on_the_board(room) == ranked
            assert len({nickname for _, nickname, _ in ranked}) == len(ranked)
            expected = Counter(
                (nickname, str(table), str(seat + 1), str(each))
                for table, game in room.games(activity)
                for (nickname, seat), points in self.own_points(game.name, game.game).items()
                for each in points
            )
            columns = "Pupil", "Table", "Seat", "Points"
            assert expected == Counter(
                tuple(map(row.get, columns)) for row in theirs if row["Points"]
            )
            assert {nickname for nickname, *_ in expected} == {name for _, name, _ in ranked}
            self.happened["rank"] += bool(ranked)

    @staticmethod
    def on_the_board(room):
        html = str(TeacherPanel(room).shown())
        lines = re.findall(r"<th[^>]*>(\d+)\w\w · (.*?)</th>.*?<td[^>]*>([^<]*)</td></tr>", html)
        return {(place, unescape(name), total.replace("−", "-")) for place, name, total in lines}


EVERYTHING = {"join", "drop", "seat", "stand in", "free", "rename", "merge", "end early", "deal"}
EVERYTHING |= {"open", "play", "finish", "finish on a full disk", "fill the disk", "restart"}


@pytest.mark.parametrize("runs", [20, pytest.param(100, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("machine", "more"), [(AnyClub, set()), (AnyClass, {"poll", "rank"})])
def test_nothing_is_lost_or_wrongly_credited(machine, more, runs, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    monkeypatch.setattr("random.sample", lambda pupils, _: list(pupils))  # the seating, by lot
    monkeypatch.setattr(machine, "happened", Counter())
    seeded = settings(
        max_examples=runs,
        stateful_step_count=40,
        database=None,
        phases=[Phase.generate],  # shrinking forty steps on disk takes too long
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    # Hypothesis also draws on constants in the loaded source, so any edit changes what a seed does.
    # A run that missed some kind of event is therefore followed by another.
    for number in range(5):
        run_state_machine_as_test(seed(number)(lambda: machine()), settings=seeded)
        if set(+machine.happened) == EVERYTHING | more:
            break
    assert set(+machine.happened) == EVERYTHING | more
