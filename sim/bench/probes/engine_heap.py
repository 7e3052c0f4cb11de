"""Bytes kept by the engine's code, its names and one match, log and checkpoints included."""

import gc

import inputs


def used() -> int:
    gc.collect()
    return gc.mem_alloc()  # type: ignore[attr-defined]


def main() -> None:
    given = inputs.read()
    before = used()
    setup = inputs.make_setup(given["setup"])
    from engine.match import Match

    match = Match(setup)
    for action in given["actions"]:
        match.play(tuple(action))
    inputs.answer(used() - before)


main()
