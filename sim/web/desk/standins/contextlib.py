"""As much of contextlib as the desk uses."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class _Block:
    def __init__(self, steps: Any) -> None:
        self._steps = steps

    def __enter__(self) -> Any:
        return next(self._steps)

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        try:
            self._steps.throw(error) if error else next(self._steps)
        except StopIteration:
            return True
        return False


def contextmanager(function: Callable[..., Any]) -> Callable[..., _Block]:
    return lambda *arguments: _Block(function(*arguments))


@contextmanager
def nullcontext() -> Any:
    yield
