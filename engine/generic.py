"""`Generic[S]`, for a class that knows its state's type. A board has no `typing`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Generic

    from typing_extensions import TypeVar

    from engine.game import Game

    S = TypeVar("S", bound=Game, covariant=True, default=Game)
else:
    S = 0
    Generic = {S: object}

__all__ = ["Generic", "S"]
