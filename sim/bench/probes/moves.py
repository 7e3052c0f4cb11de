"""Microseconds for each move of Jets: the table's edge, collisions, and every arc and range."""

import gc
import time

import inputs

import boards  # noqa: F401 - it claims the heap, as in the product

given = inputs.read()
state = inputs.make_setup(given["setup"]).start()
times = []
for action in map(tuple, given["actions"]):
    if action[0] != given["move"]:
        state.perform(action)
        continue
    gc.collect()  # or one move in many would pay for all
    began = time.monotonic_ns()
    state.perform(action, True)
    if state.active == action[1]:  # it has a shot, so list its targets
        state.choices()
    times.append((time.monotonic_ns() - began) // 1000)
inputs.answer(times)
