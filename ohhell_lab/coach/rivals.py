"""Reasons that turn on the other players' scores: playing to win, and spoiling a bid."""

from dataclasses import replace

from ..odds.proofs import needs, rival, total_if_made
from ..rules.showing.words import in_words
from .contrast import Contrast, Reason, Told, named, seats, sentence
from .ideas import Idea
from .stories import Story

WORTH_SPOILING = 0.1  # the least drop in the nearest rival's chance that is worth a mention
TO_FINISH_FIRST = "Add each bid to its owner’s total. What must happen for you to finish first?"


def _made_by(pair: Contrast, seat: int) -> str:
    return f"{seats([seat])}’s bid is made {pair.rates(Story.makes, seat)}."


def for_the_win(pair: Contrast) -> tuple[Reason, Reason]:
    reason, fault = _scores_less_but_wins(pair)
    return replace(reason, hint=TO_FINISH_FIRST), fault


def _scores_less_but_wins(pair: Contrast) -> tuple[Reason, Reason]:
    view, better, worse = pair.view, pair.better, pair.worse
    gist = sentence(
        f"{named(better)} scores less than {named(worse)}, but wins the game more often"
    )
    fault = f"This scores more on average, but {named(better)} wins the game more often."
    others = [seat for seat in view.bidding_order if seat != view.seat]
    if isinstance(better, int) and isinstance(worse, int) and better > worse and not view.to_come:
        bold, safe = (total_if_made(view, view.seat, bid) for bid in (better, worse))
        for seat in sorted(others, key=lambda seat: -view.totals[seat]):
            now, bid = view.totals[seat], view.bids[seat]
            marks = [(now, f"the {now} that {seats([seat])} has already")]
            if bid is not None:
                made = total_if_made(view, seat, bid)
                marks.append((made, f"the {made} that {seats([seat])} reaches by making {bid}"))
            for mark, whose in marks:
                if safe <= mark <= bold:
                    sums = (
                        f"Made, a bid of {better} takes you to {bold}, and {worse} only to {safe}"
                    )
                    return pair.reasons(Told(Idea.NONE, gist, fault, f"{sums}, against {whose}."))
    seat = max(others, key=lambda seat: view.totals[seat])
    spoilt = pair.bad.makes(seat) & ~pair.good.makes(seat)
    if pair.change(Story.makes, seat) > WORTH_SPOILING:
        gist = f"{gist[:-1]}: it is likelier to make {seats([seat])} miss."
        return pair.reasons(Told(Idea.SPOIL, gist, fault, _made_by(pair, seat)), "", spoilt)
    return pair.reasons(Told(Idea.NONE, gist, fault))


def spoiling(pair: Contrast, equal: bool) -> tuple[Reason, Reason]:
    pair.certain("bid is lost")
    as_good = f"About as good as the {pair.better}."
    seat = rival(pair.view)
    if seat is None:
        gist = "Nobody else can make theirs either, so it makes no difference."
        return pair.reasons(Told(Idea.NONE, gist, as_good))
    who = seats([seat])
    if equal:
        gist = f"Your score is settled, so watch for a chance to make {who} miss too."
        return pair.reasons(Told(Idea.NONE, gist, as_good))
    pair.certain("needs", seat, need := needs(pair.view, seat))
    wants = f"{in_words(need)} more" if need else "no more tricks"
    goes_over = -pair.change(Story.too_many, seat) >= pair.change(Story.makes, seat) / 2
    how = "give them too many" if need else "hand them one"
    gist = (
        f"Your own score is much the same either way, so try to make {who} miss too. They want "
        f"{wants}, and the {pair.better} is likelier than the {pair.worse} to "
        f"{how if goes_over else 'keep them short'}."
    )
    told = Told(Idea.SPOIL, gist, f"This is kinder to {who}.")
    spoilt = pair.bad.makes(seat) & ~pair.good.makes(seat)
    return pair.reasons(told, _made_by(pair, seat), spoilt)
