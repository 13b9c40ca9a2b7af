"""What the explorers and the post-mortem share: the controls that describe a table."""

from ...bots.bot import BATCHED, Bot, as_bot
from ...draw.markup import Markup, joined
from ...odds.seating import Opponents, opponents
from ...rules.cards import SUITS
from ...rules.errors import OhHellError
from ...rules.house import DEALER, TURNED, Rules
from ...rules.reading import BY_THE_RULES
from ...rules.reading.decks import largest_hand
from ...rules.reading.limits import MAX_PLAYERS, seed_or_fresh
from ...rules.reading.named_rules import as_rules
from ...rules.showing.words import count, ordinal
from ...rules.view import View
from .. import rules_form
from ..controls import group, numbers, select, textbox, whole_number
from ..part import Panel, WithDrawers
from ..positions import PositionDrawer
from ..rules_shelf import Presets

DRAWERS = {"rules": "House rules", "position": "Copy or paste"}


class Explorer(Panel, WithDrawers):
    """What the explorers share: a form for the table, its rules and its opponents."""

    about_one_hand = True  # so each of the other seats may have a bot of its own

    def __init__(self, rules: Rules, play: Opponents, seed: int) -> None:
        super().__init__()
        self.seed = seed_or_fresh(seed)
        self.bots = {name: as_bot(name) for name in BATCHED}
        self._by_seat: tuple[Bot | None, ...] = ()
        self.form |= {"seen": "", "leading": "no", "suit": TURNED}
        self.presets = self.add("presets", Presets(lambda rules: setattr(self, "rules", rules)))
        self.position = self.add("position", PositionDrawer(self.take))
        self._describe(rules)
        self._seat(play)

    def _describe(self, rules: Rules) -> None:
        self._given = rules
        self.form |= rules_form.fields_of(rules)
        if rules.rotation:
            self.form["suit"] = rules.rotation[0] or "none"

    def take(self, view: View) -> None:
        """Fill in the fields from a position. Here the seats go by their turn to bid."""
        self._describe(view.rules)
        others = (view.seen[seat] for seat in view.bidding_order) if view.blind else ()
        self.form |= {
            "upcard": str(view.upcard or ""),
            "suit": TURNED if view.upcard else view.trump or "none",
            "seen": " ".join(map(str, filter(None, others))),
            "leading": "yes" if view.seat in view.leaders else "no",
        }

    def _seat(self, play: Opponents) -> None:
        given = opponents(play)
        if not isinstance(given, Bot):
            if not self.about_one_hand:
                raise OhHellError("Here one bot plays every hand, so give one and not a list.")
            self.form["play"], self._by_seat = "seats", given
            return
        given = given if self.about_one_hand else given.stand_in
        self.form["play"] = "own" if given.functions or given.name not in BATCHED else given.name
        self.bots[self.form["play"]] = given

    def decks_to_spare(self) -> int:
        """How many decks the peak may call for, where none are stated. A hand may call for more."""
        return self._given.decks

    @property
    def rules(self) -> Rules:
        """Those in the form. The peak gives way to the decks, as only one round is played."""
        form, players = self.form, whole_number(self.form["players"], "Players")
        decks = self.decks_to_spare() if form["decks"] == "enough" else int(form["decks"])
        peak = max(largest_hand(max(players, 1), decks), 1)
        smaller = {"shape": "up-down", "peak": str(peak)} if peak < self._given.peak else {}
        return rules_form.rules_of(form | smaller)

    @rules.setter
    def rules(self, rules: Rules | str) -> None:
        self._describe(as_rules(rules))
        self.on_edit("players")

    @property
    def play(self) -> Opponents:
        chosen = self.form["play"]
        return self._by_seat if chosen == "seats" else self.bot if chosen == "own" else chosen

    @play.setter
    def play(self, play: Opponents) -> None:
        self._seat(play)
        self.on_edit("play")

    @property
    def bot(self) -> Bot:
        return self.bots[self.form["play"]]

    def opponents_field(self) -> Markup:
        choices = {key: bot.name for key, bot in self.bots.items()}
        if self._by_seat:
            choices["seats"] = "as given for each seat"
        return select(self.form, "play", "Opponents", choices)

    def chosen_trump(self, rules: Rules) -> tuple[str | None, str]:
        """The turned card and the trump, as rounds and views take them."""
        if (chosen := self._trump_now()) not in (TURNED, BY_THE_RULES):
            return None, chosen
        return None if rules.rotation and chosen != TURNED else self._upcard(), BY_THE_RULES

    def _upcard(self) -> str | None:
        return self.form["upcard"].strip() or None

    def _trump_choices(self) -> dict[str, str]:
        """Where the rounds differ, and the person must say which kind this is."""
        form = self.form
        if not form["trump"].startswith(("rotation", "list")):
            return {}
        turned = form["trump"] == "list" and TURNED in form["rotation"].lower()
        suits = {str(suit): suit.word for suit in SUITS} | {"none": "no trump"}
        return ({TURNED: "a turned card"} if turned else {}) | suits

    def _trump_now(self) -> str:
        choices = self._trump_choices()
        if choices and self.form["suit"] not in choices:
            self.form["suit"] = next(iter(choices))
        return self.form["suit"] if choices else BY_THE_RULES

    def leading(self, rules: Rules) -> bool:
        return self.form["leading"] == "yes" and rules.scoring.leader_times > 1

    def position_fields(self) -> Markup:
        """For a panel about one hand: trump, the seat, and whatever the house rules call for."""
        form = self.form
        turning = self._trump_now() == TURNED or form["trump"] in (TURNED, DEALER)
        return joined(
            bool(choices := self._trump_choices()) and select(form, "suit", "Trump now", choices),
            turning and textbox(form, "upcard", "Turned card", "3S"),
            select(form, "seat", "Your seat", seat_options(int(form["players"]))),
            select(form, "players", "Players", numbers(range(2, MAX_PLAYERS + 1))),
            self.opponents_field(),
            form["blind"] == "on" and textbox(form, "seen", "Blind: the cards you see, in order"),
            form["scoring"] in ("broad-street", "own")
            and select(form, "leading", "Leading the game?", {"no": "No", "yes": "Yes"}),
        )

    def keep_seat_at_the_table(self) -> None:
        self.form["seat"] = str(min(int(self.form["seat"]), int(self.form["players"]) - 1))

    def drawers(self, view: View | None = None) -> Markup:
        """`view` is the position to copy."""
        self.position.view, inside = view, Markup()
        if self.drawer == "rules":
            fields = group(rules_form.round_fields(self.form), kind="oh-grid")
            inside = joined(self.presets.shown(), fields)
        elif self.drawer:
            inside = self.position.shown()
        return joined(group(inside, kind="oh-drawer", hidden=not inside), self.alert())


def seat_options(players: int) -> dict[str, str]:
    options = {str(seat): f"{ordinal(seat + 1)} to bid" for seat in range(players)}
    return options | {str(players - 1): "Dealer, last to bid"}


def table_words(rules: Rules, bot: Bot) -> str:
    return f"{rules.players} players, {count(rules.decks, 'deck')}, every hand played by {bot.name}"
