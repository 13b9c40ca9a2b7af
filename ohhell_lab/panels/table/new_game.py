"""The house rules and the seats, for another game."""

from collections.abc import Callable
from itertools import count

from ...bots.bot import LEVELS, Bot
from ...draw.markup import Markup, tag
from ...rules.game import Game
from ...rules.reading.limits import MAX_PLAYERS
from ...rules.reading.names import player_names
from ...rules.showing.words import NAMES
from ...table.seats import PERSON, seat_bots
from ...table.table import Table
from .. import rules_form
from ..controls import button, entry, group, menu, submitting
from ..rules_shelf import RulesPart


class NewGameForm(RulesPart):
    """The drawer in which the rules and the seats of the next game are chosen."""

    def __init__(self, start: Callable[[Table], None], may_save: bool) -> None:
        super().__init__()
        self._may_save = may_save
        self._start = start
        self.own_bots: dict[str, Bot] = {}  # the learner's, by their value in the menus

    def describe(self, table: Table) -> None:
        self.form |= rules_form.fields_of(table.game.rules)
        spare = (name for name in NAMES if name not in table.names)
        for seat in range(MAX_PLAYERS):
            seated = seat < len(table.bots)
            self.form[f"name{seat}"] = table.names[seat] if seated else next(spare)
            self.form[f"who{seat}"] = self._kind(table.bots[seat]) if seated else "club"

    def _kind(self, bot: Bot | None) -> str:
        if bot is None or (bot.name in LEVELS and not bot.functions):
            return bot.name if bot else PERSON
        known = {(own.name, *map(id, own.functions)): key for key, own in self.own_bots.items()}
        key = known.get((bot.name, *map(id, bot.functions)), f"own{len(known)}")
        self.own_bots[key] = bot
        return key

    def render(self) -> Markup:
        form = self.form
        kinds = {PERSON: "a person"} | {name: f"{name} bot" for name in LEVELS}
        kinds |= {key: bot.name for key, bot in self.own_bots.items()}
        seats = (
            group(
                entry(form, f"name{seat}", aria_label=f"Name in seat {seat}"),
                menu(form, f"who{seat}", kinds, aria_label=f"Who sits in seat {seat}"),
                kind="oh-pair",
            )
            for seat in range(int(form["players"]))
        )
        styles = (tag("li", tag("b", name), f" {level.style}.") for name, level in LEVELS.items())
        return submitting(
            "apply",
            self.presets.shown(),
            group(rules_form.game_fields(form), rules_form.round_fields(form), kind="oh-grid"),
            tag("p", tag("b", "Seats, clockwise."), " People share this screen, and take turns."),
            group(seats, kind="oh-grid oh-seats"),
            tag("ul", styles, class_="oh-small"),
            group(button("Start a game with these rules", "apply", kind="oh-main")),
            self.alert(),
            self._may_save and self.saving.shown(),
        )

    def on_apply(self, _: str) -> None:
        rules = rules_form.rules_of(self.form)
        kinds = [self.form[f"who{seat}"] for seat in range(rules.players)]
        bots = seat_bots([self.own_bots.get(kind, kind) for kind in kinds], rules.players)
        names = [self.form[f"name{seat}"] for seat in range(rules.players)]
        if "You" in names and (bots.count(None) != 1 or bots[names.index("You")]):
            # "Pass the screen to You" would make no sense.
            free = (f"Player {n}" for n in count(names.index("You") + 1))
            names[names.index("You")] = next(name for name in free if name not in names)
        self._start(Table(Game.new(rules), bots, player_names(names)))
