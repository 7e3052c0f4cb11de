"""Programs are told exactly what release 2d00f7d told them. Its own code made these digests."""

import pytest

from engine import load
from matches import CASES
from released.told import digest, of_arena, of_match

MATCHES = {
    ("jets", "table"): "539041f4ea8c",
    ("jets", "tracked"): "e8592cdc2e64",
    ("biplanes", "table"): "b7ee70631b3a",
    ("biplanes", "tracked"): "c1ca41432937",
    ("baron", "table"): "327b7cb7a45f",
    ("baron", "tracked"): "e9885801bf7e",
    ("solo", "table"): "cd9bef2aba25",
    ("solo", "tracked"): "9389440feafc",
}
ARENA = {
    "jets": "09ba22bf6188",
    "biplanes": "5d519588bcbb",
    "baron": "ce5c15f70df4",
    "solo": "9a87d6fe18a4",
}


@pytest.mark.parametrize(("game", "mode"), MATCHES)
def test_apply_play_tell_and_calls(game, mode):
    assert digest(x for seed in range(4) for x in of_match(game, mode, seed)) == MATCHES[game, mode]


@pytest.mark.parametrize("game", ARENA)
def test_the_arena(game):
    assert digest(of_arena(game)) == ARENA[game]


def test_the_old_names_of_sentences():
    for line in (CASES.parent / "released" / "sentences.txt").read_text().splitlines():
        module, name, sentence = line.split(" ", 2)
        assert getattr(load(module), name) == sentence
