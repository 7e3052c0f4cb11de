"""Solo on the page: the hand of dice, and each step that it can pay for."""

from __future__ import annotations

from engine.actions import PASS, ROLL
from engine.card import BONE, MARKS, MUSTACHE
from engine.cubes import BEAGLE, END, RUSE
from engine.solo.rules import (
    CHANGE,
    CHANGING,
    CROSS,
    KEEP,
    KEEPING,
    PICKING,
    REROLL,
    SPEND,
    STARTING,
    STEPPING,
)
from phones.asks import Ask, Form, encode, follow_up
from phones.games.cards import OnCard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Event
    from engine.solo.rules import State
    from phones.asks import Deed, Earlier, Json
    from phones.server import Steps

_START_DIE = "start {}"  # in table.notes, as the handheld's screen has them: both show the same
_CROSSINGS = (("Plain path", 0), ("Bone", BONE), ("Mustache", MUSTACHE))


class Solo(OnCard):
    state: State

    def words(self, events: list[Event]) -> list[str]:
        """Return a sentence for each event, with the player's name where it says "Beagle"."""
        role, name = self.state.players[BEAGLE] + " ", self.table.name(BEAGLE) + " "
        told = super().words(events)
        return [name + text[len(role) :] if text.startswith(role) else text for text in told]

    def view(self) -> Json:
        return {"hand": self.state.hand, "walked": self.state.used_paths()}

    def before_roll(self) -> str:
        """Roll for a start in table mode. No rule turns on those dice, so they are no action."""
        table, state = self.table, self.state
        if state.tracked or state.round != 1 or table.latest(ROLL):
            return ""
        if state.setup.real_dice:
            return "First roll once for a start: take a space with any of those numbers."
        names = [_START_DIE.format(index) for index in range(state.hand_size)]
        if names[0] not in table.notes:
            table.notes.update(dict(zip(names, table.dice.roll(len(names)))))
        faces = sorted({table.notes[name] for name in names})
        return "Start on any of these numbers, front or back: " + " ".join(map(str, faces))

    def ask(self, earlier: Earlier) -> Steps[Ask]:
        yield False
        phase, back = self.state.phase, follow_up() if earlier else ()
        if phase == STARTING:
            return self.ask_space("Pick a start space", "Start on")
        if phase == KEEPING:
            ask = Ask("Keep these dice?")
            ask.offer("Keep", [(KEEP,)], usual=True, dice=self.state.hand)
            ask.offer("Roll all again", [(REROLL,)])
            return ask
        if phase == CHANGING or earlier == (CHANGE,):
            return self._ask_change(back)
        if phase == PICKING or earlier == (REROLL,):
            return self._ask_reroll(back)
        return self._ask_step() if phase == STEPPING else self._ask_walk()

    def _ask_step(self) -> Ask:
        state, ask = self.state, Ask("Take a step", piece=BEAGLE)
        card, here = state.card, state.at[BEAGLE]
        for step in state.steps():
            _, space, face = step
            mark, is_ruse = card.mark_between(here, space), card.sides[space] != card.sides[here]
            ask.offer(
                f"{'Ruse to' if is_ruse else 'To'} {self.name_space(space)} with a {face}",
                [step],
                space=space,
                spaces=(here, space),
                dice=[face],
                detail="crosses a " + MARKS[BONE] if mark == BONE else None,
                warning="crosses a " + MARKS[MUSTACHE] if mark == MUSTACHE else None,
            )
        return ask

    def _ask_change(self, back: Deed) -> Ask:
        ask = Ask("Turn a die to another face?")
        for action in self.state.choices():
            if action[0] == CHANGE:
                _, old, new = action
                ask.offer(f"To a {new}", [action], group=f"Turn a {old}", dice=[new])
        ask.offer("Back" if back else "Leave the dice", back or [(PASS,)], usual=True)
        return ask

    def _ask_reroll(self, back: Deed) -> Ask:
        hand = self.state.hand

        def resolve(picks: list[int]) -> Deed:
            faces = [face for face, is_picked in zip(hand, picks) if is_picked]
            return [(REROLL,) + tuple(faces)] if faces else back or [(PASS,)]

        form = Form("Reroll any of the dice?", "Done", resolve, back)
        for face in hand:
            choices = [encode({"label": "Keep", "dice": [face]}), encode({"label": "Reroll"})]
            form.add_part(f"The {face}", choices, chosen=0)
        return form

    def _ask_walk(self) -> Ask:
        """Ask for a step on a real card. C, R and an exit all come after a step."""
        state, ask = self.state, Ask("Walk your card. What did the next die cross?")
        for face in sorted(set(state.hand)):
            for label, mark in _CROSSINGS:
                deed = [(SPEND, face)] + [(CROSS, mark)] * bool(mark)
                ask.offer(label, deed, group=f"Spend a {face}", dice=[face])
        if len(state.hand) < state.hand_size:
            if state.hand:
                ask.offer("On C: turn a die", follow_up(CHANGE))
                ask.offer("On R: reroll some", follow_up(REROLL))
            if not state.rused:
                ask.offer("I took an exit", [(RUSE,)])
        ask.offer("End the round", [(END,)], usual=not state.hand or None)
        return ask
