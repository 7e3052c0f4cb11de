"""Each board's file against its real pin names, settings.toml, the keys, and pocket manners."""

import pytest

from sim.handheld.machine import Machine
from sim.handheld.pins import PIN_NAMES


@pytest.mark.parametrize("board_id", PIN_NAMES)
def test_every_board_boots_reads_all_keys_and_saves(switch_on, tmp_path, monkeypatch, board_id):
    monkeypatch.chdir(tmp_path)
    player = switch_on(board_id=board_id, draws=True)
    assert player.machine.oled.picture().getbbox()
    player.pick("Settings", "Test the keys")
    player.press("up", "down", "left", "right", "a", "b")
    assert player.sees("6 of 6")
    player.press("hold-b", "b")
    player.start("biplanes")
    player.press("a", "power", "a")
    assert player.sees("Blue: fly")
    assert player.machine.serial.getvalue() == ""


def test_a_board_without_a_file_is_named(switch_on):
    machine = switch_on(board_id="feather_m4_express").machine
    assert "no wiring for this board, feather_m4_express" in machine.serial.getvalue()
    assert not machine.running
    assert not machine.faulted


def test_the_macropads_knob_sets_an_angle(switch_on):
    player = switch_on(board_id="adafruit_macropad_rp2040")
    player.start("biplanes", {"Mode": "tracked"})
    player.pick("Like this")
    player.machine.chip.encoder.position -= 7
    player.machine.settle()
    assert player.sees("Right 7°")


def test_the_bonnet_reads_settings_toml(switch_on, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "settings.toml").write_text("TALLYHO_ROTATION = 90\n")
    assert switch_on(board_id="RASPBERRY_PI_4B").sees("TALLYHO_ROTATION")


def test_a_missing_display_is_named_and_retried():
    machine = Machine(draws=False)
    machine.oled.connected = False
    with machine:
        assert "SDA on GP4, SCL on GP5" in machine.serial.getvalue()
        machine.oled.connected = True
        machine.run(3000)
        assert "TALLYHO" in machine.text()


@pytest.mark.parametrize("address", [0x3D, "61", "0x3D"])
def test_a_number_may_come_as_an_integer_or_as_text(address):
    machine = Machine(settings={"TALLYHO_DISPLAY_ADDRESS": address}, draws=False)
    machine.oled.address = 0x3D
    with machine:
        assert "TALLYHO" in machine.text()


@pytest.mark.parametrize("rotation", [180, "180"])
def test_the_screen_can_be_upside_down(switch_on, rotation):
    upright = switch_on(draws=True).machine.oled.picture()
    turned = switch_on(draws=True, settings={"TALLYHO_ROTATION": rotation}).machine.oled.picture()
    assert turned.tobytes() == upright.rotate(180).tobytes()


@pytest.mark.parametrize("rotation", [0, 180])
def test_an_sh1106_gets_its_own_driver_and_the_same_pictures(switch_on, rotation):
    pictures = []
    for chip in ("ssd1306", "SH1106"):
        settings = {"TALLYHO_DISPLAY": chip, "TALLYHO_ROTATION": rotation}
        player = switch_on(draws=True, settings=settings)
        player.press("a", "down", "right")
        pictures.append(player.machine.oled.picture().tobytes())
    assert player.machine.oled.is_sh1106
    assert pictures[0] == pictures[1]


def test_keys_can_be_wired_elsewhere(switch_on):
    player = switch_on(settings={"TALLYHO_PIN_A": "gp20", "TALLYHO_PIN_BUZZER": "none"})
    player.machine.key_pins["a"] = "GP20"
    player.press("a")
    assert player.sees("Start")


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("ROTATION", 90, "must be 0 or 180, not 90"),
        ("DISPLAY", "sh1107", "must be ssd1306 or sh1106"),
        ("DISPLAY_ADDRESS", "three", "must be a number"),
        ("DISPLAY_ADDRESS", 0x78, "from 8 to 119"),
        ("SEED", -1, "must be a number"),
        ("SEED", ValueError("invalid syntax"), "text in double quotes"),
        ("PIN_A", "GP99", "must name a pin"),
        ("PIN_A", "STEMMA_I2C", "must name a pin"),
        ("PIN_UP", 10, "must name a pin"),
        ("PIN_BUZZER", "GP4", "already in use"),
    ],
)
def test_a_wrong_setting_is_named_and_the_device_still_works(switch_on, name, value, cause):
    player = switch_on(settings={f"TALLYHO_{name}": value})
    assert f"TALLYHO_{name}" in player.machine.text()
    assert cause in player.machine.serial.getvalue()
    player.press("a")
    assert player.sees("Jets")


def test_the_home_screen_says_when_dice_are_seeded(switch_on):
    assert switch_on(seed=0).sees("seeded")
    assert not switch_on(seed=None).sees("seeded")


def test_a_bouncing_switch_is_one_press(switch_on):
    player = switch_on()
    for closed, milliseconds in ((1, 5), (0, 4), (1, 4), (0, 4), (1, 60), (0, 5), (1, 5), (0, 200)):
        player.machine.switch("down", closed)
        player.machine.run(milliseconds)
    assert player.machine.transcript.selected() == "Biplanes"


def test_a_held_key_speeds_up_also_as_the_clock_wraps(switch_on):
    player = switch_on()
    player.pick("Jets", "More settings")
    player.machine.run(64_500 - player.machine.chip.now)
    player.press("hold-right")
    assert player.sees("Table width  <929>")  # the press and three repeats by 1, five by 5


def test_the_screen_dims_then_sleeps_and_the_waking_key_does_nothing_else(switch_on):
    player = switch_on(draws=True)
    oled, bright = player.machine.oled, player.machine.oled.contrast
    player.machine.run(61_000)
    assert oled.lit
    assert oled.contrast < bright
    player.machine.run(240_000)
    assert not oled.lit
    player.press("hold-down")
    assert (oled.lit, oled.contrast) == (True, bright)
    assert player.machine.transcript.selected() == "Jets"


def test_brightness_and_sound_survive_a_power_cut(switch_on):
    player = switch_on()
    player.pick("Table tools", "Dice tray")
    player.press("a")
    player.machine.run(500)
    assert any(player.machine.chip.tones)
    assert player.machine.chip.tones[-1] == 0
    player.press("b", "b")
    player.pick("Settings")
    player.set("Brightness", 5)
    player.set("Sound", "off")
    player.press("b", "power")
    player.pick("Table tools", "Dice tray")
    player.press("a")
    assert player.machine.oled.contrast == 255
    assert not any(player.machine.chip.tones)
