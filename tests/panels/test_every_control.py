import os
import pkgutil
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from tempfile import mkdtemp

import pytest

import ohhell_lab as oh
from ohhell_lab import panels
from ohhell_lab.classroom.class_tables import ClassTables
from ohhell_lab.classroom.duplicate import Duplicate
from ohhell_lab.classroom.experiment import Experiment
from ohhell_lab.classroom.poll import Poll
from ohhell_lab.classroom.reading import Reading
from ohhell_lab.classroom.tables import Tables
from ohhell_lab.club.spellings import Spellings
from ohhell_lab.course.lessons import Checklist
from ohhell_lab.course.marks import Outcome, Try
from ohhell_lab.draw.markup import joined
from ohhell_lab.panels.classroom.practice import EXPLORERS, PAGES
from ohhell_lab.panels.classroom.pupil import PupilPanel
from ohhell_lab.panels.classroom.teacher import TeacherPanel
from ohhell_lab.panels.controls import button
from ohhell_lab.panels.lessons.learner import Learner
from ohhell_lab.panels.lessons.table import lesson_table
from ohhell_lab.panels.part import Panel, Part, Urgency
from ohhell_lab.panels.screen import Screen
from ohhell_lab.panels.season.panel import SeasonPanel
from ohhell_lab.panels.season.watching import WatchedSeason
from ohhell_lab.panels.shared.guest import GuestPanel
from ohhell_lab.panels.shared.host import HostPanel
from ohhell_lab.storage.games import Seat, save
from ohhell_lab.storage.progress import PaperAnswer, Progress
from ohhell_lab.table.hall import Hall
from ohhell_lab.table.shared import Choices
from ohhell_lab.widgets import catalogue
from tests.panels.crawl import crawl
from tests.people import enrolled, finish, guest
from tests.tables import finished

SHORT = oh.Rules(players=2, shape=[1, 1])
LAST_CARD = oh.BROAD_STREET.replace(players=2, shape=[1])
ACTIVITIES = {
    "nothing": None,
    "poll": Poll.of("AS", "3S", []),
    "experiment": Experiment.of("AH", "5S", 1),
    "duplicate": Duplicate.numbered(1),
    "lesson": Reading.of(1),
}
SHEETS = Path(__file__).parent.parent / "club" / "sheets"
LINK = "http://laptop:8866"
STAGES = "seating", "dealt", "stood in", "just over", "second game"


def plain(name, *arguments, **more):
    """The panel without its widget."""
    return getattr(catalogue, name).__wrapped__(*arguments, **more)


def table_with_files():
    earlier = oh.play(SHORT, seed=1)
    earlier.move(0)
    earlier.do("save", file="Friday")
    return plain("play", SHORT, seed=1)


def table_with_many_copies():
    for _ in range(9):
        oh.play(LAST_CARD, [None, None], 1).move(0)
    return plain("play", LAST_CARD, [None, None], 1)


def pad_with(entries):
    pad = oh.ScorePad(["Ada", "Bo", "Cy"], oh.BROAD_STREET.replace(players=3, shape=[1, 1]))
    for bids, won in entries:
        pad.enter(bids, won)
    return plain("score_pad", pad)


def pad_left_behind():
    oh.ScorePad(["Ada", "Bo"], SHORT, file="club-nights/first.json")
    panel = plain("score_pad")
    oh.ScorePad(["Cy", "Dee"], SHORT, file="club-nights/second.json")
    os.utime("club-nights/first.json", (0, 0))
    return panel


def pad_with_many_nights():
    for number in range(11):
        oh.ScorePad(["Ada", "Bo"], SHORT, file=f"club-nights/{number}.json")
    panel = plain("score_pad")
    panel.on_drawer("nights")
    return panel


def pad_with_a_sheet(name):
    """Beside a night that names-across.csv is a mended copy of."""
    (earlier,) = oh.read_scores(SHEETS / "names-across.csv")
    earlier.rename("Ada", "Adda")
    earlier.save("club-nights/a.json")
    panel = plain("score_pad")
    panel.on_drawer("nights")
    panel.parts["nights"].parts["upload"].on_upload(name, (SHEETS / name).read_bytes())
    return panel


def leaks_with_a_mistake():
    panel = plain("leaks_panel", finished(SHORT, 1), 0)
    Screen(panel).work(Urgency.BACKGROUND)
    return panel


def leaks_of_a_family():
    folder = Path(mkdtemp(dir="."))
    seats = [Seat(name, None) for name in ("Ada", "Bo", "Cy", "Dee")]
    save(finished(SHORT, 1), folder / "Friday.json", seats[: SHORT.players])
    return plain("leaks_panel", folder)


def season_with_many_nights():
    for number in range(21):
        names = [f"Ada {number % 2}", f"Bo {number % 2}"]
        file = f"club-nights/{number}.json"
        oh.ScorePad(names, SHORT, title=f"Night {number}", file=file).enter([1, 1], [1, 0])
    Spellings(Path("club-nights")).merge("Bo 1", "Bo 0")
    return SeasonPanel(WatchedSeason(Path("club-nights"), oh.CLASSIC), True, LINK)


def in_class(activity):
    room = oh.Classroom("class.sqlite")
    sam = enrolled(room, "Sam")
    if ACTIVITIES[activity]:
        room.start(ACTIVITIES[activity])
    return room, sam


def with_second_sams():
    room, _ = in_class("experiment")
    for nickname in ("Al", "Sam", "Al"):
        pupil = enrolled(room, nickname)
        pupil.deal(1, really_won=True)
        for place in pupil.standing().may_be:
            pupil.claim(place)
    return room, pupil


def pad_with_a_bonus():
    pad = oh.ScorePad(["Ada", "Bo"], SHORT)
    pad.adjust("Ada", 5, "side bet")
    panel = plain("score_pad", pad)
    panel.on_drawer("extras")
    return panel


def atlas_with_a_hand_open():
    panel = plain("bidding_atlas", 2)
    panel.on_cell("0")
    return panel


def worked_hand_at_its_end():
    panel = plain("worked_hand", 5)
    panel.on_page(str(len(panel.hand.pages)))
    return panel


def hall_with(stage):
    """Ada at a table, Bo with no seat, and a second phone that says it is Ada's."""
    hall = Hall(Path("tables"), Path("nights"))
    guests = {name: guest(hall, name).number for name in ("Ada", "Bo")}
    if stage == "crowded":
        guests |= {name: guest(hall, name).number for name in ("Cy", "Dee", "Ed")}
    hall.tables.present = frozenset(guests.values())
    shared = hall.open_table(LAST_CARD, Choices(hints=True, undo=True))
    hall.tables.sit(guests["Ada"], shared, 0)
    guest(hall, "Ada")
    if stage != "seating":
        shared.deal(seed=1, dealer=LAST_CARD.players - 1)
    if stage in ("over", "second game"):
        finish(shared)
    if stage == "second game":
        shared.deal(seed=2)
    if stage in ("stood in", "second game"):
        shared.stand_in(0)
    if stage == "just over":
        panel = GuestPanel(hall, guests["Ada"])
        finish(shared)
        panel.catch_up()
        return hall, panel
    return hall, GuestPanel(hall, guests["Ada"])


def flooded_host():
    hall, _ = hall_with("seating")
    guest(hall, "Ada")
    return HostPanel(hall, LAST_CARD, LINK, "token")


def flooded_teacher():
    room, _ = with_second_sams()
    for _ in range(2):
        enrolled(room, "Sam").claim(1)
    return TeacherPanel(room, LINK)


def class_at_tables():
    room, sam = in_class("nothing")
    room.join(room.keys()[0], "Al")
    seated = ClassTables(room.path, room.start(Tables.dealt([1], SHORT, seed=0)))
    seated.open_tables_for([1])
    assert seated.tables.by_number[1].to_move == [0]  # no bot moves in a crawl
    seated.tables.present = frozenset([1, 2])

    def tables_of(activity):
        return seated if activity.number == 1 else ClassTables(room.path, activity)

    return TeacherPanel(room, LINK, lambda: [1], tables_of), PupilPanel(sam, tables_of=tables_of)


def begun_course():
    Progress().record("exercise 0a")
    return plain("course_map")


def claim_from_yesterday():
    Progress().record("claim 1")
    return plain("claim", 1)


def marked_test():
    Progress().keep_answers("before", [PaperAnswer("", "1", 2)] * 10)
    return plain("self_test")


def teacher_with_an_own_lesson():
    room, pupil = in_class("nothing")
    panel = plain("question", "Bid?", position="hand AS 2H; turned 3D")
    ((step, asked),) = panel.to_do().items()
    pupil.did(Try(step, Outcome.WRONG, "2"))
    file = "my-lessons/Aces.ipynb"
    lesson = Checklist(file, "Aces", {step: "Question 1"}, {step: asked}, notes=("Cell 2",))
    room.own_lessons = lambda: {file: lesson}
    return TeacherPanel(room, LINK)


PANELS = {
    "table": table_with_files,
    "table with many copies": table_with_many_copies,
    "table for two": partial(plain, "play", LAST_CARD, [None, None], 1),
    "table at the end": lambda: plain("play", game=finished(LAST_CARD, 1)),
    "new pad": partial(plain, "score_pad"),
    "pad at the results": partial(pad_with, [([1, 1, 1], None)]),
    "pad at the end": partial(pad_with, [([1, 1, 1], [1, 0, 0])] * 2),
    "pad left behind": pad_left_behind,
    "pad with many nights": pad_with_many_nights,
    "pad with a mended sheet": partial(pad_with_a_sheet, "names-across.csv"),
    "pad with two games to keep": partial(pad_with_a_sheet, "stacked-new-names-row.csv"),
    "season": season_with_many_nights,
    "course map": begun_course,
    "review": lambda: plain("review_panel", finished(SHORT, 1), 0),
    "leaks": leaks_with_a_mistake,
    "leaks of a family": leaks_of_a_family,
    "odds explorer": partial(plain, "odds_explorer", 1, 0),
    "hand explorer": partial(plain, "hand_explorer", "AS", "3S"),
    "atlas": atlas_with_a_hand_open,
    "showdown": partial(plain, "showdown", ["Ada", "Bo"], 1),
    "worksheet": partial(plain, "worksheet", "probability", 1),
    "drill": partial(plain, "drill", "legal", seed=1),
    "puzzles": partial(plain, "puzzles", "draw trump"),
    "last-round puzzles": partial(plain, "puzzles", "play to win"),
    "own puzzles": partial(plain, "puzzles", positions=["hand AS 2H; turned 3D"] * 2),
    "own question": partial(plain, "question", "Bid?", 1, position="hand AS; turned 3D"),
    "coach's question": partial(plain, "question", "Bid?", position="hand AS 2H; turned 3D"),
    "teacher, own lesson": teacher_with_an_own_lesson,
    "practice": partial(plain, "practice", oh.CLASSIC.replace(peak=2), seed=1),
    "stage": partial(plain, "stage", "draw trump", seed=1),
    "worked hand": partial(plain, "worked_hand", 5),
    "test": partial(plain, "self_test"),
    "test, marked": marked_test,
    "claim": partial(plain, "claim", 1),
    "claim, tested before": claim_from_yesterday,
    **{f"exercise {name}": partial(plain, "exercise", name) for name in ("1c", "1e", "4d", "11a")},
    **{name: partial(plain, name, 1) for name in ("duplicate", "real_deals", "answer_key")},
    **{
        name: partial(plain, name)
        for name in ("post_mortem", "one_card_explorer", "convergence", "rules_explorer", "crib")
    },
    "teach": partial(plain, "teach"),
    **{
        f"teacher, {name}": lambda name=name: TeacherPanel(in_class(name)[0], LINK)
        for name in ("poll", "duplicate", "experiment", "lesson")
    },
    "teacher, tables": lambda: class_at_tables()[0],
    "pupil, tables": lambda: class_at_tables()[1],
    **{f"guest, {stage}": lambda stage=stage: hall_with(stage)[1] for stage in STAGES},
    "host": lambda: HostPanel(hall_with("seating")[0], LAST_CARD, LINK, "token"),
    "host, flooded": flooded_host,
    "teacher, flooded": flooded_teacher,
    "host, with a crowd": lambda: HostPanel(hall_with("crowded")[0], LAST_CARD, LINK, "token"),
    "host, no table yet": lambda: HostPanel(
        Hall(Path("tables"), Path("nights")), LAST_CARD, LINK, "token"
    ),
    "lesson's table": lambda: lesson_table(
        Learner(Path("reader")), oh.CLASSIC.replace(shape=[1]), seed=1, speed="instant"
    ),
    "pad with a bonus": pad_with_a_bonus,
    "worked hand at its end": worked_hand_at_its_end,
    "teacher, with claims": lambda: TeacherPanel(with_second_sams()[0], LINK),
    # The pupil's row of pages is too long for the crawl to open them all.
    **{
        f"pupil's {page}": lambda page=page: PAGES[page](in_class("nothing")[1], LAST_CARD)
        for page in ("Table", "Drills", "Puzzles", "Rating")
    },
    "pupil, here before": lambda: PupilPanel(with_second_sams()[1]),
    **{f"pupil, {name}": lambda name=name: PupilPanel(in_class(name)[1]) for name in ACTIVITIES},
}
# Parts that another crawl goes through.
SKIPPING = {f"pupil, {name}": PAGES for name in ACTIVITIES} | {
    "pupil, nothing": EXPLORERS,
    "pupil, here before": PAGES,
    "pupil's Table": ["rules", "aids", "replay", "review"],
    **{
        f"teacher, {name}": ["rules", "starting", "lessons"]
        for name in ("poll", "duplicate", "experiment")
    },
    "teacher, tables": ["rules", "starting", "lessons", "pupils", "board.table3"],
    "teacher, own lesson": ["rules", "starting", "pupils"],
    "teacher, lesson": ["rules", "starting", "pupils"],
    **{f"guest, {stage}": ["games.review.decision", "games.table.aids.hint"] for stage in STAGES},
    "host": ["new"],
    "host, flooded": ["new", "table1", "names"],
    "teacher, flooded": ["rules", "starting", "no_network", "lessons", "pupils"],
    "host, with a crowd": ["new", "names"],
    "host, no table yet": ["table1"],
    "table with many copies": ["rules", "aids", "replay", "review"],
    "lesson's table": ["rules", "aids", "replay", "review"],
    "pad with a bonus": ["new", "nights", "correct", "players", "rules", "sheet"],
    "teacher, with claims": ["rules", "starting", "no_network", "lessons"],
    "table": ["replay", "review.decision", "aids.hint.advice.deal"],
    "table for two": ["rules", "files", "replay", "review.decision", "aids.hint.advice"],
    "table at the end": ["rules", "aids", "review.decision.answer"],
    "hand explorer": [
        f"post_mortem.{p}" for p in ("position", "presets", "saving", "review", "hint.advice.deal")
    ],
    "atlas": ["hand"],
    "post_mortem": ["review.decision", "hint.advice.deal"],
    "new pad": ["sheet"],
    "pad left behind": ["new", "nights", "correct", "players", "extras", "rules", "showdown"],
    "pad with many nights": ["new", "correct", "players", "extras", "rules", "sheet"],
    "pad with a mended sheet": ["new", "nights", "sheet"],
    "pad with two games to keep": ["new", "nights", "sheet"],
    "pad at the end": ["new", "nights"],
}


@pytest.fixture(scope="module")
def handlers_of(tmp_path_factory):
    @cache
    def crawled(name):
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(folder := tmp_path_factory.mktemp("crawl"))
            patch.setenv("OHHELL_HOME", str(folder))
            patch.setattr("os.fsync", lambda _: None)  # a crawl need not wait for the disk
            for module in ("rules.reading.limits", "classroom.duplicate"):
                patch.setattr(f"ohhell_lab.{module}.randbelow", lambda _: 7)
            return crawl(PANELS[name](), SKIPPING.get(name, ()))

    return crawled


@pytest.mark.slow
@pytest.mark.parametrize("name", PANELS)
def test_no_control_fails_in_any_state(name, handlers_of):
    assert handlers_of(name) or name == "rules_explorer"  # which has only fields


@pytest.mark.slow
def test_every_action_of_every_part_was_operated(handlers_of):
    modules = pkgutil.walk_packages(panels.__path__, f"{panels.__name__}.")
    written = {
        handler
        for module in modules
        for kind in vars(import_module(module.name)).values()
        if isinstance(kind, type) and issubclass(kind, Part)
        for name, handler in vars(kind).items()
        if name.startswith("on_") and name != "on_edit"
    }
    reached = set().union(*map(handlers_of, PANELS))
    assert " ".join(sorted(handler.__qualname__ for handler in written - reached)) == ""


def test_the_crawl_finds_a_fault_that_only_one_state_has():
    class Faulty(Panel):
        is_open = False

        def render(self):
            return joined(button("Open", "open"), self.is_open and button("Paper", "paper"))

        def on_open(self, _):
            self.is_open = True

        def on_paper(self, _):
            int("legal")

    with pytest.raises(AssertionError, match="Something went wrong: ValueError"):
        crawl(Faulty())
