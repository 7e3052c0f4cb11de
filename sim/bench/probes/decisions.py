"""Microseconds for each decision of the ace, at every choice in a recorded match."""

import time

import inputs

from engine.dice import seeded
from engine.loading import load

given = inputs.read()
state = inputs.make_setup(given["setup"]).start()
ace, chance = load("engine." + state.setup.game + ".ace"), seeded(1)
times = []
for action in map(tuple, given["actions"]):
    if not state.dice_due():
        began = time.monotonic_ns()
        for _ in ace.decide(state.view(state.turn), chance):
            pass
        times.append((time.monotonic_ns() - began) // 1000)
    state.perform(action)
inputs.answer(times)
