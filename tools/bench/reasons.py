"""Do the coach's reasons tell moves apart, and how often does a named idea explain a gap?

`python -m tools.bench.reasons SEED` prints a sheet of fresh hints, for a reader to judge.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

import loky
import numpy as np

import ohhell_lab as oh
from ohhell_lab.coach.advice import Advice, advice
from ohhell_lab.odds.chunks import WORKER_SETTINGS

from . import Row
from .strength import SEED

POSITIONS, GAP = 240, 0.5
ON_A_SHEET = 60
SCORINGS = ("classic", "soft", "harsh")
NAMES = ("Ada", "Bo", "Cy", "Dee", "Eve")


def random_position(number: int, rules: oh.Rules = oh.CLASSIC) -> oh.View:
    """A choice from a round of 3 to 7 cards between `people`."""
    rng, people = np.random.default_rng(number), oh.bot("people", number)
    now, choices = oh.Round.deal(int(rng.integers(3, 8)), rules=rules, seed=SEED + number), []
    while not now.over:
        choices += [now.view()] if len(now.legal_moves()) > 1 else []
        now = now.after(people(now.view()))
    return choices[rng.integers(len(choices))]


def hint(number: int) -> Advice:
    return advice(random_position(number))


def struck_out(reason: str) -> str:
    return re.sub(r"\w+[♠♥♦♣]|[<>]?\d+%?|(spade|heart|diamond|club)s?", "", reason)


def rows() -> Iterator[Row]:
    hints = list(loky.get_reusable_executor(env=WORKER_SETTINGS).map(hint, range(POSITIONS)))
    gaps = [(one, o) for one in hints for o in one.options if one.cost(o.move) > GAP]
    telling = {one for one, _ in gaps}
    alike = {a for a, o in gaps if struck_out(o.reason) == struck_out(a.options[0].reason)}
    work = "Positions where a clearly worse move reads like the best"
    yield Row(work, f"{len(alike)} of {len(telling)}", "under 5%", len(alike) < 0.05 * len(telling))
    for kind, bidding in (("cards", False), ("bids", True)):
        ideas = Counter(o.idea for one, o in gaps if one.view.bidding == bidding)
        named = ideas.total() - ideas.pop("", 0)
        total = sum(one.view.bidding == bidding for one, _ in gaps)
        each = "; ".join(f"{idea} {times}" for idea, times in ideas.most_common())
        yield Row(f"Gaps between {kind} with a named idea", f"{named} of {total} ({each})")


def real_choices(seed: int, scoring: str) -> Iterator[Advice]:
    """At three to five players, positions in which some move gives away over half a point."""
    for number in count(1_000 * (len(SCORINGS) * seed + SCORINGS.index(scoring) + 1)):
        rules = oh.CLASSIC.replace(scoring=scoring, players=(4, 5, 4, 3)[number % 4])
        found = advice(random_position(number, rules))
        if any(found.cost(option.move) > GAP for option in found.options):
            yield found


def on_the_sheet(found: Advice) -> Iterator[str]:
    view = found.view
    yield view.text
    yield f"You are {NAMES[view.seat]}, and hold {view.hand}. Trump: {view.trump}."
    yield "; ".join(
        f"{NAMES[seat]} bid {view.bids[seat]}, won {view.won[seat]}"
        for seat in view.bidding_order
        if view.bids[seat] is not None
    )
    for trick in filter(None, (*view.tricks, view.trick)):
        cards = ", ".join(f"{NAMES[seat]} {card}" for seat, card in trick)
        yield f"{'This' if trick == view.trick else 'Earlier'} trick: {cards}"
    yield f"FIRST LINE: {' '.join(found.headline(NAMES))}"
    for option in found.options:
        words = option.why.evidence if option is found.options[0] else option.why.words
        figures = f"made {option.chance:.0%}, {option.points:.1f} points"
        yield f"  {option.move} ({figures}): {words.format(*NAMES)}"


if __name__ == "__main__":
    each = (real_choices(int(sys.argv[1]), scoring) for scoring in SCORINGS)
    sheet = (found for some in each for found in islice(some, ON_A_SHEET // len(SCORINGS)))
    for number, found in enumerate(sheet, 1):
        print(f"\n## {number}", *filter(None, on_the_sheet(found)), sep="\n")
