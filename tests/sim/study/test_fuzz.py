from contextlib import closing

import pytest

from sim.handheld.flash import Flash
from sim.study.fuzz import Flaw, Reach, fuzz
from sim.study.monkey import Monkey

SCREENS = (
    *("Names", "Rename", "Logbook", "Clear a line", "'s luck", "The save was full", "New match"),
    *("Dice tray", "d20", "Last rolls", "Counters", "Name counter", "Settings", "Game over"),
    *("Corrections", "The ace's hint", "Undo", "All agreed?", "History", "Squads"),
    *("Missions", "a tip", "Teams", "Deal fair squads"),
)


@pytest.mark.slow
def test_random_keys_reach_every_part_and_meet_no_fault_dead_end_or_lost_text():
    """Any change to a screen changes the run, so it goes on until it has been everywhere."""
    reach, pressed = Reach(), 0
    with closing(fuzz(50_000, 11, reach=reach)) as errands:
        for keys in errands:
            pressed += keys
            missed = [screen for screen in SCREENS if screen not in "\n".join(reach.titles)]
            if pressed >= 8000 and not missed and reach.most_saved == 4:
                break
    assert missed == []
    assert reach.most_saved == 4
    assert reach.cuts > reach.torn_writes > 0
    assert reach.erases and reach.cut_erases


def test_text_off_the_screen_is_a_flaw(monkeypatch):
    monkeypatch.setattr("sim.handheld.transcript.WIDTH", 100)
    with pytest.raises(Flaw, match=r"leaves the screen\nseed 3, after 1 keys"):
        sum(fuzz(100, 3))


def test_damage_after_a_cut_is_a_flaw(switch_on):
    player = switch_on()
    player.start("solo", {"Mode": "table"})
    player.play(10)
    image = bytearray(player.machine.flash.image)
    image[10] ^= 1
    monkey = Monkey(switch_on(Flash(image=image)).machine, 1)
    with pytest.raises(Flaw, match="the store is damaged"):
        monkey.cut_the_power()


@pytest.mark.slow
def test_the_command(tallyho):
    status, output, _ = tallyho("fuzz", "--keys", 100, "--pixels")
    assert status == 0
    assert "no fault" in output
    assert tallyho("fuzz", "--keys", 0)[0] == 2
