"""Turns the checkout's source into the files that a board runs."""
