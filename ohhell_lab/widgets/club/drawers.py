"""The pad's forms: a new night, a correction, comings and goings, and other nights."""

from collections.abc import Sequence
from pathlib import Path

from ...club.night import Night, PadRound
from ...club.pad import ScorePad
from ...club.sheets.read import SUFFIXES
from ...draw.markup import Markup, joined, tag
from ...draw.pad import standings_words
from ...rules.errors import count
from ...rules.house import MAX_CARDS
from ...rules.scoring import SCORINGS
from .. import rules_form
from ..controls import Form, button, entry, group, menu, numbers, select, textbox, upload

MOST_LISTED = 30


def new_night(form: Form) -> Markup:
    seats = range(int(form["players"]))
    names = {str(n): form[f"name{n}"].strip() or f"Player {n + 1}" for n in seats}
    return joined(
        tag("h3", "A new night"),
        rules_form.presets(),
        group(rules_form.game_fields(form), kind="oh-grid"),
        tag("p", tag("b", "Who is playing?"), " Go round the table clockwise."),
        group((textbox(form, f"name{n}", f"Player {n + 1}") for n in seats), kind="oh-grid"),
        group(
            select(form, "first", "First to deal", {"": "The last player"} | names),
            textbox(form, "title", "A title, if you like", "Friday at Bo’s"),
            rules_form.round_fields(form),
            kind="oh-grid",
        ),
        group(button("Start the night", "start", kind="oh-main")),
    )


def correction_fields(played: PadRound) -> dict[str, str]:
    fields = {"fix_cards": str(played.cards), "fix_dealer": played.dealer or ""}
    for n, name in enumerate(played.players):
        fields[f"fix_bid{n}"] = str(played.bids.get(name, ""))
        fields[f"fix_won{n}"] = str(played.won.get(name, ""))
    return fields


def correction(form: Form, night: Night) -> Markup:
    played = night.rounds[int(form["fix_round"]) - 1]
    rounds = {
        str(n): f"{n}: {count(each.cards, 'card')}"
        for n, each in enumerate(night.rounds[: night.finished + 1], 1)
    }
    dealers = ({} if played.dealer else {"": "Not known"}) | {name: name for name in played.players}
    most = max(played.cards, int(form["fix_cards"]))
    tricks = {"": "–"} | numbers(range(most + 1))
    rows = (
        tag(
            "tr",
            tag("th", name, scope="row"),
            tag("td", menu(form, f"fix_bid{n}", tricks, aria_label=f"{name} bid")),
            tag("td", menu(form, f"fix_won{n}", tricks, aria_label=f"{name} won")),
        )
        for n, name in enumerate(played.players)
    )
    head = tag("tr", (tag("th", word, scope="col") for word in ("Player", "Bid", "Won")))
    return joined(
        group(
            select(form, "fix_round", "Round", rounds),
            select(form, "fix_cards", "Cards", numbers(range(1, MAX_CARDS + 1))),
            select(form, "fix_dealer", "Dealer", dealers),
            kind="oh-grid oh-thirds",
        ),
        tag("table", tag("thead", head), tag("tbody", rows), class_="oh-list oh-fix"),
        group(button("Save the correction", "correct", kind="oh-main")),
    )


def players(form: Form, night: Night) -> Markup:
    rows = (
        group(
            entry(form, f"rename{n}", aria_label=f"The name of {name}"),
            button("is leaving", "leave", name, aria_label=f"{name} is leaving")
            if name in night.seated
            else button("is back", "join", name, aria_label=f"{name} is back"),
            kind="oh-pair",
        )
        for n, name in enumerate(night.names)
    )
    return joined(
        tag(
            "p",
            "Comings and goings count from the next round to begin. Type over a name to mend it.",
        ),
        group(rows, kind="oh-grid oh-seats"),
        group(
            textbox(form, "newcomer", "A late arrival"),
            select(form, "after", "sits on the left of", {name: name for name in night.names}),
            button("Join", "join", kind="oh-main"),
        ),
    )


def house_rules(form: Form) -> Markup:
    return joined(
        group(rules_form.round_fields(form), kind="oh-grid"),
        group(button("Score the whole night by these rules", "rules", kind="oh-main")),
    )


def nights(form: Form, saved: Sequence[Path], games: Sequence[ScorePad]) -> Markup:
    earlier = (button(f"Open {path.stem}", "open", path.name) for path in saved[:MOST_LISTED])
    return joined(
        tag("h3", "Earlier nights"),
        group(earlier) if saved else tag("p", "None yet.", class_="oh-small"),
        tag("h3", "A sheet of your own"),
        group(
            upload("Upload a sheet", "upload", SUFFIXES),
            select(form, "sheet_scoring", "Score it as", {name: name for name in SCORINGS}),
        ),
        (_sheet_game(n, pad) for n, pad in enumerate(games[:MOST_LISTED])),
        bool(games[1:]) and group(button(f"Keep all {len(games)} games", "keep", "all")),
    )


def _sheet_game(number: int, pad: ScorePad) -> Markup:
    title = pad.night.title or f"Game {number + 1}"
    return group(
        tag(
            "p",
            tag("b", f"{title}, {count(pad.night.finished, 'round')}: "),
            standings_words(pad.night),
        ),
        remarks(pad),
        group(button("Keep it as a night", "keep", number, aria_label=f"Keep game {number + 1}")),
        kind="oh-stack",
    )


def remarks(pad: ScorePad) -> Markup:
    said = [*filter(None, [pad.score_words]), *pad.remarks]
    return tag("ul", (tag("li", remark) for remark in said), class_="oh-small", hidden=not said)
