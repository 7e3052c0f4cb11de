"""Counts drawing calls, which is how the player knows that the screen has come to rest."""

calls = 0


def _count(*arguments, **named):
    global calls
    calls += 1


blit = draw_line = fill_region = readinto = _count
