"""Guests, pupils and their games, as the tests of several layers need them."""

import errno
from contextlib import contextmanager

import pytest

import ohhell_lab as oh
from ohhell_lab.classroom import database
from ohhell_lab.classroom.pupil import Pupil
from ohhell_lab.table.shared import Choices

SHORT = oh.CLASSIC.replace(shape=[2, 1])
SEALED = SHORT.replace(bidding="sealed")
ADA, BO, CY = 1, 2, 3  # as `dealt` numbers them


def enrolled(room, nickname):
    token = room.join(room.keys()[0].lower(), nickname)
    return Pupil(room.path, room.register.with_token(token).number)


def guest(hall, name, **more):
    token = hall.join(hall.register.code, name, **more)
    return hall.register.with_token(token)


def dealt(hall, rules=SHORT, seats=(0, 2), names=("Ada", "Bo", "Cy"), **choices):
    shared = hall.open_table(rules, Choices(**choices))
    for name, seat in zip(names, seats, strict=False):
        hall.tables.sit(guest(hall, name).number, shared, seat)
    shared.deal(seed=1, dealer=rules.players - 1)
    return shared


def step(shared, choice=0):
    if shared.playing.bot_to_move:
        return shared.move_bot()
    seat = shared.to_move[0]
    move = shared.view(seat).legal_moves()[choice]
    return shared.move(shared.sitters[seat], shared.position(seat), move)


def finish_the_round(shared, choice=0):
    rounds = len(shared.playing.game.rounds)
    while shared.under_way and len(shared.playing.game.rounds) == rounds:
        step(shared, choice)


def finish(shared, choice=0):
    while shared.under_way:
        step(shared, choice)


@contextmanager
def full_disk():
    """Files fail as they are flushed, and a class's transactions as they are committed."""

    def no_space(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    class Full(database.sqlite3.Connection):
        def execute(self, statement, *values):
            on_disk = super().execute("PRAGMA database_list").fetchone()[2]
            if statement == "COMMIT" and on_disk and self.total_changes:
                no_space()
            return super().execute(statement, *values)

    connect = database.sqlite3.connect
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.fsync", no_space)
        patch.setattr("sqlite3.connect", lambda *a, **how: connect(*a, factory=Full, **how))
        yield
