"""The coach: advice, its reasons, reviews, leaks and ratings."""
