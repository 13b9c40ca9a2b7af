import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ohhell_lab as oh
from ohhell_lab.rules.cards import DECK


@pytest.mark.parametrize(
    "text",
    [
        "AS",
        "as",
        "SA",
        "sA",
        "A♠",
        "♠A",
        "A♤",
        "A♠\ufe0f",
        "S:A",
        "ace of spades",
        "Ace Of Spade",
        "\U0001f0a1",
        " A... ",
        "A of spades",
        "\xa0AS\n",
    ],
)
def test_every_spelling_of_one_card(text):
    assert oh.card(text) == oh.Card(14, oh.Suit.SPADES)


@pytest.mark.parametrize(
    "text",
    [
        "AS KS 3S QH 10D",
        "as,ks,3s,qh,td",
        "AsKs3sQh10d",
        "SASKS3HQDT",
        "♠AK3 ♥Q ♦10",
        "♠AK3♥Q♦T♣-",
        "s:ak3 h:q d:10 c:",
        "S: A K 3, H: Q, D: T",
        "AK3.Q.T.",
        "ak3.q.10.-",
        "♤AK3 ♡Q ♢10 ♧",
        "♠\ufe0fAK3 ♥\ufe0fQ ♦\ufe0f10",
        "10D ♠K SA 3♠ queen of hearts",
        "🂡🂮🂣🂽🃊",
        "ace of spades, king of spades, three of spades, queen of hearts, 10 of diamonds",
        ["AS", "KS", oh.card("3S"), "QH TD"],
    ],
)
def test_every_spelling_of_a_hand(text):
    assert str(oh.hand(text)) == "A♠ K♠ 3♠ Q♥ 10♦"


def test_dotted_voids():
    assert oh.hand("AK3.Q2..T98") == oh.hand("♠AK3 ♥Q2 ♣T98") == oh.hand("AK3.Q2.-.1098")


def test_every_card_reads_back_from_its_text_and_its_name():
    assert [oh.card(str(card)) for card in DECK] == list(DECK)
    assert [oh.card(card.name) for card in DECK] == list(DECK)
    assert (oh.card("10♥").rank, str(oh.card("th"))) == (10, "10♥")


@pytest.mark.parametrize(
    ("text", "piece"),
    [
        ("AS 1H", "1H"),
        ("AS 11D", "11D"),
        ("AX", "AX"),
        ("AS K", "K"),
        ("AS ♥", "♥"),
        ("hat", "hat"),
        ("AK3.Q2.T98", "AK3.Q2.T98"),
        ("joker", "joker"),
        ("\U0001f0ac", "\U0001f0ac"),
        (7, "7"),
        ("♠AK1", "♠AK1"),
        (None, "None"),
    ],
)
def test_a_refusal_names_the_piece_and_gives_an_example(text, piece):
    with pytest.raises(oh.CardError, match="like AS 10h") as refusal:
        oh.hand(text)
    assert piece in str(refusal.value)


@pytest.mark.parametrize("text", ["", "AS KS", "♠"])
def test_a_card_is_exactly_one(text):
    with pytest.raises(oh.CardError, match="not one card"):
        oh.card(text)


def test_copies_are_limited_by_the_decks():
    assert len(oh.hand("AS AS", decks=2)) == 2
    with pytest.raises(oh.CardError, match="A♠ appears 2 times"):
        oh.hand("AS as", decks=1)


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.text("AKQJT0129SHDCshdc♠♥♤ſß:.,- of", max_size=14) | st.text(max_size=8))
def test_any_text_is_read_or_refused(text):
    try:
        hand = oh.hand(text)
    except oh.OhHellError:
        return
    assert oh.hand(str(hand)) == hand
