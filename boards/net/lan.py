"""The network that a Raspberry Pi or a desktop is on already. It needs CPython."""

from __future__ import annotations

import os
import re
import socket
from ipaddress import IPv4Address

import ifaddr

# How the adapters of containers, virtual machines and tunnels are named: no phone is on those.
_VIRTUAL = re.compile("br-|bridge|docker|hyper-v|tailscale|tap|u?tun|vbox|veth|vir|vm|wg|zt")


def own_address() -> str:
    """Return the address that phones are likeliest to reach. Nothing is sent to find it."""
    found = []
    for adapter in ifaddr.get_adapters():
        is_virtual = bool(_VIRTUAL.match(adapter.nice_name.lower()))
        for address in [IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4]:
            if not (address.is_loopback or address.is_link_local):
                is_home = str(address).startswith("192.168.")
                found.append((is_virtual, not address.is_private, not is_home, str(address)))
    if not found:
        raise OSError("this computer is on no network")
    return min(found)[-1]


def new_socket() -> socket.socket:
    made = socket.socket(socket.AF_INET, socket.SOCK_STREAM)
    if os.name != "nt":  # so that a restart can have its port; Windows would share a live one
        made.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    return made
