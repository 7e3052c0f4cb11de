"""Each game's screens, in a package named as in engine.GAMES.

`__init__` has the game's TITLE and ICON, its SEATS, and the file that it READS. `screens` has the
flows `decide`, `before_roll`, `key_in` and `report`. `extras` has what the match menu needs.
"""
