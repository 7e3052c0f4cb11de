"""Beagle and Baron, solo: spend a hand of dice on a walk past the bones."""
