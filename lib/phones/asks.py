"""A question for a seat: what the page is shown, and what each answer would do.

A deed is what an answer does: a list of actions to give the referee. Two actions are special:
`(ROLL,)`, with no faces, has the referee roll, and `follow_up` leads to another question.
"""

from __future__ import annotations

import json

from phones.server import Denied

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from engine.game import Action

    Json = dict[str, object]
    Deed = Sequence[Action]
    Earlier = tuple[int, ...]  # what has been answered so far, toward the open decision

FOLLOW_UP = -1  # as a verb; no game has it
_BACK = -1  # as an answer
_NO_SUCH_CHOICE = "That is not one of the choices."


def follow_up(*earlier: int) -> Deed:
    """Return the deed that asks again, with these answers in hand."""
    return [(FOLLOW_UP,) + earlier]


def encode(members: Json) -> bytes:
    """Return an object as JSON, less the members that are None."""
    present = {name: value for name, value in members.items() if value is not None}
    return json.dumps(present, separators=(",", ":")).encode()


def with_list(members: Json, name: str, items: list[list[bytes]]) -> list[bytes]:
    """Return an object that also has a list of encoded items.

    It stays in short pieces, since a board's heap may have no long stretch free.
    """
    pieces = [encode(members)[:-1] + f',"{name}":['.encode()]
    for index, item in enumerate(items):
        pieces += [b","] * bool(index) + item
    return pieces + [b"]}"]


class Ask:
    """A question that one tap answers."""

    is_secret = False

    def __init__(self, prompt: str, **about: object) -> None:
        about["prompt"] = prompt
        self._about = about
        self.must_be_asked = False  # even if it has only one answer
        self._items: list[list[bytes]] = []
        self._deeds: list[Deed] = []
        self._free: dict[int, tuple[int, Callable[..., Action]]] = {}  # by the choice's index

    def offer(self, label: str, deed: Deed, **about: object) -> None:
        about["label"] = label
        self._items.append([encode(about)])
        self._deeds.append(deed)

    def offer_free(
        self, label: str, count: int, make: Callable[..., Action], **about: object
    ) -> None:
        """Offer a choice to be dragged. `make` turns `count` numbers into its action."""
        self._free[len(self._deeds)] = count, make
        self.offer(label, (), **about)
        self.must_be_asked = True

    def is_foregone(self) -> bool:
        return len(self._deeds) == 1 and not self.must_be_asked

    def deed(self, answer: list[int]) -> Deed:
        """Return what an answer would do, or raise Denied."""
        if self.is_dragged(answer):
            return [self.dragged(answer)]
        if len(answer) != 1 or not 0 <= answer[0] < len(self._deeds):
            raise Denied(422, _NO_SUCH_CHOICE)
        return self._deeds[answer[0]]

    def is_dragged(self, answer: list[int]) -> bool:
        return answer[0] in self._free

    def dragged(self, answer: list[int]) -> Action:
        """Return the action of a choice that was dragged, or raise Denied."""
        if self.is_dragged(answer):
            count, make = self._free[answer[0]]
            if len(answer) == 1 + count:
                return make(*answer[1:])
        raise Denied(422, _NO_SUCH_CHOICE)

    def as_json(self, name: str) -> list[bytes]:
        self._about["id"] = name
        return with_list(self._about, "choices", self._items)


class Form(Ask):
    """A question that takes a pick for each of its parts, and then a button."""

    def __init__(
        self,
        prompt: str,
        submit: str,
        resolve: Callable[[list[int]], Deed],
        back: Deed = (),
        **about: object,
    ) -> None:
        """Start a form. `resolve` turns the index picked in each part into a deed."""
        super().__init__(prompt, **about)
        self._about.update({"submit": submit, "back": bool(back)})
        self.is_secret = bool(about.get("secret"))
        self._resolve, self._back = resolve, back
        self._sizes: list[int] = []

    def add_part(self, label: str, choices: list[bytes], **about: object) -> None:
        """Add a part, whose choices are encoded already."""
        about["label"] = label
        self._items.append(with_list(about, "choices", [[choice] for choice in choices]))
        self._sizes.append(len(choices))

    def deed(self, answer: list[int]) -> Deed:
        if answer == [_BACK] and self._back:
            return self._back
        is_offered = [0 <= index < size for index, size in zip(answer, self._sizes)]
        if len(answer) != len(self._sizes) or not all(is_offered):
            raise Denied(422, _NO_SUCH_CHOICE)
        return self._resolve(answer)

    def as_json(self, name: str) -> list[bytes]:
        self._about["id"] = name
        return with_list(self._about, "parts", self._items)


def labels(*texts: str) -> list[bytes]:
    """Encode a part's choices that have only their words."""
    return [encode({"label": text}) for text in texts]
