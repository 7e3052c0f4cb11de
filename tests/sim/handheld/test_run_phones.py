"""`tallyho run --phones`, its window, and how a desktop or a Raspberry Pi finds its address."""

import http.client
import json
import re
import socket
import subprocess
import sys
from types import SimpleNamespace
from unittest import mock

import ifaddr
import pytest
import zxingcpp
from PIL import Image

from boards.net import lan
from calling import LOOPBACK, jets, serve, sign  # noqa: F401
from sim.entry import ROOT
from sim.handheld import serving

# ruff: noqa: F811
TALLYHO = f"import runpy, sys; sys.exit(runpy.run_path({str(ROOT / 'sim/entry.py')!r})['main']())"


def adapters(**addresses):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=isinstance(ip, str))])
        for name, ip in addresses.items()
    ]
    return mock.patch("ifaddr.get_adapters", return_value=found)


@pytest.mark.slow
def test_it_prints_each_seat_and_serves_on_after_the_keys_until_stopped(tmp_path):
    (tmp_path / "match.txt").write_text(jets())
    (tmp_path / "keys").write_text("")
    options = [
        "run",
        "--phones",
        "127.0.0.1:0",
        "--keys",
        "keys",
        "--record",
        "match.txt",
        "--state",
        "state",
    ]
    with subprocess.Popen(
        [sys.executable, "-P", "-c", TALLYHO, *options],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            lines = [process.stdout.readline() for _ in range(3)]
            port, token = re.fullmatch(
                r"seat B: http://127.0.0.1:(\d+)/#B(\w+)\n", lines[2]
            ).groups()
            assert lines[0] == f"spectators: http://127.0.0.1:{port}/\n"
            assert lines[1].startswith(f"seat A: http://127.0.0.1:{port}/")
            assert "Round 1" in process.stdout.readline()  # the screen's text
            phone = http.client.HTTPConnection(LOOPBACK, int(port), timeout=30)
            phone.request(
                "POST", f"/seat?seat=B&phone={'k' * 13}&mac={sign(token, 'seat B', 'k' * 13)}"
            )
            assert json.load(phone.getresponse())["own"]["ask"]["secret"]
        finally:
            process.terminate()
        errors = process.communicate(timeout=30)[1]
    assert (process.returncode, errors) == (0, "") or sys.platform == "win32"


@pytest.mark.parametrize("address", ["127.0.0.1:x", "127.0.0.1:65536", "127.0.0.1:", "[::1]:80"])
def test_a_bad_address_is_refused(tallyho, tmp_path, address):
    (tmp_path / "keys").write_text("a")
    status, _, error = tallyho(
        "run", "--phones", address, "--keys", tmp_path / "keys", "--state", tmp_path
    )
    assert status == 2 and "give HOST:PORT" in error


def test_a_port_in_use_is_refused_before_the_store_is_touched(tallyho, tmp_path):
    (tmp_path / "match.txt").write_text(jets())
    with socket.create_server((LOOPBACK, 0)) as other:
        address = f"{LOOPBACK}:{other.getsockname()[1]}"
        status, _, error = tallyho(
            "run", "--phones", address, "--record", tmp_path / "match.txt", "--state", tmp_path
        )
    assert status == 2 and f"cannot serve at {address}" in error
    assert not (tmp_path / "flash.bin").exists()


@pytest.mark.parametrize(
    ("given", "bound", "seen_at"),
    [
        ("", ("192.168.1.20", 8080), "192.168.1.20"),
        ("9000", ("192.168.1.20", 9000), "192.168.1.20"),
        ("0.0.0.0:0", ("0.0.0.0", 0), "192.168.1.20"),
        ("10.0.0.5", ("10.0.0.5", 8080), ""),
    ],
)
def test_what_is_left_out_of_the_address(given, bound, seen_at):
    with adapters(wlan0="192.168.1.20"), mock.patch.object(serving, "Radio") as radio:
        serving.open_radio(given)
    radio.assert_called_once_with(*bound, seen_at=seen_at)


def test_its_own_address_is_a_real_adapters_and_is_found_with_no_socket():
    others = {"lo": LOOPBACK, "docker0": "172.17.0.1", "virbr0": "192.168.122.1"}
    others |= {"eth1": "169.254.3.4", "eth2": ("fe80::1", 0, 2)}
    with mock.patch("socket.socket", side_effect=AssertionError):
        with adapters(**others, wlan0="10.1.2.3"):
            assert lan.own_address() == "10.1.2.3"
        with adapters(eth0="10.1.2.3", wlan0="192.168.0.9"):
            assert lan.own_address() == "192.168.0.9"


def test_with_no_network_it_says_what_to_do(tallyho, tmp_path):
    with adapters(lo=LOOPBACK):
        status, _, error = tallyho("run", "--phones", "--state", tmp_path)
    assert status == 2 and "on no network" in error and "127.0.0.1" in error


def test_a_raspberry_pi_serves_at_its_own_address(switch_on, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    listener = mock.Mock(accept=mock.Mock(side_effect=BlockingIOError))
    with adapters(wlan0="192.168.1.20"), mock.patch("socket.socket", return_value=listener):
        player = switch_on(board_id="RASPBERRY_PI_4B", modules={"ifaddr": ifaddr})
        player.start("jets")
        player.menu("Phones")
    listener.bind.assert_called_once_with(("192.168.1.20", 8080))
    assert "seat B: http://192.168.1.20:8080/" in player.machine.serial.getvalue()
    assert listener.accept.called and player.sees("Scan to play")


def test_the_window_shows_the_code_large(serve, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    import pygame

    from sim.handheld.code_panel import CodePanel

    def codes():
        surface = pygame.Surface((CodePanel.width, 620))
        CodePanel().draw(surface, served.machine.oled)
        picture = Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))
        return zxingcpp.read_barcodes(picture)

    pygame.font.init()
    served = serve(jets(), draws=True)
    assert codes() == []
    served.player.menu("Phones")
    (code,) = codes()
    assert code.text == served.address("A")
    assert code.position.top_right.x - code.position.top_left.x > 300
