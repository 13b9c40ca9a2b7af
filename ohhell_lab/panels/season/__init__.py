"""A club’s season as a page: the standings, each night and each player."""
