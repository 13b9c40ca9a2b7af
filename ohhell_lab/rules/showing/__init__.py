"""Putting things to people: numbers in words, and pictures in a notebook."""
