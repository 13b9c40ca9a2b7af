"""The rule book of Oh Hell, in plain Python. Read it in this order:

    cards     suits, cards, hands and the shuffle
    tricks    what may be played to a trick, and who wins it
    view      whose turn it is, and what that player may bid or play
    round     the deal, and what a move does
    game      one round after another
    scoring   the points for a bid
    house     the rules that tables disagree about

`errors` has the three ways of saying no. You can skip the two folders: a call to `reading` only
checks what somebody typed or passed in, and `showing` only puts things into words and pictures.
"""
