"""The browser's work away from play: past matches, backups and the players' files."""
