"""Play in the browser: by keys as in the simulator, and by touch."""

import random
from itertools import groupby

import pytest

from sim.bench.recording import recorder
from sim.bench.scripts import SETUPS, whole_match
from sim.saves.taking_up import read_match, with_match
from visiting import LAPTOP, PHONE, SMALL, TELEVISION, browser, playwright, visit  # noqa: F401

# ruff: noqa: F811
pytestmark = pytest.mark.slow

# The middle of what a finger would tap next. It takes a shot if `wantsShots`, and else none.
NEXT_TAP = """([chance, wantsShots]) => {
  const root = document.getElementById("table").shadowRoot;
  const all = (selector, within = root) => [...within.querySelectorAll(selector)];
  if (all("header .detail")[0].innerText === "Game over") return null;
  const any = buttons => {
    const fair = buttons.filter(button => !/crashed|Back|again|instead/.test(button.innerText));
    const shots = fair.filter(button => /Hit \\d|Bone/.test(button.innerText) === wantsShots);
    const best = [shots, fair, buttons].find(list => list.length);
    return best[Math.floor(chance * best.length)];
  };
  const unpicked = all(".part").find(part => !part.querySelector("[aria-checked=true]"));
  const button = unpicked ? any(all("button", unpicked))
    : all(".bar .main")[0] ?? any(all(".asking button"));
  if (!button) throw new Error("nothing to tap: " + all(".table")[0].innerText);
  button.scrollIntoView({ block: "center" });
  const { x, y, width, height } = button.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""
FIGHTER = "Kite hp 15 atk 1 def 1 dial F1 F2 L45-2 R45-2"


def tap_next(tab, chance, wants_shots=True):
    place = tab.page.evaluate(NEXT_TAP, (chance.random(), wants_shots))
    return place and not tab.tap_at(*place)


@pytest.mark.parametrize("game", SETUPS)
def test_a_whole_match_has_the_simulators_pixels_after_each_key_and_its_store(visit, game):
    recording = whole_match(game, seed=3)
    tab, screens = visit("?seed=3&motion=0", SMALL), []
    for is_cut, keys in groupby(recording.keys, "power".__eq__):
        if is_cut:
            tab.load()
        screens += [tab.screen()] if is_cut else tab.press(*keys)
    presses = zip(recording.presses[1:], screens, strict=True)
    assert [(press.key, press.title) for press, seen in presses if seen != press.screen] == []
    assert tab.stored() == recording.store_after


@pytest.mark.parametrize("game", SETUPS)
def test_a_whole_match_by_touch_alone(visit, game):
    with recorder(3, pixels=False) as player:
        player.reads_tips = True
        player.start(game, SETUPS[game])
    tab, chance = visit("?seed=3"), random.Random(1)
    boxes = {key: tab.page.locator(f"#key-{key}").bounding_box() for key in set(player.keys[1:])}
    for box in map(boxes.get, player.keys[1:]):
        tab.tap_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    while tap_next(tab, chance):
        assert tab.taps < 300
    assert "win" in tab.table() or "draw" in tab.table()
    tab.shoot(f"over-{game}")
    assert tab.page.locator("body.wanted").count()  # the way back to the handheld is lit
    tab.tap("Handheld")
    assert tab.page.locator("#screen").is_visible()


def test_four_players_round_a_real_table_take_few_taps_and_see_no_others_dial(visit, tmp_path):
    lines = ["game jets", "mode table", "team A C", "team B D"]
    lines += [f"fighter {letter}1 {FIGHTER}" for letter in "ABCD"]
    (tmp_path / "match.txt").write_text("\n".join(lines))
    store = with_match(b"", read_match(tmp_path / "match.txt", None, None), None)
    tab, chance = visit("?seed=3", files={"flash.bin": store}), random.Random(1)
    tab.tap("A: yes")
    for number, wants_shots, most in ((1, False, 16), (2, True, 24)):
        tab.taps, covers = 0, 0
        while f"Round {number + 1}" not in tab.table().partition("\n")[0]:
            if "Pass to" in tab.table():
                covers += 1
                assert tab.page.get_by_role("radio").count() == 0
            tap_next(tab, chance, wants_shots)
            assert tab.taps <= most
        assert covers == 4
    assert tab.table().count(" fires ") == 4


def test_memory_stays_flat_over_two_thousand_keys(visit):
    tab, chance = visit("?seed=3", SMALL), random.Random(1)
    tools = tab.page.context.new_cdp_session(tab.page)

    def used_after(count):
        keys = chance.choices(("a", "right", "up", "down", "left"), (8, 3, 2, 2, 1), k=count)
        tab.page.evaluate("keys => fingers.press(keys, () => 0)", keys)
        tools.send("HeapProfiler.collectGarbage")
        return tab.page.evaluate("fingers.bytes()"), tools.send("Runtime.getHeapUsage")["usedSize"]

    (python_before, page_before), store = used_after(100), tab.stored()
    python_after, page_after = used_after(2000)
    assert tab.stored() != store
    assert python_after == python_before
    assert page_after < page_before + (1 << 20)


def test_a_first_visit_is_one_tap_from_the_lesson_and_fits_every_screen(visit):
    tab = visit(size=SMALL)
    assert "selected: Jets" in tab.words()  # as a screen reader has it

    def check_sizes(name, *wanted):
        for width, height in (PHONE, PHONE[::-1], LAPTOP, TELEVISION, SMALL):
            tab.page.set_viewport_size({"width": width, "height": height})
            for selector in wanted:
                box = tab.page.locator(selector).bounding_box()
                assert 0 <= box["x"] <= width - box["width"] + 1, (selector, width)
                assert 0 <= box["y"] <= height - box["height"] + 1, (selector, width)
                assert min(box["width"], box["height"]) >= 40, (selector, width)
            tab.shoot(f"{name}-{width}")

    check_sizes("home", "#lesson", "#screen", "#key-a", "#key-down", "#more")
    tab.tap("Learn to fly")
    assert "First Flight" in tab.table()
    check_sizes("lesson", "#table", "#more")
    tab.tap("Handheld")
    check_sizes("handheld", "#screen", "#key-a", "#key-down")
    tab.tap("Match menu")
    assert tab.words().startswith("Match menu")


def test_a_link_opens_its_random_mission_and_a_wrong_one_says_so(visit):
    tab = visit("?mission=1234")
    assert "1234" in tab.words()
    tab.tap("More")
    tab.tap("Files")
    tab.tap("Share its link")
    assert tab.page.locator("#shared a").get_attribute("href") == tab.address
    tab.address = tab.address.replace("1234", "0")
    tab.load()
    assert "from 1 to 9999" in tab.page.inner_text("#warnings")
    assert "TALLYHO" in tab.words()
