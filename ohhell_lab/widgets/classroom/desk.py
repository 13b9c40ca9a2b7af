"""The teacher's forms: starting an activity, taking answers with no network, and the register."""

from collections.abc import Mapping, Sequence

from ...classroom import results
from ...classroom.duplicate import SEAT, Duplicate
from ...classroom.poll import Poll
from ...classroom.records import Activity, Answer, games
from ...draw.markup import Markup, joined, tag
from ...draw.paper import grid
from ...draw.qr import qr_code
from ...rules.errors import count
from ..controls import Form, button, group, textarea, textbox

FIELDS = {
    **{"hand": "♠A8 ♥K4 ♣9", "upcard": "3♠", "bids": "1 0", "number": ""},
    **{"card": "A♥", "turned": "5♠", "each": "10", "codes": "", "wins": "", "deals": ""},
}


def invitation(link: str, code: str) -> Markup:
    words = group(
        tag("p", "Go to"),
        tag("p", link, class_="oh-huge"),
        tag("p", "and type the class code"),
        tag("p", code, class_="oh-huge oh-result"),
        kind="oh-stack",
    )
    return group(qr_code(f"{link}/?code={code}").svg(), words, kind="oh-invitation")


def starting(form: Form, kind: str) -> Markup:
    about, fields = {
        "poll": (
            "Everybody sees one hand and commits to a bid. Then you reveal the bids, and the odds.",
            [
                textbox(form, "hand", "The hand"),
                textbox(form, "upcard", "The turned card"),
                textbox(form, "bids", "Earlier bids, if any"),
                button("Deal me another hand", "deal_hand"),
            ],
        ),
        "duplicate": (
            "Everybody plays the same four deals, with no undo or hint. It takes about ten "
            "minutes.",
            [textbox(form, "number", "Deal number", "a fresh one")],
        ),
        "experiment": (
            "Everybody leads one card a few times, and the results add up on the board.",
            [
                textbox(form, "card", "The card led"),
                textbox(form, "turned", "The turned card"),
                textbox(form, "each", "Deals for each pupil"),
            ],
        ),
    }[kind]
    start = button(f"Start the {kind}", "start", kind, "oh-main")
    return joined(tag("p", about), group(fields, kind="oh-grid"), group(start))


def no_network(form: Form, activity: Activity) -> Markup:
    setup = activity.setup
    if isinstance(setup, Poll):
        hands = (textbox(form, f"hands{n}", f"Hands up for {n}") for n in setup.view.legal_moves())
        return joined(
            group(hands, kind="oh-grid"),
            group(button("Count these hands", "hands", kind="oh-main")),
        )
    if isinstance(setup, Duplicate):
        return joined(
            tag("p", "Pupils open class/duplicate.ipynb, and type the deal number"),
            tag("p", setup.number, class_="oh-huge"),
            textarea(form, "codes", "What they hand in, one to a line", "Sam: 1K7Q-2MXA-9FD"),
            group(button("Check these codes", "codes", kind="oh-main")),
        )
    return group(
        textbox(form, "wins", "Wins"),
        textbox(form, "deals", "out of how many deals"),
        button("Add them", "tally", kind="oh-main"),
        button("Take the last back", "take_back"),
    )


def register(
    pupils: Mapping[int, str], activity: Activity | None, answers: Sequence[Answer], leaving: int
) -> Markup:
    """An answer shows only once it is revealed, since this may be on the board."""
    said = _answers_in_words(activity, answers) if activity else {}
    rows = (
        [
            name,
            said.get(name, ""),
            button(
                "Yes, with their answers",
                "remove",
                n,
                aria_label=f"Really remove {name}",
                data_focus=True,
            )
            if n == leaving
            else button("Remove", "remove", n, aria_label=f"Remove {name}"),
        ]
        for n, name in pupils.items()
    )
    return (
        grid(["Pupil", "Answer", "Remove"], rows, class_="oh-list")
        if pupils
        else tag("p", "Nobody yet.")
    )


def _answers_in_words(activity: Activity, answers: Sequence[Answer]) -> dict[str | None, str]:
    if isinstance(activity.setup, Poll):
        return {a.nickname: f"bid {a.entry['bid']}" if activity.revealed else "✓" for a in answers}
    if isinstance(activity.setup, Duplicate):
        return {
            name: count(game.totals[SEAT], "point")
            if activity.revealed
            else "✓"
            if game.over
            else f"on deal {len(game.rounds)}"
            for name, game in games(activity.setup, answers).items()
        }
    own = {a.nickname: [b for b in answers if b.nickname == a.nickname] for a in answers}
    return {
        name: "won {1} of {0}".format(*results.pooled(theirs)[-1]) for name, theirs in own.items()
    }


def practice(tries: Sequence[tuple[str, str, int, int]]) -> Markup:
    topics: dict[str, tuple[int, int, int]] = {}
    for topic, _, tried, correct in tries:
        pupils, total, wrong = topics.get(topic, (0, 0, 0))
        topics[topic] = pupils + 1, total + tried, wrong + tried - correct
    rows = [[topic, *topics[topic]] for topic in sorted(topics, key=lambda t: -topics[t][2])]
    table = grid(["Practice", "Pupils", "First tries", "Wrong"], rows, class_="oh-list")
    return joined(tag("h3", "Where practice goes wrong"), table) if rows else Markup()
