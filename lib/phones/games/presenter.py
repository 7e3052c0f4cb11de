"""What the page needs of any game. A game's own presenter adds pictures and better questions."""

from __future__ import annotations

from engine import Refused
from engine.actions import ROLL
from phones.asks import Ask, Form, encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.game import Action, Event
    from engine.referee import Referee
    from games.table import Table
    from phones.asks import Earlier, Json
    from phones.server import Steps

FACES = range(1, 7)


def find(events: list[Event], *kinds: int) -> Event:
    """Return the first event of one of these kinds, or an empty one."""
    from engine import game  # here, since the engine is unloaded between matches

    return game.find(events, *kinds)


def listed(names: list[str]) -> str:
    """Join names as a sentence would: "Amber, Blue and Denim"."""
    return " and ".join([", ".join(names[:-1]), names[-1]] if names[1:] else names)


def odds_of(title: str, ways: list[int], hp: int = 0) -> Json:
    """Describe a shot's odds, from its ways to do each damage. Given `hp`, add a kill's odds."""
    from ui.odds import percent

    total = sum(ways)
    facts = ["Hit " + percent(total - ways[0], total)]
    if hp:
        facts.append("Kill " + percent(sum(ways[hp:]), total))
    return {"title": title, "ways": ways, "facts": facts}


class Presenter:
    """Each method gives members of a reply, as docs/reference/protocol.md has them.

    A state is `Any` here, so that each game's presenter can give its own type.
    """

    def __init__(self, table: Table, referee: Referee[Any]) -> None:
        self.table, self.referee = table, referee

    @property
    def state(self) -> Any:
        return self.referee.public

    # Words

    def named(self) -> Any:
        """Return a copy of the state that calls its players by name."""
        view = self.state.copy()
        view.players = [self.table.name(seat) for seat in range(len(view.players))]
        return view

    def words(self, events: list[Event]) -> list[str]:
        """Return a sentence for each event; an empty one if it is only a count."""
        from engine.wording import words

        view = self.named()
        return [words(view, event) for event in events]

    def headline(self) -> str:
        return self.table.name(self.state.turn) + "'s turn"

    def awaited(self) -> str:
        return self.named().awaited()

    def set_out(self) -> list[str]:
        """Say how to set out a real table."""
        return []

    # Watching

    def scene(self) -> Json:
        return {}

    def describe_player(self, seat: int) -> Json:
        return {}

    def describe(self, piece: int) -> Json:
        """Describe the parts of a piece that never change."""
        raise NotImplementedError

    def pieces(self, state: Any) -> list[Json]:
        """Describe the parts of each piece that play changes."""
        return []

    def view(self) -> Json:
        return {}

    def odds(self) -> Steps[list[Json]]:
        """List the odds of the shots on offer, or of the one being rolled."""
        yield False
        return []

    def call(self, event: Event) -> Json:
        """Return what is drawn beside an event's sentence."""
        return {}

    def advice(self, before: Any, events: list[Event]) -> list[Json]:
        """Return calls that tell the players what to do about these events on a real table."""
        return []

    def step(self, before: Any, action: Action, events: list[Event], after: Any) -> Json:
        """Return what an action drew on the table."""
        return {}

    # Asking

    def ask(self, earlier: Earlier) -> Steps[Ask]:
        """Ask for the open decision. Each choice is labelled with the first thing that it does."""
        ask = Ask("Your turn")
        for action in self.state.choices():
            yield True
            sentences = list(filter(None, self.words(self.state.copy().perform(action))))
            ask.offer(sentences[0] if sentences else " ".join(map(str, action)), [action])
        return ask

    def try_out(self, action: Action) -> Json:
        """Say what would come of an action, or else why the referee would refuse it."""
        try:
            events = self.named().perform(action, True)
        except Refused as refusal:
            why = str(refusal)
            return {"refusal": why[:1].upper() + why[1:]}
        return self.forecast(events)

    def forecast(self, events: list[Event]) -> Json:
        """Say what matters of the events that a dragged choice would bring."""
        return {}

    def before_roll(self) -> str:
        """Say what the players must do before the referee rolls, if anything."""
        return ""

    def ask_dice(self) -> Ask:
        """Ask what real dice show."""
        count, name = self.state.dice_due(), self.table.name(self.state.turn)
        detail = self.before_roll() or f"This is {self.awaited()}."
        if count == 1:
            ask = Ask(f"{name}: roll a die. What came up?", detail=detail)
            for face in FACES:
                ask.offer(str(face), [(ROLL, face)], dice=[face])
            return ask
        form = Form(
            f"{name}: roll {count} dice. What came up?",
            "Done",
            lambda picks: [(ROLL,) + tuple([FACES[pick] for pick in picks])],
            detail=detail,
        )
        faces = [encode({"label": str(face), "dice": [face]}) for face in FACES]
        for die in range(count):
            form.add_part(f"Die {die + 1}", faces)
        return form

    # While all plan at once, in secret

    def ask_plan(self, seat: int, is_secret: bool) -> Steps[Ask | None]:
        raise NotImplementedError

    def forced_plan(self) -> Ask | None:
        """Return the plans that are left, as one answer, if nobody has a choice in them."""
        return None

    def standing_plan(self, seat: int) -> list[int]:
        """Return the picks that a seat has locked in, or [] if it has not."""
        return []

    def has_secrets(self, seat: int) -> bool:
        return False
