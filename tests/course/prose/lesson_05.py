from math import comb

import numpy as np
from pytest import approx  # noqa: PT013

import ohhell_lab as oh
from ohhell_lab.course.exercises import EXERCISES
from ohhell_lab.course.question import Attempt

ACE = float(oh.one_card_odds("A♥", "5♠"))


def binomial(tries, chance, counts):
    return sum(comb(tries, n) * chance**n * (1 - chance) ** (tries - n) for n in counts)


def reach(chance, deals):
    return 1.96 * (chance * (1 - chance) / deals) ** 0.5


def last_column(run):
    return [float(line.split()[-1]) for line in run.printed.splitlines()[1:]]


def check_the_guess(text):
    assert binomial(100, 0.43, (42, 43, 44)) == approx(1 / 4, abs=0.02)
    low, high = text.figures("counts as far out as {} or {}")
    assert 1 - binomial(100, 0.43, range(int(low) + 1, int(high))) > 0.1


def check_the_ace(text):
    text.says("wins {} of the time. Now deal it", ACE)
    text.says("which wins {} of the time", ACE)
    (deals,) = text.figures("About {} deals nearly always do")
    text.says("you within {} percentage points", 100 * reach(ACE, deals))
    first = text.run("wins += 1").value
    text.says("It won {} of the deals", first)
    (other,) = text.tries("Change the seed to `{}`", "random.seed({})")
    assert other.value != first
    assert len([line for line in text.cell("wins += 1").splitlines() if line]) == 10
    assert float(oh.one_card_odds("K♥", "5♠")) == approx(comb(50 - 13, 3) / comb(50, 3))


def check_the_wobble(text):
    text.says("`9 ** {}` is 3", 1 / 2)
    rows = np.loadtxt(text.run("power = 1").printed.splitlines()[1:])
    assert rows[:, 1] == approx(ACE, abs=0.002)
    assert rows[:-1, 2] / rows[1:, 2] == approx(2, abs=0.1)
    runs = text.tries("Try `power` at {}, {} and {}", "power = {}")
    squared, root, lower = map(last_column, runs)
    assert (squared, lower) == (sorted(squared), sorted(lower, reverse=True))
    assert root == approx([np.mean(root)] * 4, abs=0.02)
    text.says("stays near {}, which is the square root of {} × {}", np.mean(root), ACE, 1 - ACE)
    text.says(
        "{} deals pin a chance down to within {} percentage points", 2_500, 100 * reach(0.5, 2_500)
    )
    text.says("About {} give a chance to within {} percentage point", 10_000, 1)
    assert reach(0.5, 10_000) < 0.01
    attempt = Attempt(EXERCISES["5c"])
    attempt.enter("10_000")
    assert attempt.right


def check_the_intervals(text):
    text.says("standard errors ({}, to be fussy)", 1.959964)
    missed = text.run("deals = 400").names["missed"]
    text.says("You would expect {}, and {} missed", 40 / 20, missed[:40].sum())
    text.says("about one batch in {}", round(1 / (1 - binomial(40, 0.05, range(4)))))
    (bigger,) = text.tries("Change `deals` to {}", "deals = {}\n# Your")
    assert [missed.mean(), bigger.names["missed"].mean()] == approx([0.05, 0.05], abs=0.007)


def check_the_friend_s_mistake(text):
    forgetful = comb(39, 3) / comb(50, 3)
    margin = reach(forgetful, 1_000_000)
    text.says("says {} ± {}", forgetful, margin)
    text.says("off by {} times as much", (forgetful - ACE) / 0.001)


def check_the_last_two_simulations(text):
    text.says("About one hand in four: {}", oh.void_odds(5, "trump"))
    text.says("The exact {} is inside", ACE)
    names = text.run("cards_frame()").names
    assert abs(names["share"] - ACE) < reach(names["share"], len(names["aces"]))
