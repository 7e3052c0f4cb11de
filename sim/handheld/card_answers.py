"""What the screen-reading player presses on the duel's and solo's own questions."""

import random

# Words that only one screen has, and the answers to choose from.
_ANSWERS = {
    "Pick a space": ("right a", "left a", "up down a", "right right a"),
    "^ Fire": ("up", "up", "up", "left"),
    "< Move  v End": ("left", "left", "left", "down"),
    "> Done  ^ Dived": ("right", "right", "up", "down", "left right"),
    "again  > Keep": ("right", "right", "down"),
    "< Pass": ("left", "up up a"),
    "Pick a die": ("right up", "right a", "right down", "left a"),
    "^ Bone  v Mustache": ("up", "a", "left a"),
    "chance to hit": ("down", "down", "left", "right"),
    "<> Pick\n": ("left a",),
}


def card_keys(screen: str, chance: random.Random) -> list[str]:
    """Return the keys of a random answer, or [] if the screen is not one of these."""
    for words, answers in _ANSWERS.items():
        if words in screen + "\n":
            return chance.choice(answers).split()
    return []
