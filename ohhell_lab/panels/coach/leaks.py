"""Am I getting better? Where the points go, and the costliest mistakes to try again."""

from collections.abc import Iterable, Iterator
from functools import partial

from ...coach.advice import Advice, advice
from ...coach.leaks import Leak, judged, leaks_by
from ...coach.records import Record, Source, records
from ...coach.reviews import Decision, Review, StepResult
from ...draw.charts import Bar, bar_chart
from ...draw.markup import Drawing, Markup, joined, note, tag
from ...draw.notebook import seat_names
from ...draw.paper import grid
from ...odds.intervals import Z95
from ...rules.showing.words import count
from ...storage.reviews import Verdict
from ..controls import button, group, remark
from ..lessons.learner import Learner
from ..lessons.step import Step
from ..part import Job
from .reviewing import Retry

WORTH_PRACTISING = 1.0  # points
GAMES_CHARTED, IDEAS_SHOWN = 12, 7
NO_GAMES = "Finish a game at the table, and this shows where your points go."


class Leaks(Step):
    title = "Your leaks"

    def __init__(
        self,
        games: Source | Iterable[Source] | None,
        seat: int | None,
        learner: Learner | None = None,
    ) -> None:
        super().__init__(learner)
        self._asked = (list(games) if isinstance(games, Iterator) else games), seat
        self.on_refresh("")

    def on_refresh(self, _: str) -> None:
        self._games, self._passed_over = records(*self._asked)
        self._review: tuple[Record, Review] | None = None
        self._mastered = self.done()
        self._skipped = 0
        self._wanted: tuple[Record, Verdict] | None = None
        self._retry: Retry | None = None

    @property
    def _unreviewed(self) -> list[Record]:
        return [record for record in self._games if record.verdicts is None]

    def _mistakes(self) -> list[tuple[Record, Verdict]]:
        found = ((r, v) for _, r, v in judged(self._games) if v.cost >= WORTH_PRACTISING)
        unmastered = (each for each in found if _step(*each) not in self._mastered)
        return sorted(unmastered, key=lambda each: -each[1].cost)

    def job(self) -> Job | None:
        if waiting := self._unreviewed:
            if not self._review or self._review[0] is not waiting[0]:
                self._review = waiting[0], waiting[0].review()
            return Job(self._review[1].next_step(), partial(self._judged, *self._review))
        if self._wanted and not self._retry:
            record, verdict = self._wanted
            work = partial(advice, record.position(verdict)[0], record.bots)
            return Job(work, partial(self._pose, record, verdict))
        return None

    def _judged(self, record: Record, review: Review, finding: StepResult) -> None:
        review.add(finding)
        if review.done:
            record.keep(review)

    def _pose(self, record: Record, verdict: Verdict, found: Advice) -> None:
        if self._wanted == (record, verdict):
            view, move = record.position(verdict)
            names = record.names or seat_names(view)
            decision = Decision(verdict.round, view, move, found)
            self._retry = self.add("mistake", Retry(decision, names, f"Round {verdict.round}"))

    def on_practise(self, _: str) -> None:
        """One that was not got right comes back after the rest."""
        mistakes = self._mistakes()
        self._skipped += self._wanted in mistakes
        self._wanted = mistakes[self._skipped % len(mistakes)] if mistakes else None
        self._retry = None

    def on_leave(self, _: str) -> None:
        self._wanted = self._retry = None

    def acted(self) -> None:
        if self._wanted and self._retry and self._retry.right_first_time:
            self._mastered.add(step := _step(*self._wanted))
            self.record(step)

    def picture(self) -> Drawing:
        return note(NO_GAMES, 720)

    def announcement(self) -> str:
        return self._retry.announcement() if self._retry else ""

    def render(self) -> Markup:
        if waiting := self._unreviewed:
            done = len(self._games) - len(waiting)
            words = f"Reviewing game {done + 1} of {len(self._games)}. Each is done only once."
            part = self._review and len(self._review[1].judged) / self._review[1].total
            bar = tag(
                "progress", value=done + (part or 0) % 1, max=len(self._games), aria_label=words
            )
            return joined(tag("p", words), bar, self.alert())
        left = len(self._mistakes())
        if self._wanted:
            return joined(
                group(
                    button("Back to your leaks", "leave"),
                    button("Next mistake", "practise", data_again=True),
                    tag("span", f"{left} left. Each comes back until your first try is right."),
                ),
                self._retry.shown() if self._retry else tag("p", "Dealing…"),
                self.alert(),
            )
        return joined(
            self._summary() if any(judged(self._games)) else tag("p", NO_GAMES),
            group(
                bool(left)
                and button(f"Practise {count(left, 'mistake')}", "practise", kind="oh-main"),
                button("Look for new games", "refresh"),
            ),
            (tag("p", f"Passed over: {why}", class_="oh-small") for why in self._passed_over),
            self.alert(),
        )

    def _summary(self) -> Markup:
        kinds, ideas, games = (leaks_by(self._games, by) for by in ("kind", "idea", "game"))
        total = sum(leak.cost for leak in kinds.values())
        bars = [_bar(number, leak) for number, leak in list(games.items())[-GAMES_CHARTED:]]
        chart = bar_chart(
            "Points given away in ten decisions", "game", bars, percent=False, width=380
        )
        cautious = any(leak.caution for leak in kinds.values())
        return joined(
            tag("h3", f"In {count(len(games), 'game')} you gave away about {total:.0f} points"),
            remark(
                "Rows marked * rest on too few games or decisions to be sure." if cautious else ""
            ),
            group(
                _table("Decision", kinds),
                bool(ideas) and _table("Idea", dict(list(ideas.items())[:IDEAS_SHOWN])),
                chart.svg(),
                kind="oh-columns",
            ),
            tag(
                "p", "Each decision is judged as a hint is. ± is a 95% interval.", class_="oh-small"
            ),
        )


def _step(record: Record, verdict: Verdict) -> str:
    return f"mistake {record.key} {verdict.round}.{verdict.moves_before}"


def _bar(game: str | int, leak: Leak) -> Bar:
    mean, reach = 10 * leak.per_decision, 10 * Z95 * leak.error / leak.decisions
    return Bar(str(game), mean, max(mean - reach, 0), mean + reach)


def _table(heading: str, leaks: dict[str | int, Leak]) -> Markup:
    rows = (
        [
            str(name).capitalize() + (" *" if leak.caution else ""),
            f"{leak.mistakes} of {leak.decisions}" if heading == "Decision" else leak.mistakes,
            f"{leak.cost:.1f} ± {Z95 * leak.error:.1f}",
            leak.lesson or "",
        ]
        for name, leak in leaks.items()
    )
    return tag("div", grid([heading, "Mistakes", "Points", "Lesson"], rows, class_="oh-list"))


def leaks_panel(games: Source | Iterable[Source] | None = None, seat: int | None = None) -> Leaks:
    """Where your points go, over the games that you have finished at the table, or those given."""
    return Leaks(games, seat)
