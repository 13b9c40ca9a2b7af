"""What the explorers and the post-mortem share: the controls that describe a table."""

from contextlib import suppress

from ...bots.bot import BATCHED, Bot, as_bot
from ...draw.markup import Markup, joined, tag
from ...odds.seating import Opponents, opponents
from ...rules.cards import SUITS
from ...rules.errors import OhHellError
from ...rules.house import DEALER, TURNED, Rules
from ...rules.reading import BY_THE_RULES
from ...rules.reading.decks import largest_hand
from ...rules.reading.limits import MAX_PLAYERS, seed_or_fresh
from ...rules.reading.named_rules import as_rules
from ...rules.reading.spelling import loosely
from ...rules.showing.words import count, ordinal
from ...rules.view import View
from .. import rules_form
from ..controls import group, numbers, remark, select, textbox, whole_number, whole_numbers
from ..part import Panel, WithDrawers
from ..positions import PositionDrawer
from ..rules_shelf import Presets, SaveRules

DRAWERS = {"rules": "House rules", "position": "Copy or paste"}
UNUSED_BLIND_BOX = "The Blind box is not used, as it is for one card. Clear your hand to use it."


class Explorer(Panel, WithDrawers):
    """What the explorers share: a form for the table, its rules and its opponents."""

    about_one_hand = True  # so each of the other seats may have a bot of its own

    def __init__(self, rules: Rules, play: Opponents, seed: int) -> None:
        super().__init__()
        self.seed = seed_or_fresh(seed)
        self.bots = {name: as_bot(name) for name in BATCHED}
        self._by_seat: tuple[Bot | None, ...] = ()
        self.form |= {"seen": "", "leading": "no", "suit": TURNED}
        self.presets = self.add("presets", Presets(self._start_from))
        self.saving = self.add("saving", SaveRules(lambda: self.rules, self._keep))
        self.position = self.add("position", PositionDrawer(self.take))
        self._describe(rules)
        self._seat(play)

    def _describe(self, rules: Rules) -> None:
        self._given = rules
        self._kept_players: str | None = None  # where named rules would have moved the seat
        self.form |= rules_form.fields_of(rules)
        if rules.rotation:
            self.form["suit"] = rules.rotation[0] or "none"

    def _start_from(self, rules: Rules) -> None:
        """Take up named rules, with their number of players unless that would move your seat."""
        players, seat = self.form["players"], self.form.get("seat", "")
        moves = seat_options(int(players)).get(seat) != seat_options(rules.players).get(seat)
        self._describe(rules)
        if moves:
            self.form["players"] = self._kept_players = players
        self.on_edit("players")

    def _keep(self, saved: Rules) -> None:
        """Later changes are changes to the rules that were just saved."""
        self._given = saved
        self._kept_players = None
        self.form |= rules_form.fields_of(saved)

    def rules_name(self) -> str:
        """Such as 'Friday club', or 'Classic, with changes'."""
        with suppress(OhHellError):  # fields that make no rules are changes like any other
            if name := self.presets.name_of(self.rules):
                return name
        started_from = self.presets.name_of(self._given)
        return f"{started_from}, with changes" if started_from else "your own"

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

    @property
    def rules(self) -> Rules:
        """Those in the form. More players lower the peak, and only a larger hand adds a deck."""
        form, players = self.form, whole_number(self.form["players"], "Players")
        decks = self._given.decks if form["decks"] == "enough" else int(form["decks"])
        most = max(largest_hand(max(players, 1), decks), 1)
        sizes = (str(min(size, most)) for size in whole_numbers(form["sizes"], "Hand sizes"))
        fitting = {"peak": str(min(int(form["peak"]), most)), "sizes": " ".join(sizes)}
        return rules_form.rules_of(form | fitting)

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

    def seen_instead_of(self, hand: str) -> str | None:
        """The cards in the Blind box, if they are for that hand: only one card is held blind."""
        blind = self.rules.is_blind(loosely(hand).size or 1)
        return self.form["seen"] if blind and self.form["seen"].strip() else None

    def blind_remark(self, hand: str) -> Markup:
        """Says so if the Blind box is filled in for nothing."""
        with suppress(OhHellError):  # whatever is wrong is said with the answer
            if self.rules.blind and self.form["seen"].strip() and not self.seen_instead_of(hand):
                return remark(UNUSED_BLIND_BOX)
        return Markup()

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
            self.leading_field(),
        )

    def leading_field(self) -> Markup:
        if self.form["scoring"] not in ("broad-street", "own"):
            return Markup()
        return select(self.form, "leading", "Leading the game?", {"no": "No", "yes": "Yes"})

    def keep_seat_at_the_table(self) -> None:
        self.form["seat"] = str(min(int(self.form["seat"]), int(self.form["players"]) - 1))

    def drawers(self, view: View | None = None) -> Markup:
        """The rules' name, and whichever drawer is open. `view` is the position to copy."""
        self.position.view, inside = view, Markup()
        if self.drawer == "rules":
            fields = group(rules_form.round_fields(self.form), kind="oh-grid")
            saving = self.at_home and self.saving.shown()
            inside = joined(self.presets.shown(), self._why_players_were_kept(), fields, saving)
        elif self.drawer:
            inside = self.position.shown()
        return joined(
            tag("p", f"House rules: {self.rules_name()}.", class_="oh-small"),
            group(inside, kind="oh-drawer", hidden=not inside),
            self.alert(),
        )

    def _why_players_were_kept(self) -> Markup:
        if self._kept_players != self.form["players"]:
            return Markup()
        return remark(
            f"Those rules are for {self._given.players} players. The table still has "
            f"{self._kept_players}, so that you keep your seat."
        )


def seat_options(players: int) -> dict[str, str]:
    options = {str(seat): f"{ordinal(seat + 1)} to bid" for seat in range(players)}
    return options | {str(players - 1): "Dealer, last to bid"}


def table_words(rules: Rules, bot: Bot) -> str:
    return f"{rules.players} players, {count(rules.decks, 'deck')}, every hand played by {bot.name}"
