"""Tallyho's version, which pyproject.toml alone states."""

import tomllib
from importlib import metadata

from sim.entry import ROOT


def version() -> str:
    project = ROOT / "pyproject.toml"  # in a clone, what was installed may be older than this
    if project.is_file():
        return tomllib.loads(project.read_text(encoding="utf-8"))["project"]["version"]
    return metadata.version("tallyho")
