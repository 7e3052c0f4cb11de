"""The Pico 2 W's Wi-Fi. Only lib/phones/ loads this."""

from __future__ import annotations

import os

import socketpool
import wifi

TYPE_CHECKING = False
if TYPE_CHECKING:
    from socket import socket as Socket  # noqa: N812


def join() -> str:
    """Join the network that settings.toml names. Return our address, or "" if it names none."""
    name = os.getenv("CIRCUITPY_WIFI_SSID")
    if not name:
        return ""
    if not wifi.radio.connected:  # CircuitPython may have joined it before code.py began
        wifi.radio.connect(str(name), str(os.getenv("CIRCUITPY_WIFI_PASSWORD") or ""))
    return str(wifi.radio.ipv4_address)


def open_access_point(name: str, password: str) -> str:
    """Start an access point, which is WPA2 if it has a password. Return our address on it."""
    if not wifi.radio.ap_active:  # a second start would fail
        wifi.radio.start_ap(name, password)
    return str(wifi.radio.ipv4_address_ap)


def new_socket() -> Socket:
    pool = socketpool.SocketPool(wifi.radio)
    made = pool.socket(pool.AF_INET, pool.SOCK_STREAM)
    made.setsockopt(pool.SOL_SOCKET, pool.SO_REUSEADDR, 1)
    return made  # type: ignore[return-value]  # it has all that the server uses
