"""A class, as its teacher has it."""

import json
from collections.abc import Mapping
from pathlib import Path
from secrets import choice, compare_digest, token_hex
from typing import Any

from ..rules.errors import OhHellError, whole
from ..storage.files import as_path
from ..storage.games import name_key, player_name
from . import records
from .codes import LETTERS, LOOKALIKES, replay_code
from .database import transaction
from .duplicate import Duplicate, as_text, moves_of
from .experiment import Experiment, tally
from .poll import Poll
from .records import MAX_PUPILS, Activity, Answer, Setup


class Classroom:
    """Everything is read from the file when it is asked for, so any number may be open on it."""

    def __init__(self, path: str | Path) -> None:
        self.path = as_path(path).absolute()
        self.pupils()  # so that somebody else's file is refused now

    def keys(self) -> tuple[str, str]:
        """The class code, which pupils are told, and the teacher's secret, which they are not."""
        with transaction(self.path, writing=True) as database:
            if not (keys := database.execute("SELECT code, secret FROM class").fetchone()):
                # No vowels, so that a code spells no word.
                letters = [letter for letter in LETTERS[2:] if letter not in "AEY"]
                keys = "".join(choice(letters) for _ in range(6)), token_hex(16)
                database.execute("INSERT INTO class VALUES (?, ?)", keys)
            return keys[0], keys[1]

    def admits_teacher(self, secret: str) -> bool:
        return compare_digest(secret.encode(errors="replace"), self.keys()[1].encode())

    def join(self, code: str, nickname: str) -> str:
        """Returns the token by which the pupil is known from now on."""
        if code.upper().translate(LOOKALIKES) != self.keys()[0]:
            raise OhHellError("That is not this class’s code. Look at the board, and try again.")
        token = token_hex(16)
        with transaction(self.path, writing=True) as database:
            records.add_pupil(database, nickname, token)
        return token

    def pupils(self) -> dict[int, str]:
        with transaction(self.path) as database:
            return records.pupils(database)

    def remove(self, pupil: int) -> None:
        """With all their answers."""
        self._change("DELETE FROM pupils WHERE id = ?", pupil)

    def activities(self) -> list[Activity]:
        with transaction(self.path) as database:
            return records.activities(database)

    def answers(self, activity: Activity) -> list[Answer]:
        with transaction(self.path) as database:
            return records.answers(database, activity)

    def tries(self) -> list[tuple[str, str, int, int]]:
        """Each topic of practice, nickname, number of first tries, and number right."""
        with transaction(self.path) as database:
            return database.execute(
                """SELECT topic, nickname, count(*), sum(correct) FROM tries
                JOIN pupils ON pupils.id = pupil GROUP BY topic, pupil"""
            ).fetchall()

    def start(self, setup: Setup) -> Activity:
        """It takes the place of whatever the pupils had open."""
        with transaction(self.path, writing=True) as database:
            database.execute("UPDATE activities SET open = 0")
            database.execute(
                "INSERT INTO activities (kind, setup) VALUES (?, ?)",
                [setup.kind, json.dumps(setup.record(), ensure_ascii=False)],
            )
            return records.activities(database)[-1]

    def reveal(self, activity: Activity, steps: int) -> None:
        steps = whole(steps, "The steps revealed", 0, activity.setup.steps)
        self._change("UPDATE activities SET revealed = ? WHERE id = ?", steps, activity.number)

    def put_on_screens(self, activity: Activity | None) -> None:
        """With None, the pupils are free to practise."""
        self._change("UPDATE activities SET open = id IS ?", activity and activity.number)

    def show_of_hands(self, activity: Activity, hands: Mapping[int, int]) -> None:
        """For a poll: how many hands went up for each bid. This replaces any earlier count."""
        if not isinstance(activity.setup, Poll):
            raise OhHellError("Hands are counted for each bid only in a poll.")
        counted = [
            {"bid": activity.setup.checked(bid), "hands": whole(n, "A count", 0, MAX_PUPILS)}
            for bid, n in hands.items()
            if n
        ]
        with transaction(self.path, writing=True) as database:
            earlier = "DELETE FROM answers WHERE activity = ? AND pupil IS NULL"
            database.execute(earlier, [activity.number])
            for entry in counted:
                records.add_answer(database, activity.number, None, entry)

    def add_tally(self, activity: Activity, wins: int, deals: int) -> None:
        """For an experiment: deals that pupils called out."""
        if not isinstance(activity.setup, Experiment):
            raise OhHellError("Wins are tallied only in an experiment.")
        with transaction(self.path, writing=True) as database:
            records.add_answer(database, activity.number, None, tally(wins, deals))

    def take_back_tally(self, activity: Activity) -> None:
        latest = "SELECT max(id) FROM answers WHERE activity = ? AND pupil IS NULL"
        self._change(f"DELETE FROM answers WHERE id = ({latest})", activity.number)

    def hand_in(self, activity: Activity, nickname: str, code: str) -> None:
        """For a duplicate: replay a result code, and enter the game under that nickname."""
        if not isinstance(activity.setup, Duplicate):
            raise OhHellError("Result codes come only from a duplicate.")
        nickname = player_name(nickname)
        entry = {"moves": as_text(moves_of(replay_code(activity.setup, nickname, code)))}
        with transaction(self.path, writing=True) as database:
            given = records.answers(database, activity)
            answered = {name_key(answer.nickname or ""): answer.entry for answer in given}
            known = {name_key(name): n for n, name in records.pupils(database).items()}
            if answered.get(name_key(nickname)) == entry:
                return
            if name_key(nickname) in answered:
                raise OhHellError(
                    f"{nickname} has played this duplicate already. Another {nickname} must play "
                    "under another nickname."
                )
            pupil = known.get(name_key(nickname)) or records.add_pupil(database, nickname, None)
            records.add_answer(database, activity.number, pupil, entry)

    def _change(self, statement: str, *values: Any) -> None:
        with transaction(self.path, writing=True) as database:
            database.execute(statement, values)
