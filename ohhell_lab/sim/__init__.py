"""The rule book again, for many rounds at once.

Every array has the deals on its last axis, and small integers in it. The other axes are:

    place   a player, counted in the bidding order: 0 bids first and the last place deals
    turn    a player, counted from whoever leads the trick
    slot    one card of a hand, in no particular order
    trick   one trick of the round
"""
