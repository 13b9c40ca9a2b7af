"""A learner's practice, as their progress keeps it: the latest answers, and the misses."""

from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

RESULTS = RIGHT, HELPED, MISSED = "right", "helped", "missed"
MOST_ANSWERS = 200
MOST_MISSES = 200


class PracticeAnswer(NamedTuple):
    """How a first try at one puzzle went."""

    day: date
    kind: str  # of decision
    result: str


class Miss(NamedTuple):
    """A puzzle that was missed, and is to come back."""

    position: str
    kind: str
    idea: str
    seen: date  # when it was last tried
    streak: int  # the times in a row that it has since been got right


@dataclass(frozen=True)
class PracticeLog:
    """What is kept of a learner's practice. Both lists have the oldest first."""

    dealt: int = 0  # the fresh puzzles so far, so that a seeded panel carries on
    answers: tuple[PracticeAnswer, ...] = ()
    misses: tuple[Miss, ...] = ()

    def __post_init__(self) -> None:
        vars(self).update(answers=self.answers[-MOST_ANSWERS:], misses=self.misses[-MOST_MISSES:])

    @classmethod
    def of(cls, body: dict[str, Any]) -> "PracticeLog":
        answers = (
            PracticeAnswer(**each | {"day": date.fromisoformat(each["day"])})
            for each in body["answers"]
        )
        misses = (
            Miss(**each | {"seen": date.fromisoformat(each["seen"])}) for each in body["misses"]
        )
        log = cls(body["dealt"], tuple(answers), tuple(misses))
        counts = [log.dealt, *(miss.streak for miss in log.misses)]
        words = [answer.kind for answer in log.answers]
        words += [word for miss in log.misses for word in (miss.position, miss.kind, miss.idea)]
        if not (
            all(type(number) is int and number >= 0 for number in counts)
            and all(type(word) is str for word in words)
            and all(answer.result in RESULTS for answer in log.answers)
        ):
            raise ValueError("its practice makes no sense")
        return log

    def body(self) -> dict[str, Any]:
        return {
            "dealt": self.dealt,
            "answers": [each._asdict() | {"day": str(each.day)} for each in self.answers],
            "misses": [each._asdict() | {"seen": str(each.seen)} for each in self.misses],
        }

    def merged(self, other: "PracticeLog") -> "PracticeLog":
        """With all that either holds. To merge the same again changes nothing.

        Each day's answers come from whichever has more of them, and each miss from whichever tried
        it later.
        """
        answers: list[PracticeAnswer] = []
        for day in sorted({answer.day for answer in self.answers + other.answers}):
            ours, theirs = ([a for a in log.answers if a.day == day] for log in (self, other))
            answers += theirs if len(theirs) > len(ours) else ours
        by_date = sorted(other.misses + self.misses, key=lambda miss: miss.seen)
        latest = {miss.position: miss for miss in by_date}
        misses = sorted(latest.values(), key=lambda miss: miss.seen)
        return PracticeLog(max(self.dealt, other.dealt), tuple(answers), tuple(misses))
