"""Choosing a shot, and its picture."""
