from engine.setup import MODE, Setting

SETTINGS = (MODE, Setting("sticks", 9, range(5, 30)))
SEAT_KINDS = ("human", "rookie", "ace")
FIRST_CHOICES = {}


def check(setup):
    pass
