"""Where the project lies on the desk's drive."""

from pathlib import Path

ROOT = Path("/")
