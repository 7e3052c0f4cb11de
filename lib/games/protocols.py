"""What a game supplies. Only mypy reads this, and checks each game against it at the bottom."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from typing_extensions import TypeVar

    from engine.dice import Chance
    from engine.game import Action, Event, Game
    from engine.pilots import Thinking
    from engine.setup import Setting, Setup
    from games.table import Table
    from games.tip_pages import Tip
    from ui.keys import Flow

    S = TypeVar("S", bound=Game, contravariant=True, default=Game)

    class About(Protocol):
        """lib/games/NAME/__init__.py, which is always loaded."""

        @property
        def TITLE(self) -> str: ...  # noqa: N802
        @property
        def ICON(self) -> str: ...  # noqa: N802
        @property
        def SEATS(self) -> tuple[str, ...]: ...  # noqa: N802
        @property
        def READS(self) -> str:  # noqa: N802
            """Name the file that it reads: "roster", "card" or nothing."""

        @property
        def OWN_ROWS(self) -> tuple[str, ...]:  # noqa: N802
            """List its rows in the match menu."""

        @property
        def FACELESS_SHOTS(self) -> bool:  # noqa: N802
            """Say whether a shot's real dice are keyed in only as hits or a colour."""

        @property
        def FIRST_MATCH_TIPS(self) -> bool:  # noqa: N802
            """Say whether it teaches a name's first match: its screens then have `tip_cues`."""

        @property
        def HAS_HANDICAPS(self) -> bool:  # noqa: N802
            """Say whether its setup offers handicaps."""

        @property
        def HAS_ZONES(self) -> bool:  # noqa: N802
            """Say whether each player deploys in a zone of their own."""

        @property
        def PILOTS_FLY_UNTRACKED(self) -> bool:  # noqa: N802
            """Say whether a pilot can take a seat in table mode."""

    class Screens(Protocol[S]):
        """lib/games/NAME/screens.py, which is loaded for the match."""

        def decide(self, table: Table[S]) -> Flow:
            """Ask the person whose turn it is, and give their answer to `table.decide`."""

        def before_roll(self, table: Table[S]) -> Flow: ...
        def key_in(self, table: Table[S]) -> Flow[Action]:
            """Ask what real dice show. An action with no numbers goes back a step instead."""

        def report(self, table: Table[S], before: S, action: Action, events: list[Event]) -> Flow:
            """Show what came of an action, if that needs a screen."""

    class Extras(Protocol[S]):
        """lib/games/NAME/extras.py, which is loaded for one row of the match menu."""

        def status(self, table: Table[S]) -> Flow: ...
        def describe(self, table: Table[S], action: Action) -> str:
            """Put a hint's action in a few words, or return "" to let its first event tell it."""

        def show_hint(self, table: Table[S], advise: Callable[[], Flow[Action]]) -> Flow: ...
        def adjustable(self, table: Table[S]) -> tuple[str, list[tuple[int, str, int, int]]]:
            """Return what ADJUST sets, and each piece that it can set as (piece, name, value,
            most).
            """

        def corrections(self, table: Table[S]) -> list[tuple[str, Callable[[], Flow]]]: ...
        def own_row(self, table: Table[S], index: int) -> Flow: ...

    class Tips(Protocol[S]):
        """lib/games/NAME/tips.py, if there is one, which is loaded while a tip is shown."""

        def tips_at(self, table: Table[S], cue: Event) -> list[Tip]: ...

    class Pilot(Protocol[S]):
        """engine/NAME/rookie.py or ace.py, as engine/pilots.py describes them."""

        def decide(self, view: S, chance: Chance) -> Thinking: ...

    class Settings(Protocol):
        """engine/NAME/settings.py."""

        @property
        def SETTINGS(self) -> tuple[Setting, ...]: ...  # noqa: N802
        def check(self, setup: Setup) -> None: ...

    def _fits(
        state: type[S],
        settings: Settings,
        about: About,
        screens: Screens[S],
        extras: Extras[S],
        *pilots: Pilot[S],
    ) -> None: ...

    def _check_jets() -> None:
        from engine.jets import ace, rookie, rules, settings
        from games import jets
        from games.jets import extras, screens

        _fits(rules.State, settings, jets, screens, extras, ace, rookie)

    def _check_biplanes() -> None:
        from engine.biplanes import ace, rookie, rules, settings, veteran
        from games import biplanes
        from games.biplanes import extras, screens

        _fits(rules.State, settings, biplanes, screens, extras, ace, rookie, veteran)

    def _check_baron() -> None:
        from engine.baron import ace, rookie, rules, settings
        from games import baron
        from games.baron import extras, screens

        _fits(rules.State, settings, baron, screens, extras, ace, rookie)

    def _check_solo() -> None:
        from engine.solo import ace, rules, settings
        from games import solo
        from games.solo import extras, screens

        _fits(rules.State, settings, solo, screens, extras, ace)
