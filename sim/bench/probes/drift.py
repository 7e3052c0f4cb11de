"""Where each flight ends: one move, repeated, so that its error adds up."""

import inputs

given = inputs.read()
state = inputs.make_setup(given["setup"]).start()
ends = []
for heading, move in given["flights"]:
    pose = (0, 0, heading)
    for _ in range(given["moves"]):
        if state.setup.game == "jets":
            state.x[0], state.y[0], state.heading[0] = pose
            pose = state.destination(0, move)
        else:
            pose = state.destination(pose, move)
    ends.append(pose)
inputs.answer(ends)
