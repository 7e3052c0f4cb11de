"""The luck screens against sums made from the exported record alone."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from engine import events
from engine.actions import UNDO
from engine.match import Match
from engine.packing import pack
from handheld import record
from saves.matches import read_match
from saves.store import Store
from sim.inputs.records import read_record

STATS = ("atk", "def")
SPARE_RECORD = 60  # a kind that nothing uses


def pages(player):
    """For each player: the first line, and the dice by face."""
    player.menu("Luck")
    found = []
    while player.sees("'s luck"):
        runs = [run for run in player.machine.transcript.runs if run.y > 10 and run.text.isdigit()]
        counts = [int(run.text) for run in sorted(runs, key=lambda run: run.x)]
        found.append((player.machine.transcript.lines()[1], counts))
        player.press("a")
    player.press("b")
    return found


def mean_damage(attack, defence, hp):
    throws = list(product((0, 1), repeat=attack + defence))
    total = sum(min(hp, max(0, sum(throw[:attack]) - sum(throw[attack:]))) for throw in throws)
    return Fraction(total, len(throws))


def by_hand(text):
    """Of a two-player match of Jets in table mode, between two shots."""
    dealt, expected, faces, stats = Counter(), Counter(), {"A": [], "B": []}, {}
    hp, mover = Counter(), ""
    lines = iter([line.partition("#")[0].split() for line in text.splitlines()])
    for words in lines:
        if words[:1] == ["fighter"]:
            stats[words[1]] = [int(words[words.index(stat) + 1]) for stat in STATS]
            hp[words[1]] = int(words[words.index("hp") + 1])
        elif words[:1] == ["collide"]:
            for other in words[1:]:
                hp.subtract([mover, other])
        elif words[:1] == ["move"]:
            mover = words[1]
        elif words[:1] == ["roll"]:
            for side, face in zip("AB", words[1:], strict=True):
                faces[side].append(face)
        elif words[:1] == ["fire"]:
            target, band = words[1], int(words[-1])
            pools = stats[mover][0] + (band == 1), stats[target][1] + (band == 3)
            attack = next(lines)[1:]
            hits = sum(face >= "4" for face in attack)
            defence = next(lines)[1:] if hits and pools[1] else []
            faces[mover[0]] += attack
            faces[target[0]] += defence
            lost = min(hp[target], max(0, hits - sum(face >= "4" for face in defence)))
            dealt[mover[0]] += lost
            expected[mover[0]] += mean_damage(*pools, hp[target])
            hp[target] -= lost
    return [
        (
            f"Damage {dealt[side]}, expected {int(expected[side] * 10 + Fraction(1, 2)) / 10}",
            [faces[side].count(face) for face in "123456"],
        )
        for side in "AB"
    ]


def play_shots(player, shots):
    while record(player).count("\nfire") < shots or not player.sees("Shoot"):
        assert not player.finished
        player.answer()


def test_luck_is_the_records_through_an_undo_and_a_snapshot(switch_on):
    player = switch_on()
    player.start("jets")
    play_shots(player, 6)
    before = pages(player)
    assert before == by_hand(record(player))
    player.menu("Undo")
    player.press(*["up"] * 5, "a")
    player.pick("Undo")
    play_shots(player, 0)
    counted = by_hand(record(player))
    assert pages(player) == counted != before

    # Undos of nothing swell the match, and a large record leaves no room for its history.
    store = Store(player.machine.flash)
    while store.journal.room > 2500:
        store.note("jets", UNDO, pack((0, 0)))
    assert store.keep(SPARE_RECORD, bytes(store.journal.room - 40))
    player.press("power")
    player.pick("Resume")
    while not player.sees("Shoot"):
        player.press("a")
    assert record(player).count("\nfire") < 3
    assert pages(player) == counted
    player.press("power")
    player.pick("Resume")
    assert pages(player) == counted


def test_solo_has_only_its_dice(switch_on):
    player = switch_on()
    player.start("solo", {"Mode": "table"})
    player.play(12)
    rolls = [line.partition("#")[0].split() for line in record(player).splitlines()]
    faces = [int(face) for words in rolls if words[:1] == ["roll"] for face in words[1:]]
    [(line, counts)] = pages(player)
    assert counts == [faces.count(face) for face in range(1, 7)]
    assert line.startswith(f"{len(faces)} dice, average ")
    assert float(line.split()[-1]) == pytest.approx(sum(faces) / len(faces), abs=0.0501)


@pytest.mark.parametrize(
    ("game", "note"), [("jets", "their faces"), ("biplanes", "their faces"), ("baron", "")]
)
def test_it_says_when_real_dice_had_no_faces(switch_on, game, note):
    player = switch_on()
    player.start(game, {"Dice": "real"})
    player.play(20)
    player.menu("Luck")
    text = " ".join(player.machine.transcript.lines())
    assert note in text if note else "faces" not in text


def test_the_result_tells_the_match_as_its_record_does(switch_on):
    player = switch_on()
    player.start("jets")
    player.play()
    told = player.machine.transcript.lines()[2:-1]
    replay = read_record(record(player))
    match, kills, shots = Match(replay.state.setup), Counter(), []
    for action in read_match(store := Store(player.machine.flash), store.latest())[2]:
        before = match.state.copy()
        for event in match.perform(action):
            kills[event[1:]] += event[0] == events.KILLED
            if event[0] == events.ATTACKED:
                had, left = before.hp[before.target], match.state.hp[before.target]
                shots.append(
                    (had - left, -mean_damage(*event[3:5], had), ("Amber", "Blue")[event[1]])
                )
    assert sorted(told[0].removeprefix("Kills: ").split(", ")) == [
        f"Amber {kills[0,]}",
        f"Blue {kills[1,]}",
    ]
    damage, _, name = max(shots, key=lambda shot: shot[:2])
    assert told[1] == f"Best shot: {name}, {damage} at once"
    margins = {who: sum(hit + mean for hit, mean, by in shots if by == who) for *_, who in shots}
    luckiest = max(margins, key=margins.get)
    name = luckiest if margins[luckiest] > 0 else min(margins, key=margins.get)
    *_, who, margin, _ = told[2].split()
    assert (who, float(margin)) == (f"{name},", pytest.approx(margins[name], abs=0.0501))
