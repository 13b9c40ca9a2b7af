"""Reading the score sheets that clubs keep, however they are laid out.

Start at `read`, which calls these steps in order:

    cells     a file's bytes become rows of cells
    headers   a row of headings says which columns hold what
    blocks    the rows are cut into blocks, each under one header
    entries   a block becomes entries: one player's bid and result in one round
    games     the entries are sorted into games
    titles    each game gets a title and a date
    rounds    a game's entries become the rounds of a score pad
    audit     the sheet's own scores are compared with ours

`words` has the headings and numbers that every step knows. `no_scores` explains a sheet that gave
no game, and `preview` lists a sheet's columns, so that a person can say what each one holds.
"""
