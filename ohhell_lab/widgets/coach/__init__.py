"""Hints, reviews, the post-mortem and the memory aid."""
