"""Exercises and drills. Each is data: its question, its check, its hints and its answer."""
