"""Beagle and Baron, the duel: two cubes chase each other over a two-sided card."""
