"""What a weapon does, told to each player as it is first offered."""

from __future__ import annotations

from engine.jets.blurbs import describe_weapon
from games.jets.pictures import flown_by, weapon_name
from ui.canvas import BODY
from ui.flows import wait_for
from ui.icons import KEY_A, UP_DOWN
from ui.keys import A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.jets.rules import State
    from games.table import Table
    from ui.keys import Flow


def introduce(table: Table[State], weapon: int) -> Flow:
    canvas = table.canvas
    canvas.page(flown_by(table, table.state.active), "Also has")
    canvas.banner(weapon_name(weapon), BODY)
    when = "On the next screen" if table.state.makes_calls else "After the range"
    canvas.prose(f"{describe_weapon(weapon)}\n{when}, {UP_DOWN[1]} picks it.", 0, BODY + 17)
    canvas.footer("", KEY_A + " OK")
    yield from wait_for(A)
