"""Each game's screens, in a package named as in engine.GAMES. protocols.py says what it holds."""
