"""Each game's screens, in a package named as in engine.GAMES.

`__init__` has its TITLE and ICON, its SEATS, the file that it READS, and its own MENU_ROWS.
`screens` has the flows `decide`, `before_roll`, `key_in` and `report`.
`extras` has what the match menu needs.
"""
