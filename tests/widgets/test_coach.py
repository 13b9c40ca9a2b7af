import pytest

import ohhell_lab as oh
from tests.widgets.page import Page


def blundered():
    """Seat 0 deals, bids zero, and keeps the king."""
    dealt = oh.Round.from_hands(["KH 2H", "AH 3H", "6H 4C", "5H 8C"], upcard="7H", dealer=0)
    return dealt.after(1, 0, 0, 0, "AH", "6H", "5H", "2H", "3H", "4C", "8C", "KH")


def test_a_hint_lists_every_move_and_goes_when_the_position_does():
    page = Page(oh.play(oh.Rules(shape=[3]), bots="expert", seed=1))
    assert "Thinking…" in page.click("Hint").text
    assert page.tick().panel.frame["html"].count("oh-meter") == 4
    assert "Against strong bots" in page.text
    assert "Against" not in page.click("Hint").text
    assert "Against" not in page.click("Hint").tick().click("Bid 0").text
    assert "when it is your turn" in page.click("Hint").text


def test_following_the_hints_gives_a_clean_review_at_the_table():
    page = Page(oh.play(oh.Rules(shape=[3]), seed=4))
    while not page.settle().panel.game.over:
        page.click("Hint").tick()
        best = str(page.panel._hint.options[0].move)
        page.click(next(c for c in page.find("move") if c["data-value"].split()[-1] == best))
    assert "Judging decision 1 of" in page.click("Review my game").text
    assert "+0.0 decisions" in page.settle().text
    assert "Game over" in page.click("Back to the table").text


def test_the_table_offers_every_level():
    page = Page(oh.play()).click("House rules")
    assert page.fields["who1"]["options"] == [
        "person",
        "random",
        "greedy",
        "club",
        "strong",
        "expert",
    ]
    assert "strong learned by playing itself" in page.text


def test_the_memory_aid():
    game = oh.Game.new(oh.Rules(shape=[2]), dealer=0)
    dealt = oh.Round.from_hands(
        ["KH 2H", "AH 3C", "6D 4C", "5H 8C"], upcard="5S", dealer=0, rules=game.rules
    )
    game = oh.Game(game.rules, 0, (dealt,), game.totals).after(1, 0, 0, 0, "AH", "6D", "5H")
    page = Page(oh.play(game=game)).click("Card memory")
    assert "Bo: no hearts." in page.text
    assert page.panel.frame["html"].count("oh-gone") == 4
    assert "3 of clubs: 0 gone, 1 unseen" in page.panel.frame["html"]
    assert "no hearts" not in page.click("Card memory").text


def test_a_review_lets_you_try_again_before_the_answer():
    page = Page(oh.review_panel(blundered())).settle()
    assert "You bid 0" in page.click("In order").text
    assert "anything but 1" in page.click("Bid 1").text
    assert "Your move" in page.click("Show the answer").text
    assert "You played the 2♥, which cost about" in page.click("Next").text
    assert "Play the K♥" not in page.text
    assert "✗ 2♥ gives away" in page.click("2 of hearts").text
    assert (
        "You keep the K♥, which cannot lose: one trick too many"
        in page.click("king of hearts").text
    )
    assert "You bid 0" in page.click("Previous").text
    assert "You bid 0, which cost about 10.0" in page.click("Next").click("Costliest first").text


def test_the_post_mortem_advises_and_reviews():
    page = Page(oh.post_mortem())
    assert "Play the K♥" in page.text
    assert "Seat 0 is next" in page.click("2 of hearts").text
    assert "You played the 2♥, which cost" in page.click("Review my decisions").settle().text
    assert "Play the K♥" in page.click("Take back a card").text
    assert "Bid " in page.fill(plays="", bids="1 0 0").text
    assert "scoring" in page.click("House rules").fields


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"plays": "AH 6H 5H 9C"}, "you must play a heart"),
        ({"plays": "AH KH"}, "K♥ appears 2 times"),
        ({"plays": "AH 6C 5H KH 3H 4H"}, "Seat 1 did not follow hearts"),
        ({"bids": "1 1"}, "one bid for each"),
        ({"bids": "1 1 1 0"}, "anything but 0"),
        ({"hand": ""}, "Type your hand"),
        ({"upcard": ""}, "turned card"),
    ],
)
def test_what_the_cards_make_impossible_is_refused(fields, cause):
    page = Page(oh.post_mortem()).fill(**fields)
    assert cause in page.text
    assert cause in page.click("Review my decisions").text
    assert "Play the" not in page.text
