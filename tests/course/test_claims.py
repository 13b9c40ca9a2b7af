"""Each verdict, and each figure in its moral, against deals that the panel does not open with."""

from functools import cache

import pytest
from pytest import approx  # noqa: PT013

import ohhell_lab as oh
from ohhell_lab.course.claims import CLAIMS
from ohhell_lab.course.evidence import Estimate
from ohhell_lab.course.recipes import RECIPES
from tests.panels.page import Page


@cache
def figures(number):
    measures = CLAIMS[number - 1].test(seed=77).measures
    return [[figure.value for figure in measure.figures.values()] for measure in measures]


@pytest.mark.parametrize("claim", CLAIMS, ids=lambda claim: claim.number)
@pytest.mark.parametrize("seed", [0, 77])
def test_the_verdict_follows_from_the_figures(claim, seed):
    assert claim.test(seed=seed).verdict == claim.verdict


def test_the_morals():
    made, everybody = figures(1)
    assert 0.73 < made[0] < 0.75 < made[1]
    assert everybody[::2] == [0, 0, 0]
    assert min(everybody[1::2]) > 0.05
    ((three, five, _, ten, _),) = figures(2)
    assert (three, five, ten) == approx((0.27, 0.48, 0.86), abs=0.04)
    (tricks,) = figures(3)
    assert tricks[0] / tricks[1] == approx(3.2, abs=0.3)
    assert tricks[-2] == approx(tricks[-1], abs=0.1)
    ((late, hasty, patient),) = figures(5)
    assert late + 0.08 < hasty < patient - 0.005
    ((several, one, *_),) = figures(6)
    assert one > several + 0.01
    hearing, hook = figures(7)
    assert hearing == approx([0.5] * 4, abs=0.15)
    assert hook[0] == approx(5, abs=0.5)
    assert hook[1] > hearing[1] + 1
    assert hook[2:] == approx(hearing[2:], abs=0.2)
    ((_, side, trump),) = figures(8)
    assert side > 0.9
    assert trump < 0.5


def test_the_ace_experiment_agrees_with_the_card_odds():
    odds = oh.card_odds(5, 20_000, seed=1).query("rank == 14 and not trump")
    assert figures(2)[0][1] == approx(odds.chance.item(), abs=0.02)


def test_a_gap_within_the_error_is_no_finding():
    assert Estimate(0.6, 0.01).above(Estimate(0.5, 0.01))
    assert not Estimate(0.6, 0.05).above(Estimate(0.5, 0.01))


@pytest.mark.parametrize("claim", CLAIMS, ids=lambda claim: claim.number)
def test_the_verdict_waits_for_a_guess_and_names_its_deals(claim):
    page = Page(oh.claim(claim.number))
    before = page.text + page.panel.stored()["image/svg+xml"]
    assert "Verdict" not in before
    assert "±" not in before
    page.click("Wrong").settle()
    assert f"The saying: “{claim.words}”" in page.text
    assert f"saying is {claim.verdict.lower()}, not what you guessed. {claim.moral}" in page.text
    for finding in page.panel.evidence.findings:
        assert finding.asked.endswith("?")
        answer = "✓ Yes." if finding.holds else "✗ No."
        assert f"{finding.asked} {answer} {finding.found}" in page.text
    assert "four club bots, with 20,000 deals" in page.text
    assert page.click("True").panel.guess == "Wrong"


def test_dealing_again_and_other_players():
    page = Page(oh.claim(8)).click("True").settle()
    first = page.panel.evidence
    assert page.click("Deal it all again").settle().panel.evidence != first
    assert "four strong bots" in page.click("Try it with strong bots").settle().text


@pytest.mark.parametrize("number", range(1, 9))
def test_a_claim_shows_a_cell_that_gets_its_figure(number):
    page = Page(oh.claim(number)).click("True").settle().click("Show the code")
    measure, label, code = RECIPES[number]
    assert " ".join(code.split()) in page.text
    *steps, last = code.splitlines()
    exec("\n".join(steps), names := {"oh": oh})
    figure = page.panel.evidence.measures[measure].figures[label].value
    within = 0.15 if figure > 1 else 0.08 if "range(300)" in code else 0.03
    assert eval(last, names) == pytest.approx(figure, abs=within)
