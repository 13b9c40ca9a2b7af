"""A class, as its teacher has it."""

import json
import shutil
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

from ..course.lessons import LESSONS, Checklist
from ..room.places import MAX_PUPILS, add_pupil, merge
from ..room.register import Person, Register
from ..rules.errors import OhHellError
from ..rules.house import CLASSIC, Rules
from ..rules.reading.arguments import instance, plain, whole
from ..rules.reading.named_rules import as_rules
from ..rules.reading.names import player_name
from ..storage.files import as_path
from ..storage.rule_records import rules_record
from . import handing_in, reading, records
from .activity import Activity, Answer, Setup, TableGames
from .codes import replay_code
from .database import transaction
from .duplicate import Duplicate, as_text, moves_of
from .experiment import Experiment, tally
from .handing_in import Entered, RealResult
from .poll import Poll
from .schema import OF_PUPILS

LAST_ROW = 2**63 - 1  # that SQLite can number


class ClassNews(NamedTuple):
    """What pupils' pages depend on. It does not change with every answer that is given."""

    activity: Activity | None  # the one on the screens
    rules: Rules | None
    people: dict[int, Person]
    answers_taken_back: int
    results: object  # once the activity is closed: what its ranking is made from


class Classroom:
    """A class and its file. Each call reads the file afresh, so any number may be open on it."""

    def __init__(self, path: str | Path) -> None:
        self.path = as_path(path).absolute()
        self.first_offer = CLASSIC  # the rules until the teacher chooses some
        self.own_lessons: Callable[[], Mapping[str, Checklist]] = dict  # by file; a server has them
        self.pupils()  # so that somebody else's file is refused now

    @property
    def rules(self) -> Rules:
        """The class's house rules. Setting them changes no activity that has begun."""
        with transaction(self.path) as database:
            return records.house_rules(database) or self.first_offer

    @rules.setter
    def rules(self, rules: Rules | str) -> None:
        record = json.dumps(rules_record(as_rules(rules)), ensure_ascii=False)
        with transaction(self.path, writing=True) as database:
            database.execute("DELETE FROM house")
            database.execute("INSERT INTO house VALUES (?)", [record])

    @property
    def register(self) -> Register:
        with transaction(self.path) as database:
            return records.register(database)

    @contextmanager
    def changing_register(self) -> Iterator[Register]:
        with transaction(self.path, True) as database, records.changing_register(database) as ours:
            yield ours

    def keys(self) -> tuple[str, str]:
        """The class code, which pupils are told, and the teacher's secret, which they are not."""
        with self.changing_register() as register:
            return register.code, register.secret

    def join(self, code: str, nickname: str, form: str = "") -> str:
        """Returns the token by which the pupil is known from now on."""
        with self.changing_register() as register:
            token = register.token_for(str(code), nickname, str(plain(form) or ""))
            if not register.with_token(token):
                add_pupil(register, nickname, token)
        return token

    def pupils(self) -> dict[int, str]:
        return self.register.names

    def unused(self) -> set[int]:
        """The pupils who have joined and done nothing more."""
        with transaction(self.path) as database:
            # A row of practice with no game only says which page they were on.
            rows = (f"{t} WHERE game IS NOT NULL" if t == "practice" else t for t in OF_PUPILS)
            asked = " UNION ".join(f"SELECT pupil FROM {each}" for each in rows)
            busy = [pupil for (pupil,) in database.execute(asked)]
            return records.register(database).all_but(busy, self.path.parent)

    def remove(self, pupil: int) -> None:
        """With all their answers."""
        pupil = _pupil(pupil)
        with transaction(self.path, True) as database, records.changing_register(database) as ours:
            theirs = ours.numbers_of(pupil) if ours.people.pop(pupil, None) else ()
            for table in OF_PUPILS:
                database.execute(f"DELETE FROM {table} WHERE {records.among(theirs)}")
        shutil.rmtree(ours.folder_of(pupil, self.path.parent), ignore_errors=True)

    def give_back(self, places: Mapping[int, int]) -> None:
        """Each newcomer becomes that earlier pupil, and brings all that they have done."""
        wanted = {_pupil(new): _pupil(old) for new, old in places.items()}
        with transaction(self.path, writing=True) as database:
            # The latest first, since Sam 3 may be Sam 2, who is Sam.
            spare = [self._merge(database, new, wanted[new]) for new in sorted(wanted)[::-1]]
        for folder in spare:
            shutil.rmtree(folder, ignore_errors=True)

    def _merge(self, database: Connection, newcomer: int, place: int) -> Path:
        """Returns the newcomer's folder, which is no longer needed."""
        with records.changing_register(database) as register:
            merge(register, newcomer, place)
            for activity in records.activities(database):
                tries = [records.answers(database, activity, pupil) for pupil in (place, newcomer)]
                uncounted = activity.setup.second_try(*sorted(tries)) if all(tries) else ()
                marks = [(uncounted[0].number, answer.number) for answer in uncounted]
                database.executemany("UPDATE answers SET set_aside = ? WHERE id = ?", marks)
        database.execute(
            "INSERT OR REPLACE INTO practice SELECT ?, page, game FROM practice "
            "WHERE pupil = ? AND game IS NOT NULL",
            [place, newcomer],
        )
        database.execute(
            """DELETE FROM tries WHERE pupil IN (?1, ?2) AND rowid > (SELECT min(rowid)
            FROM tries AS same WHERE same.question = tries.question AND same.pupil IN (?1, ?2))""",
            [place, newcomer],
        )
        database.execute("UPDATE tries SET pupil = ? WHERE pupil = ?", [place, newcomer])
        spare, kept = (register.folder_of(n, self.path.parent) for n in (newcomer, place))
        reading.merge_folders(spare, kept)
        return spare

    def activities(self) -> list[Activity]:
        with transaction(self.path) as database:
            return records.activities(database)

    def on_screens(self) -> Activity | None:
        with transaction(self.path) as database:
            return records.on_screens(database)

    def answers(self, activity: Activity) -> list[Answer]:
        with transaction(self.path) as database:
            return records.answers(database, _activity(activity))

    def games(self, activity: Activity) -> TableGames:
        """Those at its tables, if it has any."""
        with transaction(self.path) as database:
            return records.games(database, self.path, _activity(activity).number)

    def news(self) -> ClassNews:
        with transaction(self.path) as database:
            activity = records.on_screens(database)
            answers_kept, answers_given = database.execute(
                """SELECT count(*), (SELECT total(seq) FROM sqlite_sequence WHERE name = 'answers')
                FROM answers"""
            ).fetchone()
            results = None
            if activity and not activity.takes_answers:
                results = answers_given, records.tables(database, activity.number)
            return ClassNews(
                activity=activity,
                rules=records.house_rules(database),
                people=records.register(database).people,
                answers_taken_back=answers_given - answers_kept,
                results=results,
            )

    def second_tries(self, activity: Activity) -> list[list[Answer]]:
        with transaction(self.path) as database:
            return records.second_tries(database, _activity(activity))

    def tries(self) -> list[tuple[str, str, int, int]]:
        """Each topic of practice, nickname, number of first tries, and number right."""
        with transaction(self.path) as database:
            name_of = records.register(database).name_of
            tried, right = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
            asked = "SELECT topic, pupil, count(*), sum(correct) FROM tries GROUP BY topic, pupil"
            for topic, pupil, tries, correct in database.execute(asked):
                tried[topic, name_of(pupil)] += tries
                right[topic, name_of(pupil)] += correct
        return [(*whose, tries, right[whose]) for whose, tries in tried.items()]

    def lessons(self) -> dict[str, Checklist]:
        """By file: the teacher's own, and then ours."""
        return {**self.own_lessons(), **{lesson.file: lesson.checklist for lesson in LESSONS}}

    def coursework(self, steps: Collection[str] | None = None) -> reading.Coursework:
        """What the pupils have done on the lessons' pages: at those steps, or else at all."""
        with transaction(self.path) as database:
            return reading.coursework(database, records.register(database), steps)

    def lesson_tries(self) -> int:
        """How many there have been, which is quicker to learn than the `coursework`."""
        with transaction(self.path) as database:
            return int(database.execute("SELECT count(*) FROM lesson_tries").fetchone()[0])

    def start(self, setup: Setup) -> Activity:
        """It takes the place of whatever the pupils had open."""
        if not isinstance(setup, Setup):
            raise OhHellError("Give something to start, such as oh.Poll.of('AH', '5S', []).")
        began = datetime.now().astimezone().isoformat(timespec="seconds")
        with transaction(self.path, writing=True) as database:
            database.execute("UPDATE activities SET open = 0")
            database.execute(
                "INSERT INTO activities (kind, setup, began) VALUES (?, ?, ?)",
                [setup.kind, json.dumps(setup.record(), ensure_ascii=False), began],
            )
            return records.activities(database)[-1]

    def reveal(self, activity: Activity, steps: int) -> None:
        steps = whole(steps, "The steps revealed", 0, activity.setup.steps)
        self._change("UPDATE activities SET revealed = ? WHERE id = ?", steps, activity.number)

    def put_on_screens(self, activity: Activity | None) -> None:
        """With None, the pupils are free to practise."""
        number = None if activity is None else activity.number
        self._change("UPDATE activities SET open = id IS ?", number)

    def show_of_hands(self, activity: Activity, hands: Mapping[int, int]) -> None:
        """For a poll: how many hands went up for each bid. This replaces any earlier count."""
        setup = activity.of(Poll, "Hands are counted for each bid only in a poll.")
        counted = [
            {"bid": setup.checked(bid), "hands": whole(n, "A count", 0, MAX_PUPILS)}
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
        activity.of(Experiment, "Wins are tallied only in an experiment.")
        with transaction(self.path, writing=True) as database:
            records.add_answer(database, activity.number, None, tally(wins, deals))

    def take_back(self, answer: Answer) -> None:
        """A bid, a deal, a tally or a result that was entered by mistake."""
        self._change("DELETE FROM answers WHERE id = ?", answer.number)

    def hand_in(self, activity: Activity, nickname: str, code: str) -> Entered:
        """For a duplicate: replay a result code, and enter the game under that nickname."""
        setup = _activity(activity).of(Duplicate, "Result codes come only from a duplicate.")
        moves = as_text(moves_of(replay_code(setup, player_name(nickname), code)))
        with transaction(self.path, writing=True) as database:
            return handing_in.enter(database, activity, nickname, {"moves": moves})

    def enter_table(self, activity: Activity, table: Mapping[int, RealResult]) -> list[Entered]:
        """For a duplicate: what each seat bid and won at one table with real cards."""
        only = "Real cards are laid out only for a duplicate with the classic rules."
        if (setup := activity.of(Duplicate, only)).rules != CLASSIC:
            raise OhHellError(only)
        entries = handing_in.real_entries(setup, table)
        with transaction(self.path, writing=True) as database:
            return [handing_in.enter(database, activity, *entry) for entry in entries]

    def _change(self, statement: str, *values: Any) -> None:
        with transaction(self.path, writing=True) as database:
            database.execute(statement, values)


def _activity(activity: object) -> Activity:
    return instance(activity, Activity, "one of the class's activities()")


def _pupil(number: object) -> int:
    """Its text will do, as a form gives it."""
    if isinstance(number, str) and number.isdecimal() and len(number) < 20:
        number = int(number)
    return whole(number, "A pupil's number, as in pupils(),", 0, LAST_ROW)
