"""Six pins, named after their keys."""

UP, DOWN, LEFT, RIGHT, A, B = "up", "down", "left", "right", "a", "b"
