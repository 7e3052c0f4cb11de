"""Chromium, for the tests and the benchmark."""

import shutil

from sim.errors import BadInput

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]


def find_chromium() -> str:
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if program := shutil.which(name):
            return program
    raise BadInput("chromium is not on PATH")
