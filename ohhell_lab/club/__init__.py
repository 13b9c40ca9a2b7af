"""Club nights: the score pad, other people's sheets, the season and the poker showdown."""
