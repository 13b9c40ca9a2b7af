"""The pad's forms: a new night, a correction, a bonus or penalty, and the rules.

Each ends by calling `done`, with whatever there is to say.
"""

from collections.abc import Callable
from datetime import date

from ...club.night import PadRound
from ...club.pad import ScorePad
from ...draw.markup import Markup, joined, tag
from ...draw.pad import adjustment_words
from ...rules.errors import OhHellError
from ...rules.house import Rules
from ...rules.reading.limits import MAX_CARDS, MAX_PLAYERS
from ...rules.showing.words import count
from .. import rules_form
from ..controls import (
    button,
    group,
    menu,
    numbers,
    select,
    stamp,
    submitting,
    textbox,
    whole_number,
)
from ..part import Part
from ..rules_shelf import RulesPart

Done = Callable[[str], None]


class NewNight(RulesPart):
    def __init__(self, rules: Rules, start: Callable[[ScorePad], None]) -> None:
        super().__init__()
        self._start = start
        self.form |= rules_form.fields_of(rules) | {"first": "", "title": ""}
        self.form |= {f"name{n}": "" for n in range(MAX_PLAYERS)}

    def follow(self, pad: ScorePad) -> None:
        """Offer the same company and rules again."""
        seated = pad.night.seated
        self.form |= rules_form.fields_of(pad.rules) | {"players": str(len(seated)), "first": ""}
        self.form |= {f"name{n}": name for n, name in enumerate(seated)}

    def render(self) -> Markup:
        form, seats = self.form, range(int(self.form["players"]))
        names = {str(n): form[f"name{n}"].strip() or f"Player {n + 1}" for n in seats}
        return submitting(
            "start",
            tag("h3", "A new night"),
            self.presets.shown(),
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
            self.alert(),
            self.saving.shown(),
        )

    def on_edit(self, field: str) -> None:
        if int(self.form["first"] or 0) >= int(self.form["players"]):
            self.form["first"] = ""

    def choose(self, rules: Rules) -> None:
        super().choose(rules)
        self.on_edit("players")

    def on_start(self, _: str) -> None:
        rules = rules_form.rules_of(self.form)
        names = [self.form[f"name{n}"].strip() for n in range(rules.players)]
        if "" in names:
            raise OhHellError(
                f"Player {names.index('') + 1} has no name: type one, or have fewer players."
            )
        dealer = names[int(self.form["first"] or -1)]
        title = self.form["title"].strip()
        self._start(ScorePad(names, rules, dealer=dealer, title=title, date=date.today()))


class Correction(Part):
    def __init__(self, pad: ScorePad, done: Done) -> None:
        super().__init__()
        self._pad, self._done = pad, done
        self.form["fix_round"] = str(pad.night.unstarted or 1)
        self.on_edit("fix_round")

    @property
    def _round(self) -> PadRound:
        return self._pad.rounds[int(self.form["fix_round"]) - 1]

    def on_edit(self, field: str) -> None:
        if field == "fix_round":
            self._as_it_stood = played = self._round
            self.form |= {"fix_cards": str(played.cards), "fix_dealer": played.dealer or ""}
            for n, name in enumerate(played.players):
                self.form[f"fix_bid{n}"] = str(played.bids.get(name, ""))
                self.form[f"fix_won{n}"] = str(played.won.get(name, ""))

    def render(self) -> Markup:
        form, night, played = self.form, self._pad.night, self._round
        if played != self._as_it_stood:  # or saving would rub out what another pad has entered
            self.on_edit("fix_round")
        reached = max(night.finished + 1, int(form["fix_round"]))
        rounds = {
            str(n): f"{n}: {count(each.cards, 'card')}"
            for n, each in enumerate(night.rounds[:reached], 1)
        }
        dealers = {} if played.dealer else {"": "Not known"}
        dealers |= {name: name for name in played.players}
        tricks = {"": "–"} | numbers(range(max(played.cards, int(form["fix_cards"])) + 1))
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
            group(button("Save the correction", "correct", "", "oh-main", stamp(played))),
            self.alert(),
        )

    def on_correct(self, _: str) -> None:
        form, number = self.form, int(self.form["fix_round"])
        bids, won = (
            [
                whole_number(typed, column) if (typed := form[f"fix_{column}{n}"]) else None
                for n in range(len(self._round.players))
            ]
            for column in ("bid", "won")
        )
        cards, dealer = int(form["fix_cards"]), form["fix_dealer"] or None
        self._pad.correct(number, bids, won, cards=cards, dealer=dealer)
        self._done(f"Round {number} is corrected, and every later total with it.")


class Extras(Part):
    """What the plan of the game did not foresee: a bonus, a penalty, or one more round."""

    def __init__(self, pad: ScorePad, done: Done) -> None:
        super().__init__()
        self._pad, self._done = pad, done
        self.form |= {"whose": "", "points": "", "reason": ""}
        self.form["extra_cards"] = str(pad.rounds[-1].cards)

    def render(self) -> Markup:
        form, made = self.form, self._pad.adjustments
        names = {"": "Choose…"} | {name: name for name in self._pad.names}
        listed = (
            group(
                tag("span", words := adjustment_words(each)),
                button("Rub out", "rub_out", n, "", stamp(made), aria_label=f"Rub out {words}"),
            )
            for n, each in enumerate(made, 1)
        )
        return joined(
            tag("h3", "A bonus or a penalty"),
            submitting(
                "signed",
                select(form, "whose", "For", names),
                textbox(form, "points", "Points", "5"),
                textbox(form, "reason", "Why", "side bet"),
                button("Give a bonus", "bonus", kind="oh-main", meant_for=stamp(made)),
                button("Take a penalty", "penalty", meant_for=stamp(made)),
                button("Enter", "signed", meant_for=stamp(made), hidden=True),
                kind="oh-line",
            ),
            self.alert(),
            listed,
            tag("h3", "One more round, at the end"),
            group(
                select(form, "extra_cards", "Cards in it", numbers(range(1, MAX_CARDS + 1))),
                button("Add a round", "add_round", meant_for=str(len(self._pad.rounds))),
            ),
        )

    def _points(self) -> int:
        if not self.form["whose"]:
            raise OhHellError("Choose who it is for.")
        return whole_number(self.form["points"].replace("−", "-").lstrip("+ "), "Points")

    def _adjust(self, points: int) -> None:
        self._pad.adjust(self.form["whose"], points, self.form["reason"])
        self._done(f"{adjustment_words(self._pad.adjustments[-1])}.")

    def on_bonus(self, _: str) -> None:
        self._adjust(self._points())

    def on_penalty(self, _: str) -> None:
        self._adjust(-abs(self._points()))

    def on_signed(self, _: str) -> None:
        """The Enter key, which does not say which of the two is meant. A sign does."""
        points = self._points()
        if self.form["points"].strip()[0] not in "+-−":
            raise OhHellError(
                f"Is that a bonus or a penalty? Press its button, or type +{points} or −{points}."
            )
        self._adjust(points)

    def on_rub_out(self, number: str) -> None:
        self._pad.rub_out_adjustment(int(number))

    def on_add_round(self, _: str) -> None:
        self._pad.add_round(cards := int(self.form["extra_cards"]))
        self._done(f"Round {len(self._pad.rounds)} is added, with {count(cards, 'card')}.")


class NightRulesForm(RulesPart):
    """The drawer that changes the rules of a night which has begun."""

    def __init__(self, pad: ScorePad, done: Done) -> None:
        super().__init__()
        self._pad, self._done = pad, done
        self.choose(pad.rules)

    def choose(self, rules: Rules) -> None:
        """The night keeps its players and its hand sizes."""
        tonight = rules_form.fields_of(self._pad.rules)
        kept = {name: tonight[name] for name in ("shape", "peak", "rounds", "sizes", "most_rounds")}
        self.form |= rules_form.fields_of(rules) | kept
        self.form["players"] = str(len(self._pad.night.seated))

    def render(self) -> Markup:
        fields = (
            rules_form.target_field(self.form),
            rules_form.showdown_field(self.form),
            rules_form.round_fields(self.form),
        )
        return submitting(
            "rules",
            self.presets.shown(),
            group(fields, kind="oh-grid"),
            group(button("Score the whole night by these rules", "rules", kind="oh-main")),
            self.alert(),
            self.saving.shown(),
        )

    def on_rules(self, _: str) -> None:
        self._pad.change_rules(rules_form.rules_of(self.form))
        self._done("")
