import pytest

from sim.study.fuzz import fuzz


@pytest.mark.parametrize("seed", [11, 12, 13])
def test_random_keys_meet_no_fault_dead_end_or_lost_text(seed):
    assert sum(fuzz(2000, seed)) >= 2000


def test_the_command(tallyho):
    status, output, _ = tallyho("fuzz", "--keys", 100, "--pixels")
    assert status == 0
    assert "no fault" in output
    assert tallyho("fuzz", "--keys", 0)[0] == 2
