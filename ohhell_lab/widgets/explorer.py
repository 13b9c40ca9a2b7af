"""What the explorers and the post-mortem share: the controls that describe a table."""

from ..bots.bot import BATCHED, Bot, BotLike, as_bot
from ..draw.markup import Markup, joined
from ..odds.words import ordinal
from ..rules.board import BY_THE_RULES
from ..rules.cards import SUITS, seed_or_fresh
from ..rules.errors import count
from ..rules.house import MAX_DECKS, MAX_PLAYERS, Rules
from . import rules_form
from .controls import button, group, numbers, pressed, select, textbox, whole_number
from .panel import Panel


class Explorer(Panel):
    def __init__(self, rules: Rules, play: BotLike, seed: int) -> None:
        super().__init__()
        self.seed, self._peak, self._rules_open = seed_or_fresh(seed), rules.peak, False
        self.bots = {name: as_bot(name) for name in BATCHED}
        given = as_bot(play).stand_in
        key = "own" if given.functions or given.name not in BATCHED else given.name
        self.bots[key] = given
        self.form = rules_form.fields_of(rules) | {
            "play": key,
            "seen": "",
            "leading": "no",
            "suit": "♠",
        }

    def chosen_table(self) -> tuple[Rules, Bot]:
        """The rules in the form. The peak gives way to the decks, as only one round is played."""
        players = whole_number(self.form["players"], "Players")
        decks = MAX_DECKS if self.form["decks"] == "enough" else int(self.form["decks"])
        peak = max(min(self._peak, 52 * decks // max(players, 1)), 1)
        rules = rules_form.rules_of(self.form | {"shape": "up-down", "peak": str(peak)})
        return rules, self.bots[self.form["play"]]

    def opponents_field(self) -> Markup:
        return select(self.form, "play", "Opponents", {k: b.name for k, b in self.bots.items()})

    def chosen_trump(self, rules: Rules) -> tuple[str | None, str]:
        """The turned card and the trump, as rounds and views take them."""
        upcard = None if rules.rotation else self.form["upcard"].strip() or None
        return upcard, self.form["suit"] if len(rules.rotation) > 1 else BY_THE_RULES

    def leading(self, rules: Rules) -> bool:
        return self.form["leading"] == "yes" and rules.scoring.leader_times > 1

    def position_fields(self) -> Markup:
        """For a panel about one hand: trump, the seat, and whatever the house rules call for."""
        form = self.form
        suits = {str(suit): suit.word for suit in SUITS} | {"none": "no trump"}
        return joined(
            form["trump"] == "turned" and textbox(form, "upcard", "Turned card", "3S"),
            form["trump"].startswith(("rotation", "list"))
            and select(form, "suit", "Trump now", suits),
            select(form, "seat", "Your seat", seat_options(int(form["players"]))),
            select(form, "players", "Players", numbers(range(2, MAX_PLAYERS + 1))),
            self.opponents_field(),
            form["blind"] == "on" and textbox(form, "seen", "Blind: the cards you see, in order"),
            form["scoring"] in ("broad-street", "own")
            and select(form, "leading", "Leading the game?", {"no": "No", "yes": "Yes"}),
        )

    def rules_button(self) -> Markup:
        return button("House rules", "rules", aria_expanded=pressed(self._rules_open))

    def rules_drawer(self) -> Markup:
        fields = self._rules_open and group(rules_form.round_fields(self.form), kind="oh-grid")
        return joined(group(fields, kind="oh-drawer", hidden=not self._rules_open), self.alert())

    def on_rules(self, _: str) -> None:
        self._rules_open = not self._rules_open


def seat_options(players: int) -> dict[str, str]:
    options = {str(seat): f"{ordinal(seat + 1)} to bid" for seat in range(players)}
    return options | {str(players - 1): "Dealer, last to bid"}


def table_words(rules: Rules, bot: Bot) -> str:
    return f"{rules.players} players, {count(rules.decks, 'deck')}, every hand played by {bot.name}"
