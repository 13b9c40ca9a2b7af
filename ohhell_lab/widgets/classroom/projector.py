"""Each activity as the class sees it on the board. No answer shows until it is revealed."""

from collections.abc import Sequence

from ...classroom import results
from ...classroom.duplicate import SEAT, Duplicate
from ...classroom.experiment import Experiment
from ...classroom.poll import Poll
from ...classroom.records import Answer, games
from ...classroom.results import Mistake
from ...draw.charts import bar_chart, bid_bars, count_chart
from ...draw.evidence import closing_in
from ...draw.markup import Markup, joined, tag
from ...draw.paper import grid
from ...odds.trust import Z95, wilson
from ...odds.words import ordinal, together
from ...rules.errors import count
from ...rules.game import Game
from ..controls import group, responsive
from . import scenes

MISTAKES_SHOWN = 5


def poll(setup: Poll, answers: Sequence[Answer], revealed: int) -> Markup:
    view, counts = setup.view, results.histogram(answers)
    if not revealed:
        asked = scenes.felt(view), scenes.held(view)
        return joined(
            asked, tag("p", f"What do you bid? {counts.total()} in so far.", class_="oh-ask")
        )
    bids = range(view.cards + 1)
    charts = [count_chart("What the class bid", "bid", {str(bid): counts[bid] for bid in bids})]
    words = []
    if revealed > 1:
        odds = results.poll_odds(setup)
        figures = {
            o.move: (o.chance, o.points, o.error, o.points_error, o.best) for o in odds.options
        }
        chances, points = bid_bars(view.cards, figures)
        charts += [
            bar_chart("Chance of making it", "bid", chances, percent=True, width=300),
            bar_chart("Points, on average", "bid", points, percent=False, width=300),
        ]
        words = [tag("p", odds.verdict, class_="oh-ask"), *_poll_mistakes(setup, answers)]
        words.append(tag("p", odds.method, class_="oh-small"))
    before = f", after bids of {together(list(map(str, view.bids_made)))}" * bool(view.bids_made)
    return joined(
        tag(
            "p",
            f"The {view.upcard} is turned{before}." if view.upcard else "No trump.",
            class_="oh-middle",
        ),
        scenes.held(view),
        group((chart.svg() for chart in charts), kind="oh-charts"),
        words,
    )


def _poll_mistakes(setup: Poll, answers: Sequence[Answer]) -> list[Markup]:
    odds = results.poll_odds(setup)
    wrong = [(bid, n) for bid, n in results.histogram(answers).most_common() if odds.cost(bid)]
    return [
        tag(
            "p",
            f"The commonest mistake: {count(n, 'pupil')} bid {bid}, which gives away "
            f"{odds.cost(bid):.1f} points. {odds.of(bid).reason}",
            class_="oh-remark",
        )
        for bid, n in wrong[:1]
    ]


def experiment(setup: Experiment, answers: Sequence[Answer], revealed: int) -> Markup:
    totals, exact = results.pooled(answers), setup.trial.exact if revealed else None
    path = [(deals, wins / deals) for deals, wins in totals]
    said = "No deals yet."
    if totals:
        deals, wins = totals[-1]
        low, high = wilson(wins / deals, deals)
        said = f"It has won {wins:,} of {count(deals, 'deal')}: {wins / deals:.1%}"
        said += f" (95% interval: {float(low):.0%} to {float(high):.0%})."
    return joined(
        tag("p", setup.trial.setting, " How often does it win?", class_="oh-prompt"),
        tag("p", said, class_="oh-ask"),
        group(
            responsive(closing_in(path, exact, 800), closing_in(path, exact, 340)), kind="oh-felt"
        ),
        exact is not None and tag("p", f"The exact chance is {exact:.2%}.", class_="oh-ask"),
    )


def duplicate(setup: Duplicate, answers: Sequence[Answer], revealed: int) -> Markup:
    played = games(setup, answers)
    if not revealed:
        done = sum(game.over for game in played.values())
        return joined(
            tag(
                "p",
                "Everybody has the same four deals, against the same three bots.",
                class_="oh-prompt",
            ),
            tag("p", f"{len(played)} started, {done} finished.", class_="oh-ask"),
        )
    head = ["Pupil", *(f"Deal {n}" for n in range(1, len(setup.deals) + 1)), "Points"]
    rows = [
        _row(f"{ordinal(place)} · {name}", game) for place, name, game in results.ranking(played)
    ]
    ranking = grid(
        head, [*rows, _row("(a club bot in your seat)", setup.par)], class_="oh-list oh-big"
    )
    return joined(
        group(ranking, kind="oh-sideways", tabindex=0, role="group", aria_label="Ranking"),
        tag("p", "Each deal shows bid/won, with a tick if it was made.", class_="oh-small"),
    )


def _row(label: str, game: Game) -> list[object]:
    done = [(r.bids[SEAT], r.won[SEAT]) for r in game.rounds if r.over]
    cells = [f"{bid}/{won}" + " ✓" * (bid == won) for bid, won in done]
    return [label, *cells, *["…"] * (len(game.rules.sizes) - len(done)), game.totals[SEAT]]


def mistakes(found: Sequence[Mistake], judging: bool) -> Markup:
    worst = sorted(found, key=lambda m: (-m.pupils, -m.advice.cost(m.move)))[:MISTAKES_SHOWN]
    method = (
        f"Of the {results.POSITIONS_JUDGED} positions that most pupils reached, each judged on at "
        "least 300 deals of the hidden cards against club bots. ± is a 95% interval."
    )
    return joined(
        tag("h3", "The commonest mistakes"),
        map(_mistake, worst),
        tag(
            "p",
            "Judging…" if judging else method if found else "None worth a word.",
            class_="oh-small",
        ),
    )


def _mistake(mistake: Mistake) -> Markup:
    (deal, view, choices), move, advice = mistake
    where = "the bid" if view.bidding else f"trick {len(view.tricks) + 1}"
    did = f"bid {move}" if view.bidding else f"played the {move}"
    trick = f" on {' '.join(str(play.card) for play in view.trick)}" * bool(view.trick)
    reach = Z95 * (advice.of(move).points_error ** 2 + advice.options[0].points_error ** 2) ** 0.5
    return tag(
        "p",
        tag("b", f"Deal {deal}, {where}. "),
        f"Holding {view.hand} with {view.trump.word if view.trump else 'no'} trump, "
        f"{mistake.pupils} of {choices.total()} {did}{trick}, giving away "
        f"{advice.cost(move):.1f} ± {reach:.1f} points. ",
        tag("b", advice.verdict),
        f" {advice.options[0].reason}",
        class_="oh-remark",
    )
