"""The table of games. Only here, and in engine/setup.py, is a module found by a game's name."""

from __future__ import annotations

from engine import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from types import ModuleType

    from engine.game import Game
    from engine.setup import Setup
    from games.protocols import About, Extras, Halves, Pilot, Screens


def about(game: str) -> About:
    return load("games." + game)


def load_pieces(game: str) -> None:
    """The classes that a setup is made of, which outlast the menu that makes it."""
    if about(game).READS == "roster":
        from engine.jets.fighters import Fighter  # noqa: F401
    elif about(game).READS == "card":
        from engine import card  # noqa: F401


def load_rules(setup: Setup) -> None:
    load(setup.rules_module())


def pilot(game: str, kind: str) -> Pilot:
    return load(f"engine.{game}.{kind}")


def screens(game: str) -> Screens:
    return load(f"games.{game}.screens")


def modules_for(state: Game, is_planning: bool) -> Iterable[ModuleType]:
    """What half of a round will want. Only a game whose screens take turns in the heap says."""
    screens: Halves = load(f"games.{state.setup.game}.screens")
    return screens.modules_for(state, is_planning) if hasattr(screens, "modules_for") else ()


def extras(game: str) -> Extras:
    return load(f"games.{game}.extras")
