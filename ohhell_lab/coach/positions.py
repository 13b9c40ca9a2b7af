"""One player's view, as it was earlier, or as it would be under other rules or in a game."""

from dataclasses import replace

from ..rules.cards import Hand, Suit
from ..rules.errors import OhHellError
from ..rules.game import Game
from ..rules.house import DEALER, TURNED, Rules, Source
from ..rules.reading.decks import dealable
from ..rules.view import View


def trump_source(view: View) -> Source:
    """Where this round's trump came from."""
    if view.upcard is None:
        return view.trump
    return DEALER if view.rules.dealer_keeps_upcard else TURNED


def last_views(game: Game, seat: int) -> list[View]:
    """That seat's last view of each round, with the totals as they stood before it."""
    views = []
    totals = (0,) * game.rules.players
    sizes = game.rules.sizes
    for number, played in enumerate(game.rounds, 1):
        views.append(replace(played.view(seat), totals=totals, to_come=sizes[number:]))
        if played.over:
            totals = tuple(map(sum, zip(totals, played.points, strict=True)))
    return views


def under(view: View, rules: Rules) -> View:
    """The same moves under other rules, such as another scoring. They must still be legal."""
    if rules.players != view.rules.players:
        raise OhHellError(f"This round has {view.rules.players} players, so the rules must too.")
    if view.sealed_bids and not rules.sealed:
        raise OhHellError("The earlier bids are sealed in this round, so the rules must seal them.")
    if rules.is_blind(view.cards) != view.blind:
        raise OhHellError("A round is blind or not from its deal, so the rules must agree on that.")
    sources = set(rules.trump_sources(rules.pack(dealable(view.cards, rules))))
    if rules.trump != view.rules.trump and trump_source(view) not in sources:
        source = sources.pop()
        if sources or view.plays or not isinstance(source, Suit | None):
            raise OhHellError(
                "These rules would have given this round another trump: deal it anew."
            )
        view = replace(view, upcard=None, trump=source)
    again = earlier(replace(view, rules=rules), len(view.moves))
    if again.plays != view.plays:
        raise OhHellError("Under these rules others would have played those cards: deal it anew.")
    return again


def earlier(view: View, moves: int) -> View:
    """What the same player knew after the round's first few moves."""
    own = view.moves[:moves]
    # What stands in for the sealed bids before ours is never shown.
    unseen = [0] * view.bidding_order.index(view.seat) if view.sealed_bids and own else []
    then = View.from_play(
        view.dealt_hand,
        upcard=view.upcard,
        seat=view.seat,
        dealer=view.dealer,
        moves=[*unseen, *own],
        rules=view.rules,
        leaders=view.leaders,
        trump=view.trump,
        seen=list(filter(None, view.seen)) or None,
    )
    return replace(then, totals=view.totals, to_come=view.to_come)


def before_card(view: View, moves: int) -> View:
    """As `earlier`, once all have bid. It picks the later cards up, and so replays nothing."""
    players = view.rules.players
    done, begun = divmod(moves - players, players)
    *finished, trick = (*view.tricks, view.trick)[: done + 1]
    takers = [view.winner(each).seat for each in finished]
    later = (card for seat, card in view.plays[moves - players :] if seat == view.seat)
    return replace(
        view,
        hand=Hand([*view.hand, *later]),
        won=tuple(map(takers.count, range(players))),
        tricks=tuple(finished),
        trick=trick[:begun],
    )


def moves_before(view: View) -> int:
    """How many moves of the round come before this player's next, counting sealed bids."""
    return view.bidding_order.index(view.seat) if view.bidding else len(view.moves)
