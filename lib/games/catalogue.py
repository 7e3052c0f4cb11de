"""Finds a game's modules by its name. Only engine/setup.py does so too."""

# build: joins shell.app

from __future__ import annotations

from engine.loading import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.setup import Setup
    from games.protocols import About, Extras, Pilot, Screens, Tips


def about(game: str) -> About:
    return load(f"games.{game}")


def load_pieces(game: str) -> None:
    """Load the classes that a setup is made of, which must outlast the menu that makes it."""
    from engine import setup  # noqa: F401

    if about(game).READS == "roster":
        from engine import geometry  # noqa: F401
        from engine.jets.fighters import Fighter  # noqa: F401
    elif about(game).READS == "card":
        from engine import card  # noqa: F401


def load_rules(setup: Setup) -> None:
    load(setup.rules_module())


def pilot(game: str, kind: str) -> Pilot:
    return load(f"engine.{game}.{kind}")


def screens(game: str) -> Screens:
    return load(f"games.{game}.screens")


def load_main_screens(setup: Setup) -> None:
    """Load the screens that nearly every turn of this match shows."""
    screens(setup.game)
    if setup["mode"] == "tracked" and (more := getattr(about(setup.game), "TRACKED_SCREENS", "")):
        load(more)


def extras(game: str) -> Extras:
    return load(f"games.{game}.extras")


def tips(game: str) -> Tips:
    return load(f"games.{game}.tips")
