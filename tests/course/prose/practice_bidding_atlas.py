import ohhell_lab as oh

RANKS = [*"AKQJ", *map(str, range(10, 1, -1))]


def cells(cards):
    return oh.bid_chart(cards).frame().set_index(["situation", "hand"])


def check_one_card(text):
    for answer, situation in (
        ("1. The {}. Nearly", "First to bid"),
        ("2. The {}.", "2nd, after one 1"),
    ):
        lowest = cells(1).loc[situation].query("bid == 1").index[-1]
        assert lowest == f"the {text.figures(answer)[0]:g} of trumps"


def check_two_cards(text):
    two = cells(2)
    text.says("there are {} kinds of hand", len(two.loc["First to bid"]))
    with_a_two = [f"{rank} of trumps and a side 2" for rank in RANKS]
    bids = two.loc["First to bid"].bid[with_a_two].tolist()
    assert bids == sorted(bids, reverse=True)
    text.says("1. The {}. With a lower one", RANKS[sum(bids) - 1])
    assert two.loc["After high bids"].bid[with_a_two].sum() in (3, 4)


def check_five_cards(text):
    five = cells(5)
    hand = "2 trumps, 1 high, and 0 side winners"
    first = five.loc["First to bid", hand]
    text.says("1. Bid {}, though it is close with {}.", first.bid, first.next_best)
    assert first.close
    text.says("2. Bid {}. The same cards", five.bid["After high bids", hand])
    usual, chance = text.figures("such as {} as most people play the cards, and {} if")
    assert (round(100 * first.usual), round(100 * first.chance)) == (usual, chance)


def check_what_if(text):
    changes = text.run("oh.what_if(").names["changes"].set_index("change")
    ace, trump = "A♠ instead of K♠", "one trump more: x♠ instead of x♥"
    text.says("takes you from {} to {}.", changes.bid["as it is"], changes.bid[trump])
    assert changes.bid[ace] == changes.bid["as it is"]
    fewer = changes.gain["one trump fewer: x♥ instead of x♠"]
    assert changes.gain[ace] > 0 > changes.gain["K♥ instead of A♥"] > fewer + 0.7


def check_the_match(text):
    assert -0.5 < text.run("oh.match(").value.edge < 0
