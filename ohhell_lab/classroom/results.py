"""What a class's answers add up to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..coach.advice import Advice, advice
from ..rules.game import Game
from ..rules.view import Move, View
from .activity import Answer
from .duplicate import SEAT

POSITIONS_JUDGED = 20  # the ones that most pupils reached
WORTH_MENTIONING = 0.3  # points


def histogram(answers: Sequence[Answer]) -> Counter[int]:
    counts = Counter[int]()
    for _, _, entry in answers:
        counts[entry["bid"]] += entry.get("hands", 1)
    return counts


def pooled(answers: Sequence[Answer]) -> list[tuple[int, int]]:
    """The deals and the wins so far, after each answer."""
    deals = accumulate(answer.entry["deals"] for answer in answers)
    wins = accumulate(answer.entry["wins"] for answer in answers)
    return list(zip(deals, wins, strict=True))


class SharedDecision(NamedTuple):
    """One position of a duplicate, and how many pupils made each move there."""

    deal: int  # from 1
    view: View
    choices: Counter[Move]


class Mistake(NamedTuple):
    """A costly move that some pupils made, with the advice for its position."""

    decision: SharedDecision
    move: Move
    advice: Advice

    @property
    def pupils(self) -> int:
        return self.decision.choices[self.move]


def commonest_decisions(played: Mapping[str, Game]) -> list[SharedDecision]:
    found: dict[tuple[int, tuple[Move, ...]], SharedDecision] = {}
    for game in played.values():
        for deal, whole_round in enumerate(game.rounds, 1):
            moves = whole_round.moves
            for n in (n for n, seat in enumerate(whole_round.movers) if seat == SEAT):
                if (key := (deal, moves[:n])) not in found:
                    view = whole_round.rewind().after(*moves[:n]).view()
                    found[key] = SharedDecision(deal, view, Counter())
                found[key].choices[moves[n]] += 1
    real = (decision for decision in found.values() if len(decision.view.legal_moves()) > 1)
    return sorted(real, key=lambda decision: -decision.choices.total())[:POSITIONS_JUDGED]


def mistakes_at(decision: SharedDecision) -> list[Mistake]:
    """Judged as a hint would be: on what the pupils could see, and not on how it turned out."""
    judged = advice(decision.view, "club")  # which sits in every other seat of a duplicate
    costly = (move for move in decision.choices if judged.cost(move) > WORTH_MENTIONING)
    return [Mistake(decision, move, judged) for move in costly]
