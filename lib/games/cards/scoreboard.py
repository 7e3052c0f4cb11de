"""What the duel's and solo's screens share, on the card or off it: the race to ten, and answers."""

# build: joins games.cards.card_map

from __future__ import annotations

from engine.cubes import BARON, BEAGLE
from ui.canvas import LINE, WIDTH
from ui.flows import wait_for
from ui.font import width, wrap
from ui.icons import BONE, LEFT_RIGHT, MUSTACHE, UP_DOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cubes import Cubes
    from games.table import Table
    from ui.keys import Flow

ICONS = BONE + MUSTACHE  # by player
ARROWS = UP_DOWN + LEFT_RIGHT  # by key


def page(table: Table[Cubes], title: str, note: str = "") -> None:
    """Start a fresh screen, with the score after the note in its title bar if there is room."""
    score = table.state.score
    scored = f"{note}  {BONE}{score[BEAGLE]} {MUSTACHE}{score[BARON]}"
    table.canvas.page(title, scored if width(title + scored) < WIDTH - 3 else note)


def draw_scores(table: Table[Cubes], top: int, scale: int) -> None:
    """Draw each player's name, over their score in large figures."""
    for player, score in enumerate(table.state.score):
        middle = (1 + 2 * player) * WIDTH // 4
        table.canvas.centre(f"{ICONS[player]} {table.name(player)}", top, middle)
        table.canvas.banner(str(score), top + LINE + 1, middle, scale)


def caption(table: Table[Cubes], text: str) -> None:
    """Draw up to three centred lines, in the lower half."""
    lines = wrap(text)
    for row, line in enumerate(lines):
        table.canvas.centre(line, 42 - len(lines) * LINE // 2 + row * LINE)


def ask(table: Table[Cubes], *answers: tuple[int, str]) -> Flow[int]:
    """Return the direction of the answer chosen. A is no answer, so a doubled A cannot give one.

    One with no label is left out of the footer.
    """
    table.canvas.footer("  ".join([f"{ARROWS[key]} {label}" for key, label in answers if label]))
    key = yield from wait_for(*[key for key, _ in answers])
    table.keys.let_go()  # or, held, it would answer the next question too
    return key
