"""What the duel and solo share on the page: the card, and the cubes on it."""

from __future__ import annotations

from engine.card import LABELS, MARKS
from engine.cubes import GO, GOAL, NOWHERE
from engine.events import WENT
from phones.asks import Ask
from phones.games.presenter import Presenter, find

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.cubes import Cubes
    from engine.game import Action, Event
    from phones.asks import Json


class OnCard(Presenter):
    state: Cubes

    def awaited(self) -> str:
        """Say what the match waits for, with a player's name where the rules say "the Beagle"."""
        state = self.state
        role = "the " + state.players[state.turn]
        return state.awaited().replace(role, self.table.name(state.turn))

    def scene(self) -> Json:
        scene: Json = {"unit": "points"}
        if self.state.setup["mode"] == "tracked":
            card = self.state.card
            spaces = zip(card.names, card.labels, card.sides, card.x, card.y)
            scene["card"] = {
                "spaces": [
                    {"name": name, "label": LABELS[label], "side": side, "x": x, "y": y}
                    for name, label, side, x, y in spaces
                ],
                "paths": [
                    (start, end, MARKS[mark])
                    for start, ends in enumerate(card.links)
                    for end, mark in zip(ends, card.marks[start])
                    if start < end
                ],
            }
        return scene

    def describe_player(self, seat: int) -> Json:
        return {"role": self.state.players[seat]}

    def describe(self, piece: int) -> Json:
        shape = self.state.players[piece].lower()
        return {"name": self.table.name(piece), "owner": piece, "shape": shape, "full": GOAL}

    def pieces(self, state: Any) -> list[Json]:
        return [
            {"space": space if state.tracked and space != NOWHERE else None, "score": score}
            for space, score in zip(state.at, state.score)
        ]

    def step(self, before: Any, action: Action, events: list[Event], after: Any) -> Json:
        moves = []
        for piece, (start, end) in enumerate(zip(before.at, after.at)):
            went = find(events, WENT)
            if went and went[1] == piece:
                moves.append({"piece": piece, "flown": True, "spaces": (start,) + action[1:]})
            elif start not in (end, NOWHERE):
                moves.append({"piece": piece, "flown": action[0] == GO, "spaces": (start, end)})
        return {"moves": moves or None}

    def name_space(self, space: int) -> str:
        """Return a space's name, and what the card shows on it."""
        card = self.state.card
        return f"{card.names[space]} ({LABELS[card.labels[space]]})"

    def ask_space(self, prompt: str, verb: str) -> Ask:
        """Ask where to put a cube."""
        ask = Ask(prompt, piece=self.state.turn)
        for action in self.state.choices():
            ask.offer(f"{verb} {self.name_space(action[1])}", [action], space=action[1])
        return ask
