import ohhell_lab as oh
from ohhell_lab.course.exercises import EXERCISES


def check_the_hill(text):
    rules = text.run("peak=5").value.game.rules
    text.says("a peak of {}, so it lasts {} rounds", rules.peak, len(rules.sizes))
    text.says("and {} is the classic one", oh.CLASSIC.peak)
    assert EXERCISES["3a"].answer == str(len(oh.CLASSIC.sizes))
    points = oh.CLASSIC.scoring.points
    text.says("must be {} points ahead to be out of reach", points(2, 2) + points(1, 1) + 1)
    assert text.run("shape=[13]").value.game.round.trump is None


def check_the_coach_ducks_as_we_do(text):
    turned, trick, held = (spread.cards for spread in EXERCISES["3c"].spreads)
    view = oh.View.from_play(held, upcard=turned[0], seat=3, moves=[1, 0, 1, 0, *trick])
    assert list(map(str, oh.advise(view).query("best").index)) == [EXERCISES["3c"].answer]


def check_what_the_hand_size_changes(text):
    text.says("small trump wins about {} the time", oh.one_card_odds("2♠", "A♠"), within=0.04)
    text.says("Nearly everybody has a suit with no cards in it")
    assert oh.void_odds(4, "any") > 0.85
    text.says("You will miss more often than with one card")
    for bot in ("club", "people"):
        one, seven = (oh.simulate(cards, 1_000, play=bot, seed=9) for cards in (1, 7))
        assert (seven.won != seven.bids).mean() > (one.won != one.bids).mean() + 0.05


def check_who_gets_the_spare_trick(text):
    text.says(
        "comes late**, usually to somebody who still holds a trump, or is stuck with the lead"
    )
    for bot in ("club", "people"):
        rounds = oh.simulate(5, 2_000, play=bot, seed=9, keep_cards=True)
        won = rounds.cards_frame().query("won").sort_values(["deal", "trick"])
        is_spare = won.groupby(["deal", "place"]).cumcount() >= rounds.bids[won.deal, won.place]
        spare = won[is_spare & (rounds.bids.sum(axis=1)[won.deal] < 5)]
        assert (spare.trick >= 3).mean() > 0.55
        assert (spare.trump | (spare.turn == 0)).mean() > 0.6
