"""Each board's file against its real pin names, settings.toml, the keys, and the display."""

import os

import pytest
from PIL import Image

from sim.deploy.handhelds import HANDHELDS
from sim.handheld.hardware.oled import Oled
from sim.handheld.machine import Machine


def as_handheld(name, **settings):
    handheld = HANDHELDS[name]
    settings = {f"TALLYHO_{key}": value for key, value in settings.items()}
    settings["TALLYHO_BOARD"] = handheld.wiring
    return {"board_id": handheld.board_ids[0], "settings": settings}


@pytest.mark.parametrize("name", HANDHELDS)
def test_every_board_boots_reads_all_keys_and_saves(switch_on, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    player = switch_on(**as_handheld(name))
    player.pick("Settings", "Test the keys")
    player.press("up", "down", "left", "right", "a", "b")
    assert player.sees("6 of 6")
    player.press("hold-b", "b")
    player.start("biplanes")
    player.press("down", "power", "a")
    assert player.sees("Blue: fly")
    assert player.machine.serial.getvalue() == ""


@pytest.mark.parametrize(
    ("name", "rotation"),
    [("macropad", 0), ("picopad", 0), ("picosystem", 180), ("waveshare", 0), ("waveshare", 180)],
)
def test_a_ready_made_handheld_shows_what_the_pico_does(switch_on, name, rotation):
    pictures = []
    for each in ("pico", name):
        player = switch_on(draws=True, **as_handheld(each, ROTATION=rotation))
        player.press("a", "down")
        pictures.append(player.machine.oled.picture())
    assert pictures[0].getbbox() and pictures[0].tobytes() == pictures[1].tobytes()


@pytest.mark.parametrize(
    ("name", "title_bar"),
    [("picopad", (32, 56, 288)), ("picosystem", (0, 56, 240)), ("waveshare", (0, 3, 240))],
)
def test_an_lcds_picture_is_doubled_and_centred_on_black(switch_on, name, title_bar):
    player = switch_on(draws=True, **as_handheld(name))
    player.press("a")
    *corners, bottom = player.machine.oled.glass().getbbox()
    assert (tuple(corners), bottom <= title_bar[1] + 128) == (title_bar, True)


@pytest.mark.parametrize("name", ["macropad", "picopad", "picosystem"])
def test_a_built_in_speaker_is_used(switch_on, name):
    player = switch_on(**as_handheld(name))
    player.pick("Table tools", "Dice tray")
    player.press("a")
    player.machine.run(500)
    assert any(player.machine.chip.tones)


@pytest.mark.parametrize(
    ("name", "chip"), [("pico", "ssd1306"), ("pico", "sh1106"), ("waveshare", "")]
)
def test_the_panel_is_dark_until_its_first_picture_is_whole(name, chip):
    machine = Machine(**as_handheld(name, DISPLAY=chip or "ssd1306"))
    panel, seen = machine.oled, set()
    way_in = "receive" if chip else "take"
    take = getattr(panel, way_in)

    def watch(*message, **how):
        take(*message, **how)
        if panel.lit:
            seen.add(panel.glass().tobytes())

    setattr(panel, way_in, watch)
    with machine:
        assert seen == {panel.glass().tobytes()}


@pytest.mark.parametrize("board_id", ["raspberry_pi_pico", "RASPBERRY_PI_4B"])
def test_the_picture_recovers_from_errors_on_the_bus(switch_on, tmp_path, monkeypatch, board_id):
    monkeypatch.chdir(tmp_path)
    player = switch_on(draws=True, board_id=board_id, settings={"TALLYHO_ROTATION": 180})
    oled = player.machine.oled
    home = oled.picture().tobytes(), oled.contrast
    player.press("down")
    oled.writes_to_fail = 1
    player.press("up")
    assert (oled.picture().tobytes(), oled.contrast, player.machine.serial.getvalue()) == (
        *home,
        "",
    )
    player.press("down")
    oled.connected = False
    player.press("up", "a", "a")  # the first loses the picture; nobody could see the others
    oled.power_up()
    oled.connected = True
    player.machine.run(1100)
    assert (oled.picture().tobytes(), oled.contrast) == home
    assert "has stopped answering" in player.machine.serial.getvalue()
    assert not player.machine.faulted


def test_an_oled_is_sent_each_command_of_its_drivers_start(switch_on, monkeypatch):
    heard, obey = [], Oled._obey

    def listen(oled, byte):
        command = bytes([*oled._command, byte])
        obey(oled, byte)
        if not oled._command and command != b"\xe3":  # it is whole, and not the no-op
            heard.append(command.hex())

    monkeypatch.setattr(Oled, "_obey", listen)
    switch_on()
    assert " ".join(heard).startswith("ae 2000 81cf a1 a6 c8 a83f d580 d9f1 da12 db40 8d14")


def test_an_oled_at_0x3d_is_found_with_no_setting():
    machine = Machine(draws=False)
    machine.oled.address = 0x3D
    with machine:
        assert ("TALLYHO" in machine.text(), machine.serial.getvalue()) == (True, "")


def test_a_computer_that_touches_the_drive_restarts_nothing(switch_on):
    assert switch_on().machine.chip.runtime.autoreload is False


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
    assert player.sees("Right") and player.sees("35°")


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
        ("CARD", "'my card.txt'", "text in double quotes"),  # as CircuitPython 10.2 gives it
        ("BOARD", "wavshare", "must name a wiring file in boards, not wavshare"),
        ("BOARD", "hardware", "must name a wiring file"),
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
    player.point_at("Table width")
    player.machine.run(64_500 - player.machine.chip.now)
    player.press("hold-right")
    assert player.sees("Table width  <929>")  # the press and three repeats by 1, five by 5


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


@pytest.mark.parametrize("name", ["waveshare", "bonnet"])
def test_run_shows_any_board_and_saves_in_the_state(tallyho, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "keys").write_text("down a a")
    options = ["--keys", "keys", "--state", "state", "--screenshot", "shot.png"]
    assert tallyho("run", "--board", name, *options)[0] == 0
    with Image.open("shot.png") as shot:
        assert (shot.size, bool(shot.getbbox())) == ((128, 64), True)
    assert tallyho("export", "--state", "state")[1].startswith("game biplanes")
    assert sorted(os.listdir()) == ["keys", "shot.png", "state"]
