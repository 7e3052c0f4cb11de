"""As much of itertools as the desk uses."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any


def islice(items: Iterable[Any], count: int) -> Iterator[Any]:
    return (item for _, item in zip(range(count), items))  # noqa: B905


def pairwise(items: list[Any]) -> Iterator[tuple[Any, Any]]:
    return zip(items, items[1:])  # noqa: B905
