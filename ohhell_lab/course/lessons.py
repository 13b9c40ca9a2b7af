"""The map of the course: each lesson, and the things to be done in it."""

from dataclasses import dataclass

from .exercises import EXERCISES, lesson_of

RUN = 5  # right in a row, to have done a drill
PUZZLES_A_THEME = 3


@dataclass(frozen=True)
class Lesson:
    number: int
    title: str
    question: str
    drills: tuple[str, ...] = ()
    claims: tuple[int, ...] = ()
    themes: tuple[str, ...] = ()  # of puzzles

    @property
    def file(self) -> str:
        return f"{self.number:02}-{'-'.join(self.title.lower().replace(',', '').split())}.ipynb"

    @property
    def exercises(self) -> list[str]:
        return [name for name in EXERCISES if lesson_of(name) == self.number]

    def steps(self, done: set[str]) -> dict[str, bool]:
        """Each thing to do, in words, and whether it is among those done."""
        solved = {t: sum(step.startswith(f"puzzle {t} ") for step in done) for t in self.themes}
        names = [
            *(f"exercise {name}" for name in self.exercises),
            *(f"drill {kind}" for kind in self.drills),
            *(f"claim {number}" for number in self.claims),
        ]
        return {name: name in done for name in names} | {
            f"{PUZZLES_A_THEME} {theme} puzzles": n >= PUZZLES_A_THEME
            for theme, n in solved.items()
        }


LESSONS = (
    Lesson(0, "Start here", "What is this game?"),
    Lesson(1, "Tricks and trump", "Who wins this trick?", drills=("winner", "legal")),
    Lesson(2, "Bids, the hook and the score", "Why must somebody miss?", drills=("score", "hook")),
    Lesson(3, "A whole game", "How does the game change as hands grow?", ("over-under", "duck")),
    Lesson(4, "One card", "Can we work out the odds exactly?", drills=("one-card",), claims=(8,)),
    Lesson(5, "Trusting a simulation", "How many deals are enough?"),
    Lesson(6, "Hand size and trump length", "What is a hand worth?", claims=(2, 3, 6)),
    Lesson(
        7,
        "Listening to the table",
        "What do the other bids tell me?",
        claims=(4, 7),
        themes=("bid-it", "the-hook"),
    ),
    Lesson(
        8,
        "Playing for exactly",
        "How do I win two and not three?",
        claims=(5,),
        themes=("take-it-early", "shed-the-danger-card", "draw-trump", "stay-at-zero"),
    ),
    Lesson(9, "Luck or skill", "Did I play badly, or just lose?", claims=(1,)),
    Lesson(10, "House rules", "What does one rule change?"),
    Lesson(11, "Build a bot", "Can I beat the club player?"),
)
