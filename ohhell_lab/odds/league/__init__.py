"""A tournament: many bots on the same deals, any of which may go wrong.

running     `tournament` itself, which plays a duplicate match for each entrant
entrants    a bot at the table, with its clock and its faults
files       a folder of bots, and the process in which each one thinks
child       what that process runs
standings   the result, and which places are too close to call
"""
