"""What sort of puzzle is asked for, and the refusal of one that the rules make impossible."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..coach.ideas import Idea
from ..odds.arguments import hand_sizes
from ..rules.errors import OhHellError
from ..rules.house import Rules
from ..rules.reading.arguments import one_of, plain
from ..rules.reading.decks import dealable
from ..rules.reading.named_rules import as_rules
from ..rules.showing.words import together
from ..rules.view import View
from ..sim.rounds import points_table
from .puzzles import CLEAR

KINDS = BID, HOOKED, LEAD, FOLLOW, DISCARD, TRUMP = (
    *("bid", "hooked bid", "lead", "follow", "discard", "trump"),
)
IDEAS = tuple(idea.value for idea in Idea if idea not in (Idea.NONE, Idea.GUARD))
FEWEST_CARDS = 3  # unless smaller hands are asked for, or are all that the rules have


def kind_at(view: View) -> str:
    """The kind of decision. It goes by the choice on offer, so it gives no answer away."""
    if view.bidding:
        return BID if view.barred is None else HOOKED
    if not view.trick:
        return LEAD
    suits = {card.suit for card in view.hand}
    if view.trick[0].card.suit in suits:
        return FOLLOW
    return TRUMP if view.trump in suits else DISCARD


def _why_never(kind: str, rules: Rules, cards: int) -> str:
    """Empty if that decision can arise, with a choice, in a round of so many cards."""
    if kind == HOOKED and not rules.hooks(cards):
        return "these rules have no hook there"
    if kind == TRUMP and not any(rules.trump_sources(rules.pack(cards))):
        return "these rules have no trump there"
    return "one card leaves no choice" if cards == 1 and kind != BID else ""


def _kinds_for(idea: Idea) -> tuple[str, ...]:
    """The kinds of decision at which the coach can name an idea."""
    particular = {
        Idea.HOOK: (HOOKED,),
        Idea.COUNT_WINNERS: (BID, HOOKED),
        Idea.SURE_TRICKS: KINDS,
        Idea.DRAW_TRUMP: (LEAD,),
        Idea.WIN_CHEAPLY: (FOLLOW, TRUMP),
        Idea.THROW_UNDER: (FOLLOW, TRUMP),
    }
    return particular.get(idea, (LEAD, FOLLOW, DISCARD, TRUMP))


def _chosen(value: object, what: str, choices: Iterable[str]) -> str | None:
    if plain(value) is None:
        return None
    by_key = {"-".join(choice.split()): choice for choice in choices}
    return by_key[one_of(value, what, by_key)]


@dataclass(frozen=True)
class Wanted:
    """The sort of puzzle that is asked for."""

    rules: Rules
    sizes: tuple[int, ...]
    kind: str | None = None
    idea: str | None = None
    last_round: bool = False  # of a close game, and so played to win
    least_lead: float = CLEAR  # of the best move over the next, in points at classic stakes
    # These two are preferred, and are not insisted on.
    level: str | None = None
    leaning: str | None = None  # an idea

    @classmethod
    def of(
        cls,
        rules: Rules | str,
        kind: str | None = None,
        idea: str | None = None,
        cards: int | Iterable[int] | None = None,
    ) -> "Wanted":
        """Checks what a person asked for."""
        rules = as_rules(rules)
        kind = _chosen(kind, "The kind of decision", KINDS)
        idea = _chosen(idea, "The idea", [*IDEAS, Idea.GUARD.value])
        if idea == Idea.GUARD:
            raise OhHellError(
                f"The idea “{idea}” hardly ever makes one move clearly best, so it has no "
                f"puzzles: try “{Idea.KEEP_WINNER}”."
            )
        if cards is None or plain(cards) is None:
            sizes = sorted(set(rules.sizes))
            sizes = [size for size in sizes if size >= FEWEST_CARDS] or sizes
        else:
            sizes = [dealable(size, rules) for size in hand_sizes(cards)]
        for size in sizes:
            points_table(rules.scoring, size)  # a club's own function may not cover it
        if idea and kind and kind not in _kinds_for(Idea(idea)):
            arises = together([f"“{each}”" for each in _kinds_for(Idea(idea))], "or")
            raise OhHellError(f"The idea “{idea}” goes with {arises}: leave the kind out.")
        if idea == Idea.HOOK:
            kind = HOOKED
        # Spoiling another's bid earns no points, so it is clearly best only when it wins the game.
        wanted = cls(rules, tuple(sizes), idea=idea, last_round=idea == Idea.SPOIL)
        if idea and not wanted.kinds:
            kind = kind or _kinds_for(Idea(idea))[0]  # which is refused, with its cause
        return wanted.of_kind(kind) if kind else wanted

    @property
    def kinds(self) -> list[str]:
        """Those that can arise."""
        possible = _kinds_for(Idea(self.idea)) if self.idea else KINDS
        kinds = [self.kind] if self.kind else possible
        return [kind for kind in kinds if self._sizes_for(kind)]

    def _sizes_for(self, kind: str) -> tuple[int, ...]:
        return tuple(size for size in self.sizes if not _why_never(kind, self.rules, size))

    def of_kind(self, kind: str) -> "Wanted":
        if not (sizes := self._sizes_for(kind)):
            raise OhHellError(
                f"There is no “{kind}” puzzle with {self._cards}, as "
                f"{_why_never(kind, self.rules, self.sizes[-1])}: choose another kind of decision."
            )
        return replace(self, kind=kind, sizes=sizes)

    @property
    def _cards(self) -> str:
        first, last = self.sizes[0], self.sizes[-1]
        sizes = together(list(map(str, self.sizes)), "or")
        if len(self.sizes) > 2 and last - first == len(self.sizes) - 1:
            sizes = f"{first} to {last}"
        return "1 card" if last == 1 else f"{sizes} cards"

    @property
    def words(self) -> str:
        """Such as '“lead” puzzle about “draw trump” with 3 to 7 cards'."""
        kind = f"“{self.kind}” " if self.kind else ""
        idea = f" about “{self.idea}”" if self.idea else ""
        return f"{kind}puzzle{idea} with {self._cards}"
