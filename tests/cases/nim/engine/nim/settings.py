from engine.setup import MODE, Setting

SETTINGS = (MODE, Setting("sticks", 9, range(5, 30)))


def check(setup):
    pass
