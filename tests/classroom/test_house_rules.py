import json

import pytest

import ohhell_lab as oh
from ohhell_lab.classroom.duplicate import Duplicate, moves_of
from ohhell_lab.classroom.experiment import Experiment
from ohhell_lab.classroom.poll import Poll

HOUSES = {
    "broad street": oh.BROAD_STREET,
    "two, with a target": oh.Rules(players=2, peak=2, target=10, rounds=9),
    "twenty": oh.Rules(players=20, peak=2, decks=1),
    "sealed and blind": oh.Rules(bidding="sealed", blind=True, lead_trump="broken"),
    "rotation": oh.Rules(trump=["none", "H", "turned"], first_lead="highest-bidder"),
    "dealer's card": oh.Rules(players=3, trump="dealer", first_lead="dealer", hook=4),
    "a function": oh.Rules(scoring=lambda bid, won, cards: cards - abs(bid - won)),
}


def test_the_rules_are_the_first_offer_until_the_teacher_chooses(room):
    assert room.rules == oh.CLASSIC
    room.first_offer = oh.BROAD_STREET
    assert room.rules == oh.BROAD_STREET
    room.rules = "classic"
    assert room.rules == oh.CLASSIC
    room.rules = HOUSES["a function"]
    assert oh.Classroom(room.path).rules == HOUSES["a function"]


@pytest.mark.parametrize("rules", HOUSES.values(), ids=HOUSES)
def test_a_duplicate_keeps_its_house_rules_from_deal_to_file(room, join, rules):
    sam, started = join("Sam"), Duplicate.numbered(3, rules)
    activity, game = room.start(started), started.replay()
    assert activity.setup == started
    while not game.over:
        sam.move(activity.number, game, move := game.view(0).legal_moves()[-1])
        game, _ = started.turn(game, move)
    assert activity.setup.games(room.answers(activity)) == {"Sam": game}
    assert [(r.decks, len(r.hands)) for r in game.rounds] == [(rules.decks, rules.players)] * 4
    assert (game.rules.scoring, game.rounds[0].blind) == (rules.scoring, rules.blind)
    assert moves_of(started.par) == moves_of(activity.setup.par)
    with pytest.raises(oh.OhHellError, match="classic rules"):
        room.hand_in(activity, "Al", "1Q02-G78Q-YZ")


@pytest.mark.parametrize("rules", HOUSES.values(), ids=HOUSES)
def test_a_poll_keeps_its_house_rules(room, rules):
    for cards in (1, 5):
        poll = Poll.dealt(cards, seed=1, rules=rules)
        assert room.start(poll).setup == poll
        assert (poll.view.rules, poll.view.turn) == (rules, poll.view.seat)


def test_a_classic_duplicate_is_recorded_with_no_rules():
    assert json.loads(json.dumps(Duplicate.numbered(1).record())).keys() == {"number", "deals"}


@pytest.mark.parametrize(
    ("start", "advice"),
    [
        (lambda: Poll.of("AS AS", "3S", []), "change one."),
        (lambda: Poll.of("AS", "AS", []), "change one."),
        (lambda: Poll.of("AS", "3S", [0, 0, 0, 0, 0]), "at most 3 earlier bids: take 2 out."),
        (lambda: Poll.of("♠AKQJ1098765432 ♥A", "3D", []), "take 1 out of the hand."),
        (lambda: Poll.of("AS", "3S", [], oh.Rules(blind=True)), "give two or more."),
        (lambda: Experiment.of("AS", "AS"), "change one."),
    ],
)
def test_a_refusal_advises_only_what_the_form_can_do(start, advice):
    with pytest.raises(oh.OhHellError) as refusal:
        start()
    assert str(refusal.value).endswith(advice)
