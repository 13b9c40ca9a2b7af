"""A reason for every legal move: the best beside the next, and each of the rest beside the best."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from ..odds.judgement import Figures, Judgement
from ..odds.proofs import bid_is_lost, fate, needs, rival, total_if_made
from ..rules.cards import Card
from ..rules.view import Move, View
from .bidding import compare_bids
from .contrast import Contrast, Fact, Reason, Told, seats
from .ideas import Idea
from .playing import CardContrast
from .stories import Story

WORTH_A_WORD = 0.25  # points
WORTH_SPOILING = 0.1  # the least drop in the nearest rival's chance that is worth a mention


def named(move: Move) -> str:
    return f"the {move}" if isinstance(move, Card) else f"a bid of {move}"


def reasons(judgement: Judgement, figures: Mapping[Move, Figures]) -> dict[Move, Reason]:
    """A reason for each move in `figures`, which has the best move first."""
    view, same = judgement.view, judgement.same
    top, *rest = figures

    @cache
    def story(move: Move) -> Story:
        assert judgement.trials is not None
        if isinstance(move, Card) and move != same[move]:
            return story(same[move]).with_an_equal(move)
        return Story.of(view, judgement.trials.finished, judgement.moves.index(move))

    def contrast(move: Move) -> Contrast:
        return Contrast(top, move, story(top), story(move))

    found: dict[Move, Reason] = {}
    for_top: dict[Move, Reason] = {}
    for move in rest:
        if same[move] == same[top]:
            alike = f"Just the same as the {top}: no card that is still out lies between them."
            found[move] = Reason(alike, facts=(Fact("alike", (top, move)),))
        else:
            pair = contrast(move)
            for_top[move], found[move] = _compared(pair, figures[top], figures[move], judgement)

    def telling(move: Move) -> tuple[float, ...]:
        """How well a contrast with this move shows what the best move is for."""
        theirs = figures[move]
        behind = figures[top].points - figures[move].points
        if judgement.to_win and behind < 0:  # points alone would choose this one
            return True, True, theirs.points
        named_idea = bool(for_top[move].idea)
        return named_idea and behind > WORTH_A_WORD, named_idea, not theirs.best

    equals = "Your legal cards are equals: no card that is still out lies between them."
    forced = "It is your only legal move."
    if view.barred is not None:
        forced = f"You deal, and the hook bars {view.barred}, so there is no other bid."
    reason = Reason(equals if rest else forced)
    reason = for_top[max(for_top, key=telling)] if for_top else reason
    if figures[top].certain and figures[top].chance == 1:
        proof = _sure_way(view, top)
        facts = (*reason.facts, Fact("cannot fail", (top,)))
        if reason.idea:
            reason = replace(reason, evidence=f"{reason.evidence} {proof}".strip(), facts=facts)
        else:
            reason = replace(reason, gist=proof, evidence="", facts=facts)
    return {top: reason, **found}


def _sure_way(view: View, move: Move) -> str:
    wanted = needs(view, view.seat) if isinstance(move, Card) else move
    doing = "make your bid" if wanted else "lose every trick"
    return f"Played rightly, you then {doing} whatever the others hold."


def _compared(
    pair: Contrast, ours: Figures, theirs: Figures, judgement: Judgement
) -> tuple[Reason, Reason]:
    better, worse = pair.better, pair.worse
    clearly_fewer_points = ours.points - theirs.points > 2 * theirs.gap_error
    if judgement.to_win and not theirs.best and ours.points < theirs.points:
        return _for_the_win(pair)
    if bid_is_lost(pair.view) and not (clearly_fewer_points and not theirs.faultless):
        return _spoiling(pair, theirs.best)
    if theirs.best:
        return _near_equals(pair)
    if ours.certain and ours.chance == 1 and not pair.misses_more and isinstance(worse, Card):
        fault = f"This hardly ever fails, but the {better} never can."
        return pair.reasons(Told(Idea.NONE, "", "", fault))
    if isinstance(better, Card) and isinstance(worse, Card):
        return CardContrast(pair, better, worse).compare()
    assert isinstance(better, int)
    assert isinstance(worse, int)
    return compare_bids(pair, better, worse)


def _made(pair: Contrast, seat: int) -> tuple[str, str]:
    return pair.rate(pair.better, Story.makes, seat), pair.rate(pair.worse, Story.makes, seat)


def _for_the_win(pair: Contrast) -> tuple[Reason, Reason]:
    view, better, worse = pair.view, pair.better, pair.worse
    gist = f"It wins the game more often than {named(worse)}, though it scores less."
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
                    return pair.reasons(Told(Idea.NONE, gist, f"{sums}, against {whose}.", fault))
    seat = max(others, key=lambda seat: view.totals[seat])
    spoilt = pair.bad.makes(seat) & ~pair.good.makes(seat)
    if pair.bad.makes(seat).mean() - pair.good.makes(seat).mean() > WORTH_SPOILING:
        who, (ours, theirs) = seats([seat]), _made(pair, seat)
        gist = f"It scores less, but wins the game more often, by making {who} miss."
        evidence = f"Then {who} makes it {ours} of the time, against {theirs} after {named(worse)}."
        return pair.reasons(Told(Idea.SPOIL, gist, evidence, fault), "", spoilt)
    return pair.reasons(Told(Idea.NONE, gist, "", fault))


def _spoiling(pair: Contrast, equal: bool) -> tuple[Reason, Reason]:
    pair.certain("bid is lost")
    seat = rival(pair.view)
    if seat is None:
        told = Told(Idea.NONE, "Your bid is lost, and so is everybody else’s.", "", "As good.")
        return pair.reasons(told)
    who = seats([seat])
    if equal:
        gist = f"Your bid is lost, so watch for a chance to make {who} miss too."
        return pair.reasons(Told(Idea.NONE, gist, "", f"About as good as the {pair.better}."))
    ours, theirs = _made(pair, seat)
    pair.certain("needs", seat, need := needs(pair.view, seat))
    plan = f"keep {who} from taking exactly {need} more" if need else f"hand {who} a trick"
    evidence = f"Then {who} makes it {ours} of the time, against {theirs} after the {pair.worse}."
    fault = f"This is kinder to {who}."
    told = Told(Idea.SPOIL, f"Your bid is lost, so spoil another: {plan}.", evidence, fault)
    spoilt = pair.bad.makes(seat) & ~pair.good.makes(seat)
    return pair.reasons(told, f"That bid is then made {theirs} of the time, not {ours}.", spoilt)


def _near_equals(pair: Contrast) -> tuple[Reason, Reason]:
    view, better, worse = pair.view, pair.better, pair.worse
    ours, theirs = _made(pair, view.seat)
    idea, gist, evidence = Idea.NONE, "It makes little difference here.", ""
    if isinstance(better, Card) and isinstance(worse, Card):
        known = fate(view, better)
        if known == fate(view, worse) != "open":
            for card in (better, worse):
                pair.certain(f"this trick: {known}", card)
            gist = f"It makes little difference: you {known[:-1]} this trick either way."
    fault = f"About as good as {named(better)}."
    if pair.clearly_safer and ours != theirs:
        gist = f"It is worth about as much as {named(worse)}, and is safer."
        evidence = f"Your bid is made {ours} of the time, against {theirs}."
        fault = f"About as good on points, but riskier: made {theirs} of the time, against {ours}."
    if (
        isinstance(better, Card)
        and isinstance(worse, Card)
        and better.suit == worse.suit
        and better > worse
        and (needs(view, view.seat), fate(view, better)) == (0, "loses")
    ):
        pair.certain("this trick: loses", better)
        gist = (
            "There is little in it, but throw the higher card, which could more easily win later."
        )
        idea, evidence = Idea.SHED, f"It is sure to lose this trick. {evidence}"
        fault = f"About as safe, but it leaves you holding the higher {better}."
    return pair.reasons(Told(idea, gist, evidence, fault))
