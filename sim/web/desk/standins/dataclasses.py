"""Plain dataclasses, whose FIELDS the build has listed."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class field:  # noqa: N801
    def __init__(self, default_factory: Any) -> None:
        self.default_factory = default_factory


def dataclass(kind: Any) -> Any:
    def start(self: Any, *values: Any, **named: Any) -> None:
        named.update(zip(kind.FIELDS, values))  # noqa: B905
        for name in kind.FIELDS:
            value = named[name] if name in named else getattr(kind, name)
            setattr(self, name, value.default_factory() if isinstance(value, field) else value)

    kind.__init__ = start
    return kind


def replace(old: Any, **changes: Any) -> Any:
    return type(old)(**{name: changes.get(name, getattr(old, name)) for name in old.FIELDS})
