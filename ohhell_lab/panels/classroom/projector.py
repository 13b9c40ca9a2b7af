"""Each activity as the class sees it on the board. No answer shows until it is revealed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar, Generic, cast

from ...classroom import results
from ...classroom.activity import Activity, Answer, Kind
from ...classroom.class_tables import TablesOf
from ...classroom.classroom import Classroom
from ...classroom.duplicate import SEAT, SEATS, Duplicate
from ...classroom.experiment import Experiment
from ...classroom.poll import Poll
from ...classroom.reading import Reading
from ...classroom.results import Mistake
from ...classroom.scorecards import Scorecard, ranking
from ...draw.charts import bar_chart, bid_bars, count_chart
from ...draw.evidence import closing_in
from ...draw.markup import Markup, joined, tag
from ...draw.paper import grid
from ...draw.sheet import signed
from ...draw.table import trump_words
from ...odds.intervals import give_or_take, wilson
from ...rules.showing.words import count, ordinal, together
from ..controls import fitted, group
from ..part import Job, Part, Urgency
from ..positions import copyable
from . import class_rules, scenes
from .coursework import Marks
from .no_network import HandedIn, Hands, NoNetwork, Tallies
from .poll_odds import PollOdds, chances_table, poll_odds

MISTAKES_SHOWN = 5
KEY = "Each deal shows bid/won, with a tick if it was made."
Cards = Mapping[str, Scorecard]


class Projected(Part, Generic[Kind]):
    """One activity on the board. The teacher's panel keeps `activity` and `answers` up to date."""

    reveals: ClassVar[tuple[str, ...]]  # the button for each step
    typed_in: ClassVar[type[NoNetwork] | None] = None  # for answers that come on paper

    def __init__(self, room: Classroom, activity: Activity, served: TablesOf | None) -> None:
        super().__init__()
        self.room, self.served, self.setup = room, served, cast(Kind, activity.setup)
        self.activity = activity
        self.answers: Sequence[Answer] = ()


class PollBoard(Projected[Poll]):
    reveals = "Reveal the bids", "Reveal the odds"
    typed_in = Hands
    _odds: PollOdds | None = None

    def job(self) -> Job | None:
        if self._odds or self.activity.revealed < 2:
            return None
        work = partial(poll_odds, self.setup)
        return Job(work, partial(setattr, self, "_odds"), Urgency.FIRST_ANSWER)

    def render(self) -> Markup:
        view, counts = self.setup.view, results.histogram(self.answers)
        revealed = self.activity.revealed
        if not revealed:
            asked = scenes.polled(view, self.narrow), scenes.held(view)
            return joined(
                asked,
                tag("p", f"What do you bid? {counts.total()} in so far.", class_="oh-ask"),
                class_rules.told(view.rules),
            )
        bids = range(view.cards + 1)
        charts = [count_chart("What the class bid", "bid", {str(bid): counts[bid] for bid in bids})]
        words = [tag("p", "Dealing…", class_="oh-middle")] if revealed > 1 else []
        if revealed > 1 and self._odds:
            odds = self._odds.simulated
            chances, points = bid_bars(view.cards, {each.move: each for each in odds.options})
            charts += [
                bar_chart(
                    "Chance of making it, simulated", "bid", chances, percent=True, width=300
                ),
                bar_chart("Points, on average", "bid", points, percent=False, width=300),
            ]
            words = [chances_table(self._odds), tag("p", self._odds.verdict, class_="oh-ask")]
            words += _poll_mistakes(self._odds, counts)
            words += [tag("p", odds.method, class_="oh-small"), copyable(view)]
        bids_made = together(list(map(str, view.bids_made))) if view.bids_made else ""
        heard = "a bid" if len(view.bids_made) == 1 else "bids"
        before = f", after {heard} of {bids_made}" if bids_made else ""
        trump = f"The {view.upcard} is turned" if view.upcard else trump_words(view)
        return joined(
            tag("p", f"{trump}{before}.", class_="oh-middle"),
            scenes.held(view),
            group((chart.svg() for chart in charts), kind="oh-charts"),
            words,
            class_rules.told(view.rules),
        )


def _poll_mistakes(found: PollOdds, counts: Counter[int]) -> list[Markup]:
    """A bid that the exact count favours is no mistake, whatever the simulation says."""
    odds, excused = found.simulated, found.best_by_counting
    wrong = [(bid, n) for bid, n in counts.most_common() if odds.cost(bid) and bid not in excused]
    return [
        tag(
            "p",
            f"The commonest mistake: {count(n, 'pupil')} bid {bid}, which gives away "
            f"{odds.cost(bid):.1f} points. {odds.of(bid).reason}",
            class_="oh-remark",
        )
        for bid, n in wrong[:1]
    ]


class ExperimentBoard(Projected[Experiment]):
    reveals = ("Show the exact chance",)
    typed_in = Tallies

    def render(self) -> Markup:
        trial, revealed, narrow = self.setup.trial, self.activity.revealed, self.narrow
        totals, exact = results.pooled(self.answers), trial.exact if revealed else None
        path = [(deals, wins / deals) for deals, wins in totals]
        said = "No deals yet."
        if totals:
            deals, wins = totals[-1]
            low, high = wilson(wins / deals, deals)
            said = f"It has won {wins:,} of {count(deals, 'deal')}: {wins / deals:.1%}"
            said += f" (95% interval: {float(low):.0%} to {float(high):.0%})."
        return joined(
            tag("p", trial.setting, " How often does it win?", class_="oh-prompt"),
            tag("p", said, class_="oh-ask"),
            group(fitted(closing_in(path, exact, 340 if narrow else 800), narrow), kind="oh-felt"),
            exact is not None and tag("p", f"The exact chance is {exact:.2%}.", class_="oh-ask"),
        )


class LessonBoard(Projected[Reading]):
    reveals = ("Show the wrong answers",)

    def render(self) -> Markup:
        lesson = self.room.lessons().get(self.setup.file)
        marks = self.add("marks", Marks(self.room, lesson, bool(self.activity.revealed)))
        heading = lesson.heading if lesson else self.setup.in_brief
        return joined(tag("p", heading, class_="oh-ask"), marks.shown())


class RankingBoard(Projected[Duplicate]):
    """A duplicate: how many have finished, and then the ranking and the commonest mistakes."""

    reveals = ("End it, and show the ranking",)
    typed_in = HandedIn

    def __init__(self, room: Classroom, activity: Activity, served: TablesOf | None) -> None:
        super().__init__(room, activity, served)
        self._decisions: dict[object, results.SharedDecision] = {}
        self._judged: dict[object, list[Mistake]] = {}
        self._decided: Sequence[Answer] = ()

    def catch_up(self) -> bool:
        """A late result code changes the decisions' keys."""
        if (revealed := self.answers if self.activity.revealed else ()) is not self._decided:
            found = results.commonest_decisions(self.setup.games(revealed))
            self._decisions = {(d.view, frozenset(d.choices.items())): d for d in found}
            self._decided = revealed
        return False

    def job(self) -> Job | None:
        for key, decision in self._decisions.items():
            if key not in self._judged:
                done = partial(self._judged.__setitem__, key)
                return Job(partial(results.mistakes_at, decision), done)
        return None

    def render(self) -> Markup:
        setup, cards = self.setup, self.setup.scorecards(self.answers)
        if not self.activity.revealed:
            done = sum(map(setup.is_finished, cards.values()))
            bots = count(setup.rules.players - 1, "bot")
            same = f"Everybody has the same four deals, against the same {bots}."
            return joined(
                tag("p", same, class_="oh-prompt"),
                tag("p", f"{len(cards)} started, {done} finished.", class_="oh-ask"),
                class_rules.told(setup.rules),
            )
        seats, rankings = sorted({SEAT, *(card.seat for card in cards.values())}), []
        for seat in seats:
            par = {"(a club bot in your seat)": Scorecard.of(setup.par, SEAT)}
            title = f"With {SEATS[seat]}’s cards" if len(seats) > 1 else ""
            rankings.append(
                ranked(cards, seat, len(setup.deals), par if seat == SEAT else {}, title)
            )
        real = any(card.real for card in cards.values())
        people = real and " Those with real cards played people, not the bots."
        found = [mistake for key in self._decisions for mistake in self._judged.get(key, ())]
        return joined(
            rankings,
            tag("p", KEY, people, class_="oh-small"),
            class_rules.told(setup.rules),
            _mistakes(found, bool(self.job())),
        )


def ranked(cards: Cards, seat: int, deals: int, par: Cards, title: str) -> Markup:
    """Those who held that seat's cards, and below them the bot in `par`."""
    head = ["Pupil", *(f"Deal {n}" for n in range(1, deals + 1)), "Points"]
    placed = {f"{ordinal(n)} · {name}": cards[name] for name, n in ranking(cards, seat).items()}
    rows = [_row(label, card, deals) for label, card in {**placed, **par}.items()]
    table = grid(head, rows, class_="oh-list oh-big oh-names")
    return joined(
        bool(title) and tag("h3", title),
        group(table, kind="oh-sideways", tabindex=0, role="group", aria_label=title or "Ranking"),
    )


def _row(label: str, card: Scorecard, deals: int) -> list[object]:
    cells = [f"{d.bid}/{d.won}{' ✓' if d.bid == d.won else ''}" if d else "–" for d in card.deals]
    who = joined(label, card.real and tag("small", " (real cards)"))
    return [who, *cells, *["…"] * (deals - len(cells)), signed(card.total, "")]


def _mistakes(found: Sequence[Mistake], judging: bool) -> Markup:
    worst = sorted(found, key=lambda m: (-m.pupils, -m.advice.cost(m.move)))[:MISTAKES_SHOWN]
    method = (
        f"Of the {results.POSITIONS_JUDGED} positions that most pupils reached, each judged as a "
        "hint is, against the club bots that they played. ± is a 95% interval."
    )
    said = "Judging…" if judging else method if found else "None worth a word."
    heading = tag("h3", "The commonest mistakes")
    return joined(heading, map(_mistake, worst), tag("p", said, class_="oh-small"))


def _mistake(mistake: Mistake) -> Markup:
    (deal, view, choices), move, judged = mistake
    where = "the bid" if view.bidding else f"trick {len(view.tricks) + 1}"
    did = f"bid {move}" if view.bidding else f"played the {move}"
    trick = f" on {' '.join(str(play.card) for play in view.trick)}" if view.trick else ""
    holding, trump = view.hand or "a card blind", view.trump.word if view.trump else "no"
    return tag(
        "p",
        tag("b", f"Deal {deal}, {where}. "),
        f"Holding {holding} with {trump} trump, "
        f"{mistake.pupils} of {choices.total()} {did}{trick}, giving away "
        f"{judged.cost(move):.1f} {give_or_take(judged.of(move).gap_error, 1)} points. ",
        tag("b", judged.verdict),
        f" {judged.options[0].reason}",
        class_="oh-remark",
    )
