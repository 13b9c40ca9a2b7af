"""What is happening at the table, in words."""

from ...draw.sheet import signed
from ...draw.table import balance, trump_words
from ...rules.showing.reasons import why_it_wins
from ...rules.showing.words import count, together
from .shown_table import ShownTable


def does(name: str, verb: str) -> str:
    """'Ada wins', but 'You win'."""
    return f"{name} {verb}" + ("" if name == "You" else "s")


def latest(shown: ShownTable) -> str:
    """What has just happened."""
    board, names = shown.round, shown.names
    if board.trick:
        seat, card = board.trick[-1]
        return f"{does(names[seat], 'play' if len(board.trick) > 1 else 'lead')} the {card}."
    if board.tricks:
        trick = board.tricks[-1]
        reason = why_it_wins(trick, board.trump, board.rules.identical)
        return f"{does(names[board.winner(trick).seat], 'win')} the trick: {reason}."
    if not board.bids_made:
        blind = " This round is blind: you see every card but your own." if board.blind else ""
        dealing = f"{does(names[board.dealer], 'deal')} {count(board.cards, 'card')} each."
        return f"{dealing} {trump_words(board)}.{blind}"
    bidder = board.bidding_order[len(board.bids_made) - 1]
    said = f"{does(names[bidder], 'bid')} {board.bids_made[-1]}."
    if board.rules.sealed:
        sealing = f"{does(names[bidder], 'seal')} a bid."
        said = sealing if board.bidding else "All show their bids."
    if board.bidding:
        return said
    total = f"The bids add up to {sum(board.bids_made)} for {count(board.cards, 'trick')}"
    return f"{said} {total}: {balance(board)}."


def prompt(shown: ShownTable) -> str:
    """What happens next."""
    board, view = shown.round, shown.view
    if shown.game.over:
        return outcome(shown)
    if board.turn is None:
        if len(shown.people) != 1:
            return "The round is over."
        bid, won, points = view.bids[view.seat], view.won[view.seat], board.points[view.seat]
        verdict = "exactly right" if bid == won else "a miss"
        return f"You bid {bid} and won {won}: {verdict}, for {signed(points, '')} points."
    name = shown.names[board.turn]
    if not shown.person_to_move:
        return f"{name} to {'bid' if board.bidding else 'play'}…"
    if shown.covered:
        return f"Pass the screen to {name}."
    address = f"{name}, your" if len(shown.people) > 1 else "Your"
    if board.bidding:
        return f"{address} bid: how many tricks will you win?"
    need = (view.bids[view.seat] or 0) - view.won[view.seat]
    aim = f"You need {count(need, 'more trick')}." if need > 0 else "You want no more tricks."
    aim = "You are over your bid." if need < 0 else aim
    aim = aim if view.won[view.seat] else aim.replace("more ", "")
    return f"{address} {'turn' if board.trick else 'lead'}. {aim}"


def outcome(shown: ShownTable) -> str:
    game, names = shown.game, shown.game_names
    winners, points = [names[seat] for seat in game.leaders], signed(max(game.totals), "")
    if len(winners) == 1:
        return f"Game over. {does(winners[0], 'win')} with {points} points."
    winners.sort(key=lambda name: name != "You")  # its capital belongs at the start
    return f"Game over. {together(winners)} tie with {points} points."


def hook_note(shown: ShownTable) -> str:
    """The reason that goes above the dealer's bid row, or the leader's warning."""
    view, notes = shown.view, []
    if view.barred is not None:
        notes.append(f"The hook: you deal. {view.refusal(view.barred)}")
    elif view.seat == view.dealer and view.rules.hooks(view.cards):
        notes.append(
            "You deal, but the others have bid more than the tricks, so nothing is barred."
        )
    if view.seat in view.leaders and (times := view.rules.scoring.leader_times) > 1:
        notes.append(f"★ You lead the game, so a miss costs {times} times as much.")
    return " ".join(notes)
