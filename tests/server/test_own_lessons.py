import csv
import io
import json
import re
from base64 import b64decode
from html import unescape
from unittest.mock import Mock
from urllib.parse import quote, unquote

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import ohhell_lab as oh
from ohhell_lab.classroom.spreadsheet import as_spreadsheet
from ohhell_lab.classroom.tables import Tables
from ohhell_lab.course.cells import WIDGET
from ohhell_lab.course.hands import HANDS
from ohhell_lab.panels.classroom.teacher import TeacherPanel
from ohhell_lab.panels.lessons.learner import Learner
from ohhell_lab.panels.lessons.live import LIVE, NEVER_LIVE, live
from ohhell_lab.server.door import Door
from ohhell_lab.server.own_article import own_article
from ohhell_lab.server.own_lessons import OwnLessons
from ohhell_lab.storage.shipped import NOTEBOOKS
from ohhell_lab.widgets import catalogue
from tests.panels.test_marks import signs
from tests.server.test_class import class_in
from tests.server.test_reading import READY, ScriptedReader
from tools.browser import running

NAME = "Zoë’s aces #1 & 50%"
PAGE = f"my-lessons/{NAME}"
LEAD = "hand 10♠ 7♠ J♥; turned 2♠; seat 1; bids 1 2 0 2; plays K♦ 7♠ J♦ 9♦"
PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="


def code(source, *outputs, **more):
    shown = [new_output("display_data", o) if "output_type" not in o else o for o in outputs]
    return new_code_cell(source, outputs=shown, execution_count=1, **more)


def printed(text, name="stdout"):
    return new_output("stream", name=name, text=text)


def saved(folder, *cells, name=NAME, **metadata):
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    path = folder / "my-lessons" / f"{name}.ipynb"
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells, metadata=metadata), path)
    return path


@pytest.fixture
def page_of(tmp_path):
    return lambda *cells, **more: own_article(saved(tmp_path, *cells, **more))


class Reader(ScriptedReader):
    def open(self, name):
        status, html = self.fetch(f"/lessons/{quote(name)}")
        assert status == 200
        self.edition = re.search('data-edition="(.*?)"', html)[1]
        self.connect(f"/lessons/socket/{quote(name)}")
        return self.socket

    def at(self, place):
        self.panel = str(place)
        self.send({"do": "catch-up"})
        return self

    def types(self, number):
        self.send(self.taps("enter")[0] | {"fields": {"/number": str(number)}})
        return self.frame["html"]


def test_the_teacher_s_notebook_is_a_lesson_with_nothing_to_mend():
    page = own_article(NOTEBOOKS / "teacher" / "build-a-lesson.ipynb")
    assert (page.title, page.lesson.notes) == ("Counting trumps", ())
    assert list(page.lesson.labels.values()) == [f"Question {n}" for n in (1, 2, 3, 4)]
    assert "trick_odds" in page.html
    assert 'href="/lessons/06-hand-size-and-trump-length"' in page.html
    for sent in (page.html, page.download):
        assert not re.search(r"oh\.question|Shift\+Enter|never dealt|ten minutes", sent)
    nbformat.validate(json.loads(page.download))


def test_the_teacher_s_notebook_tells_the_truth_about_its_chart():
    odds = oh.trick_odds(cards=5, trumps=[0, 2], deals=5_000, play="club", seed=1)
    chances = odds.pivot(index="tricks", columns="trumps", values="chance")
    assert list(chances.idxmax()) == [0, 2]
    assert chances[2][2] < 0.5
    assert chances[2][3] == pytest.approx(1 / 5, abs=0.02)


def test_every_panel_is_known_to_be_live_or_not():
    made = {name for name, each in vars(catalogue).items() if hasattr(each, "__wrapped__")}
    assert made == LIVE | NEVER_LIVE


FAILURE = new_output("error", ename="E", evalue="", traceback=["7351"])
SECRETS = {
    "written out": [code("oh.question('Q?', 7351, why='7351', hints=['7351'])")],
    "in a variable": [code("a = 7351\nprint(a)", printed("7351")), code("oh.question('Q?', a)")],
    "two steps away": [code("a = f(7351)"), code("b = [a]"), code("oh.question('Q?', b[0])")],
    "changed on the way": [
        code("a = {}"),
        code("a[1] = 7351"),
        code("oh.question('Q', 1, slips=a)"),
    ],
    "in a loop": [code("for n in [7351]:\n    display(oh.question('Q?', n))")],
    "by a helper": [code("def ask(n):\n    return oh.question('Q?', n)"), code("ask(7351)")],
    "by another name": [code("from ohhell_lab import question as q"), code("q('Q?', f(7351))")],
    "kept for later": [code("first = oh.question('Q?', 7351)"), code("first")],
    "in a comment": [code("# oh.question('Q?', 7351)\n1 + 1")],
    "beside a mistake": [code("a = 7351"), code("oh.question('Q?', a")],
    "not the last line": [code("oh.question('Q?', 7351)\nprint('Go')", printed("Go"))],
    "that cannot be made": [code("oh.question('Q?', 7351, choices=[1, 2])")],
    "in a traceback": [code("1/0", FAILURE)],
    "mistyped": [code("oh.qestion('Q?', 7351)", FAILURE), code("Oh.Question('Q?', 7351)")],
    "in a warning": [code("f()", printed("7351", "stderr"))],
    "in a key": [code("oh.answer_key(2)", {"text/html": "<p>7351</p>"})],
    "in a widget": [code("w", {WIDGET: {"model_id": "a"}, "text/plain": "Label('7351')"})],
    "in notes": [
        'A<!-- 7351 --><span class="notebook-only">7351</span>',
        new_markdown_cell("7351", metadata={"tags": ["notebook-only"]}),
        code("print(7351)", printed("7351"), metadata={"tags": ["notebook-only"]}),
        '<div class=notebook-only>\n\n7351\n\n</div> <b style="display: none">7351</b>',
        "<p hidden>7351</p>\n\n[//]: # (7351)",
        new_markdown_cell("7351", metadata={"tags": ["Notebook only"]}),
        nbformat.v4.new_raw_cell("7351"),
    ],
}


@pytest.mark.parametrize("where", SECRETS)
def test_an_answer_is_in_neither_the_page_nor_the_download(where, page_of):
    open_code = code("import math\nprint(math.pi)", printed("3.14"))
    page = page_of(open_code, *SECRETS[where], widgets={"state": "7351"})
    assert "7351" not in page.html + page.download
    assert "math.pi" in page.html
    assert "math.pi" in page.download


def test_the_download_keeps_the_imports_that_its_other_cells_need(page_of):
    page = page_of(code("import ohhell_lab as lab\nlab.question('Q?', 1)"), code("a = lab.DECK"))
    names = {}
    for cell in nbformat.reads(page.download, 4).cells:
        exec(cell.source if cell.cell_type == "code" else "", names)
    assert names["a"] == oh.DECK


@pytest.mark.parametrize(
    "markup",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        '<a href="javascript:alert(1)">x</a> [y](javascript:alert%281%29)',
        '<a href="data:text/html,x">x</a>',
        '<div data-panel="0" data-socket="/x" id="a" class="place">x</div>',
        '<iframe src="/teacher"></iframe><form action="/"><input></form><base href="/x">',
        '<style>body{display:none}</style><p style="position:fixed;background:url(//a.test)">x</p>',
        '<img src="https://a.test/x.png"><img src="//a.test/x.png"><svg onload=alert(1)></svg>',
        r"$\text{<script>alert(1)</script>} \href{javascript:alert(1)}{x}$ $\frac{<script>$",
    ],
)
def test_text_and_outputs_are_made_safe(markup, page_of):
    kinds = "text/html", "text/markdown", "text/plain", "image/svg+xml", "image/png"
    page = page_of(markup, code("x", *({kind: markup} for kind in kinds)))
    elements = re.sub(r'alt="[^"]*"|<img src="data:image/[^"]*"', "", page.html)
    for element in re.findall(r"<[^>]*>", elements):
        assert not re.search(r"script|style>|frame|form|input|base|svg|src=| on| id=|data", element)
        assert not re.search("position|url|place", element)


def test_aligned_equations_are_set_out_in_rows(page_of):
    rows = r"a &= b \\ &= c"
    bare = rf"\begin{{align}}{rows}\end{{align}}"
    html = page_of(rf"$$\begin{{aligned}}{rows}\end{{aligned}}$$", bare).html
    assert (html.count("<mtr>"), "&amp;" in html) == (4, False)


def test_one_cell_s_markup_cannot_swallow_the_next(page_of):
    html = page_of("<details><table><tr><td></div></div>", "Next").html
    assert html.endswith('</details></div><div class="prose"><p>Next</p>\n</div>')


def test_pictures_go_into_the_page_but_only_from_the_lesson_s_folder(page_of, tmp_path):
    (tmp_path / "my-lessons").mkdir()
    for path in (tmp_path / "my-lessons" / "my pic.png", tmp_path / "private.png"):
        path.write_bytes(b"picture")
    pasted = {"a b.png": {"image/png": PNG}}
    page = page_of(
        new_markdown_cell("![](attachment:a%20b.png)", attachments=pasted),
        "![](my%20pic.png)",
        code("plot()", {"image/png": PNG, "text/plain": "A plot"}),
        "![](../private.png) ![](https://a.test/x.png)",
    )
    assert re.findall('base64,(.*?)"', page.html) == [PNG, "cGljdHVyZQ==", PNG]
    assert [note[:21] for note in page.lesson.notes] == ["Cell 4 has a picture "] * 2


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        (code("oh.question('Q?', len('abc'))"), r"only running it would tell what len\(…\) is"),
        (code("oh.question('A?', 1)\noh.question('B?', 2)"), "a cell of its own"),
        (code("oh.question('Q?', 9 ** 9 ** 9)"), "only running it would tell"),
        (code("oh.question('Q?', 'Spades')"), "give choices="),
        (code("oh.question('Q?', 1, hint='a')"), "cannot take those arguments: .* 'hint'"),
        (code("oh.question('Again?', 2, name='first')"), "its own name="),
        (code("oh.exercise('99z')"), "The exercise must be one of"),
        (code("oh.exercise('5b', f)"), "is in Python"),
        (code("oh.play(game='mine.json')"), "cannot take those arguments"),
        (code("oh.score_pad()"), "works only in a notebook"),
        (code("import ipywidgets as w\nw.IntSlider()"), "is not live"),
        (code("oh.drill('hook')", printed("Go"), {"text/plain": "<Drill>"}), "a cell of its own"),
        (new_code_cell("print(1)"), "has not been run"),
    ],
)
def test_a_cell_that_cannot_be_live_is_named(cell, said, page_of):
    page = page_of(code("oh.question('Q?', 1, name='first')"), "## *Aces*", cell)
    (note,) = page.lesson.notes
    assert re.match(f"Cell 3, under “Aces”, .*{said}", note)
    assert page.calls["0"].name == "question"


def test_what_a_teacher_would_write_is_live(page_of, tmp_path):
    page = page_of(
        code("%matplotlib inline\nimport ohhell_lab\nfrom ohhell_lab import question"),
        code("from math import comb\nunseen = 52 - 4\nhints = ['Count.']"),
        code("question(f'Of {unseen:,}?', 1 - comb(38, 3) / comb(unseen, 3), hints=hints)"),
        code(f"view = oh.position('{LEAD}')\nview", {"image/svg+xml": "<svg>table</svg>"}),
        code("display(ohhell_lab.question('R?', position=view), oh.puzzles(positions=[view]))"),
        *map(code, ["oh.exercise('1A')", "oh.drill('hook')", "oh.claim(1)", "oh.worked_hand(2)"]),
        code("oh.puzzles('the hook')"),
    )
    assert page.lesson.notes == ()
    assert "%3Csvg%3Etable" in page.html
    assert page.calls["0"].arguments == ("Of 48?", pytest.approx(0.5123, abs=1e-4))
    assert list(page.lesson.labels.values()) == [
        *("Question 1", "Question 2", "Puzzle 1", "Question 3", "Drill: the barred bid"),
        *("Table wisdom: three bids in four", f"Worked hand: {HANDS[1].title}"),
        "3 puzzles: the hook",
    ]
    ours = live(page.calls["3"], Learner(tmp_path / "kim", lesson=page.lesson))
    assert ours.title == "Question 3 (a guess)"


def test_two_tables_that_differ_only_in_a_rule_keep_their_own_games(page_of, tmp_path):
    tables = "oh.play()", "oh.play(oh.CLASSIC.replace(hook=False))", "oh.play('classic', 'greedy')"
    page = page_of(*map(code, tables))
    learner = Learner(tmp_path / "kim", lesson=page.lesson)
    for call in page.calls.values():
        live(call, learner).autosave.copy()
    assert len(learner.games.games()) == 3


def test_a_folder_as_people_really_keep_it(tmp_path):
    path = saved(tmp_path, code(f"open({str(tmp_path / 'ran')!r}, 'w')"), name="good")
    folder = path.parent
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    saved(tmp_path, code("### BEGIN SOLUTION\n7\n### END SOLUTION"), name="homework")
    for name, content in {"._good": "\0", "cut": '{"cells": [', "list": "[]", "empty": ""}.items():
        (folder / f"{name}.ipynb").write_text(content)
    (folder / "drafts").mkdir()
    (folder / "drafts" / "next.ipynb").write_bytes(path.read_bytes())
    lessons = OwnLessons(folder)
    told = "\n".join(lessons.news())
    assert re.findall(r"(\w+)\.ipynb is not served", told) == ["cut", "empty", "homework", "list"]
    assert "good.ipynb is served" in told
    assert "nbgrader" in told
    assert lessons.news() == []
    names = "good", "homework", "._good", "drafts/next", "../my-lessons/good"
    assert [name for name in names if lessons.article(f"my-lessons/{name}")] == ["good"]
    assert not (tmp_path / "ran").exists()


def test_a_reader_finds_the_lesson_and_an_edit_reaches_them(tmp_path):
    with running(tmp_path, "read", "--port=0", ready=READY) as server:
        first = code("oh.question('How many?', 7351, name='a')")
        saved(server.folder, "# <Aces> & eights", first, code("oh.score_pad()"))
        reader = Reader(server.said[1])
        with reader.open(PAGE):
            assert "7351" not in reader.at(0).types(1) + "".join(reader.heard)
            assert "✓ Right" in reader.types(7351)
            old = reader.edition
        saved(server.folder, "# <Aces> & eights", first, code("oh.score_pad()"), note="saved again")
        with reader.open(PAGE):
            assert reader.edition == old
        with reader.open(""):
            (link,) = re.findall(r'href="(/lessons/my-.*?)"', reader.at(0).frame["html"])
            assert unquote(unescape(link)) == f"/lessons/{PAGE}"
            assert "✓ Finished" in reader.frame["html"]
        saved(
            server.folder, code("oh.drill('hook')"), code("oh.question('Reworded?', 1, name='a')")
        )
        with reader.open(PAGE):
            assert reader.edition != old
            assert "Drill" in reader.at(0).frame["html"]
            assert "Question 1 · ✓ solved" in reader.at(1).frame["html"]
        assert reader.fetch(f"{link}.ipynb")[0] == 200
        (server.folder / f"{PAGE}.ipynb").unlink()
        assert "Learn the card game" in reader.fetch(link)[1]
        assert reader.fetch(f"{link}.ipynb")[0] == 404
    assert "Traceback" not in server.terminal


def test_a_class_is_sent_to_the_lesson_and_its_answers_join_the_grid_and_the_csv(tmp_path):
    def lesson(prompt):
        number = f"oh.question({prompt!r}, 12, slips={{13: 'One is up.'}}, name='unseen')"
        return "# Aces", code(number), code(f"oh.question('Lead?', position='{LEAD}')")

    with class_in(tmp_path) as school:
        saved(school.server.folder, *lesson("How many?"), code("oh.teach()"))
        stranger, kim = school.stranger(), Reader(school.link)
        assert "Class code" in stranger.fetch(f"/lessons/{quote(PAGE)}.ipynb")[1]
        kim.join(school.code, "Kim")
        with kim.open(PAGE):
            kim.at(0).types(13)
            kim.types(12)
            kim.at(1).reads("Lead?")
            kim.click("try", "10♠")
        saved(school.server.folder, *lesson("=How many trumps?"), code("oh.teach()"))
        pupil, teacher = school.pupil("Sam"), school.teacher()
        teacher.click("drawer", "lessons")
        teacher.send({"do": "edit", "fields": {"lessons/lesson": f"{PAGE}.ipynb"}})
        teacher.reads("=How many trumps?")
        assert signs(teacher.frame["html"])["Kim"] == ["(✓)", "✗"]
        teacher.click("notes")
        assert "Cell 4, under “Aces”, is not live" in teacher.frame["html"]
        teacher.click("send")
        pupil.until(lambda: f'"go": "/lessons/{quote(PAGE)}"' in "".join(pupil.heard))
        teacher.click("reveal", "1")
        teacher.reads("The answer: <b>J♥")
        assert "One is up." in teacher.frame["html"]
        teacher.click("export")
        (export,) = [json.loads(m)["handout"] for m in teacher.heard if '"handout"' in m]
    rows = list(csv.DictReader(io.StringIO(export["content"])))
    assert [(row["Pupil"], row["Count"], row["Note"], row["Question"]) for row in rows] == [
        ("Kim", "0", "wrong: 10♠", "Lead?"),
        ("Kim", "1", "wrong: 13", "'=How many trumps?"),
    ]
    assert rows[1]["Kind"] == f"lesson: question {NAME}: unseen"
    assert rows[1]["Title"] == "Aces · Question 1"
    assert "Cell 4, under “Aces”, is not live" in school.server.terminal

    # With no server, the class's file still opens, and holds the answers.
    assert "The CSV has all its answers" in TeacherPanel(school.room).shown()
    assert "wrong: 13" in as_spreadsheet(school.room)


def test_a_closed_lesson_has_no_page_picture_download_or_socket(tmp_path):
    def served(reader):
        """Of ours and of the teacher's, whose picture is inside its page and its download."""
        found = []
        for name, words in (("01-tricks-and-trump", "who wins this trick?"), (quote(PAGE), PNG)):
            found += [words in reader.fetch(f"/lessons/{name}{end}")[1] for end in ("", ".ipynb")]
            found.append("closed" not in reader.connect(f"/lessons/socket/{name}"))
            reader.socket.close()
        assert reader.fetch("/lessons/my-lessons/ace.png")[1].count("PNG") == 0
        return set(found)

    with class_in(tmp_path) as school:
        text = new_markdown_cell("![a](attachment:a)", attachments={"a": {"image/png": PNG}})
        path = saved(school.server.folder, text, "![b](ace.png)", code("oh.question('One?', 1)"))
        path.with_name("ace.png").write_bytes(b64decode(PNG))
        room, kim = school.room, school.stranger()
        assert served(kim) == {False}
        kim.join(school.code, "Kim")
        assert served(kim) == {True}
        poll, duplicate = oh.Poll.of("AS", "3S", []), oh.Duplicate.numbered(1)
        for setup in (poll, duplicate, oh.Experiment.of(), Tables.dealt([1])):
            activity = room.start(setup)
            for step in (*range(setup.steps + 1), 0):
                room.reveal(activity, step)
                assert served(kim) == {step == setup.steps}
        room.put_on_screens(None)
        assert served(kim) == {True}
        room.remove(*room.pupils())
        assert served(kim) == {False}


def test_a_map_that_is_opened_just_after_a_save_lists_that_lesson(tmp_path):
    door = Door(Mock(mounts=[]), tmp_path / "readers")
    door.serve_own_lessons(tmp_path / "my-lessons")
    saved(tmp_path, "# Kings", name="Kings")
    door.article("")
    assert list(door.own_lessons.checklists()) == ["my-lessons/Kings.ipynb"]
