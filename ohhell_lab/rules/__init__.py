"""The rule book of Oh Hell, in plain Python.

Read it in this order: cards, tricks, scoring, house, board, view, round, game.
`spelling` reads cards as people type them, and `errors` holds the ways of saying no.
"""
