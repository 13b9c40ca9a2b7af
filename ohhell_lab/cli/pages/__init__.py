"""Panels as web pages with no code showing, served by Voilà."""
