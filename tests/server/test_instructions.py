"""A lesson's page gives no instruction that cannot be followed there, nor do its panels."""

import json
import re
from functools import cache
from html import unescape
from urllib.parse import unquote

import pytest

import ohhell_lab as oh
from ohhell_lab.course.cells import PanelCall, Prose, cells
from ohhell_lab.course.lessons import READABLE
from ohhell_lab.panels.lessons.learner import Learner
from ohhell_lab.panels.lessons.live import LIVE, live
from ohhell_lab.server.articles import NAMES, article
from ohhell_lab.storage.shipped import NOTEBOOKS, PACKAGE
from tests.panels.page import Page

PAGES = ["", *(file.removesuffix(".ipynb") for file in READABLE)]
ORDER = r"(?:^|[,:;(] ?|\b(?:and|or|then|now|just|only|can|may) )"  # what an order comes after
CODE = r"(?:`|\b(?:code|function|seed|(?:this|that|the|next|new) cell)\b)"
CHANGE = "change|edit|replace|swap|put|set|try|add|remove|delete|fill in"
NEEDS_A_NOTEBOOK = (
    r"Shift\+Enter|three dots|grey cell|Run ›|\bkernel\b",
    rf"{ORDER}({CHANGE})\b[^.;:*]{{,40}}{CODE}",
    rf"{ORDER}change [^.*]* to \d",
    r"(^|[,;] |\b(and|then|now|only|you) )(re-?)?run (`|(it|this|that|the (\w+ )?(cell|code))\b)",
    r"(^|\b(then|now) )(write(?! (it |them )?down)|paste(?! a position))\b",
)
NAMED_CONTROL = re.compile(
    r"(?i:press|click|tap|choose|open|under|use|into|change|tick|turn on|set) \*\*([A-Z].*?)\.?\*\*"
)


def sentences(html):
    """In the manner of Markdown. Code is no instruction, nor is a task that is only quoted."""
    html = re.sub(r"(?s)<(pre|svg|q|style|math)\b.*?</\1>", "", html)
    html = re.sub(r"</?strong>", "**", re.sub(r"</?code\b[^>]*>", "`", html))
    blocks = re.sub(r"</(p|li|h\d|td|th|summary|button|span|div|option)>", "\0", html)
    words = unescape(re.sub(r"<[^>]+>", "", blocks)).replace("\n", " ")
    return [each.strip() for each in re.split(r"\0|(?<=[.?!]) |(?<=[.?!]\*\*) ", words)]


def impossible(html):
    kinds = re.compile("|".join(NEEDS_A_NOTEBOOK), re.IGNORECASE)
    return [each for each in sentences(html) if kinds.search(each.strip("*"))]


def frames(panel):
    """As it opens, with each of its drawers open, and through its hints to its answer."""
    page = Page(panel)
    seen = [page.panel.frame["html"]]
    for drawer in page.find("drawer"):
        seen.append(page.click(drawer).panel.frame["html"])
    while onward := page.find("help") or [c for c in page.find("page") if c["label"] == "Next"]:
        seen.append(page.click(onward[0]).panel.frame["html"])
        if len(seen) > 60:
            raise AssertionError(f"{panel.title} has no end")
    return "".join(seen)


@cache
def labels_that_a_page_lacks(folder):
    def labels(panel):
        found = re.findall(r"(?s)<button.*?</button>", frames(panel))
        return {unescape(re.sub("<.*?>", "", each)) for each in found}

    lacking = set()
    for name in ("play", "hand_explorer"):
        served = live(PanelCall(name, (), {}), Learner(folder))
        lacking |= labels(getattr(oh, name)().panel) - labels(served)
    return lacking | {"Show our answer"}


@cache
def words_of_every_panel():
    """For the controls that come only later, such as at the end of a game."""
    return "".join(file.read_text("utf-8") for file in (PACKAGE / "panels").rglob("*.py"))


@pytest.fixture(scope="module")
def nobodys(tmp_path_factory):
    return tmp_path_factory.mktemp("nobody")


@pytest.mark.parametrize("name", PAGES)
def test_a_page_asks_only_for_what_can_be_done_on_it(name, tmp_path, nobodys):
    page = article(name)
    panels = [live(call, Learner(tmp_path, lesson=page.lesson)) for call in page.calls.values()]
    shown = "".join(map(frames, panels))
    questions = page.lesson.questions.values() if page.lesson else ()
    whys = [choice.why for asked in questions for choice in asked.choices]
    assert impossible(page.html + shown + "</p>".join(whys)) == []

    prose = " ".join(sentences(page.html))
    assert [each for each in labels_that_a_page_lacks(nobodys) if f"**{each}**" in prose] == []
    known = unescape(shown) + words_of_every_panel()
    assert [each for each in NAMED_CONTROL.findall(prose) if each not in known] == []

    for link in re.findall(r'href="(?!https?:)(.*?)"', page.html + shown):
        if link.startswith("#"):
            assert f'id="{link[1:]}"' in page.html
        else:
            assert unquote(link).removeprefix("/lessons/").removesuffix(".ipynb") in NAMES


@pytest.mark.parametrize("file", READABLE)
def test_no_link_is_lost_on_the_way_to_a_page(file):
    found = cells(json.loads((NOTEBOOKS / file).read_bytes()), LIVE)
    written = "".join(cell.markdown for cell in found if isinstance(cell, Prose))
    html = article(file.removesuffix(".ipynb")).html
    links = re.findall(r'<a (?![^>]*download)[^>]*href="', html)
    assert len(links) == len(re.findall(r"\]\(\S+\)", written))


def test_a_page_s_map_leads_only_to_pages(tmp_path):
    html = frames(live(PanelCall("course_map", (), {}), Learner(tmp_path)))
    assert re.findall(r'href="/lessons/(.*?)"', html) == PAGES[1:]


def test_a_claim_s_code_is_only_to_read(tmp_path):
    def with_its_code(panel):
        return Page(panel).click("True").settle().click("Show the code").panel.frame["html"]

    assert impossible(with_its_code(oh.claim(8)))
    assert not impossible(with_its_code(live(PanelCall("claim", (8,), {}), Learner(tmp_path))))


def test_a_page_is_known_to_lack_the_buttons_that_save(nobodys):
    assert "Save or resume" in labels_that_a_page_lacks(nobodys)
    assert "House rules" not in labels_that_a_page_lacks(nobodys)


@pytest.mark.parametrize(
    "words",
    [
        "Change <code>deals</code> to 10_000.",
        "Ada has 81. Change hers to 70, and then to 90.",
        "Guess first, and then try <code>cards = 10</code>.",
        "You need only run it.",
        "Each time you run the cell, your bot plays.",
        "Change the seed: bad luck goes away.",
        "<strong>Write a bidder.</strong>",
        "Paste in your own.",
        "Replace the three dots in the cell above.",
    ],
)
def test_the_kind_is_found(words):
    assert len(impossible(f"<p>{words}</p>")) == 1


@pytest.mark.parametrize(
    "words",
    [
        "Change <strong>Players</strong> to 5.",
        "Set <strong>Opponents</strong> to <code>random</code>.",
        "Try for five in a row.",
        "More players run out of suits.",
        "This cell plays 4,000 games between <code>club</code> bots.",
        "Write down your guess.",
        "The notebook sets this task: <q>Write a bidder.</q>",
    ],
)
def test_what_can_be_followed_is_let_be(words):
    assert impossible(f"<p>{words}</p>") == []
