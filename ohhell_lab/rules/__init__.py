"""The rule book of Oh Hell, in plain Python.

Each player bids how many tricks they will win, and tries to win exactly that many. The dealer bids
last, and may not make the bids add up to the tricks: that is "the hook". Read in this order:

    cards     suits, cards, hands and the shuffle
    tricks    what may be played to a trick, and who wins it
    view      whose turn it is, and what that player may bid or play
    round     the deal, and what a move does
    game      one round after another
    scoring   the points for a bid
    house     the rules that tables disagree about

`errors` has the three ways of saying no. You can skip the two folders. `reading` turns what people
type or pass in into cards, rules and rounds, and `showing` puts those into words and pictures.
"""
