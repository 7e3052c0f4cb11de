from ui import icons

TITLE = "Nim"
ICON = icons.TICK
SEATS = ("North", "South")
READS = ""
MENU_ROWS = (("Count the log", "count_log"),)
