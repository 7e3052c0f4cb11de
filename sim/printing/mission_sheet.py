"""A mission on one page: its briefing, a map to set the table by, its pieces and its goals."""

import textwrap
from collections.abc import Iterator

from reportlab.lib.colors import Color

from engine.geometry import MM
from engine.jets.arms import ABILITIES, WEAPONS
from engine.jets.deployment import zone
from engine.jets.fighters import Fighter
from engine.jets.scenario import TERRAIN
from engine.planes import Planes
from engine.setup import Setup
from readers.missions import Mission
from sim.inputs.missions import LETTERS, sides_of, ways_to_win
from sim.printing import art
from sim.printing.fighters import Flown, pieces_of, stats_of
from sim.printing.kit import WIDTH, Kit
from sim.printing.map_labels import Labels
from sim.printing.pen import FAINT, GREY, INK, PLAYER_COLOURS, Pen, Style, blank, solid, tint
from sim.printing.scenery import draw_terrain

_MAP, _MAP_LEFT, _MAP_TOP = 112, 8, 34  # its longer side, and the room to its left and above it
_COLUMN = _MAP_LEFT + _MAP + 8
_GRID = 100  # mm
_TURNED = 1.42  # the room that a square may need, in its own sides
_SMALL = 12  # terrain that a label would hide, as it is narrower than this
_CAPTION = 30  # the width of a zone's longer caption
_LETTER_WIDTH, _LINE_HEIGHT = 0.185, 0.47  # in mm, for each point of a font's size

Line = tuple[str, Color, bool]  # and whether it is a heading


def add(kit: Kit, mission: Mission, has_pieces: bool) -> None:
    """Add a mission's page. `has_pieces` says whether the kit is this mission's own."""
    kit.new_page("A mission")
    pen, setup, top = kit.pen, mission.setup, kit.height
    pen.text(0, top - 5, mission.title, 22, bold=True, align=0, room=WIDTH)
    _write(pen, [(mission.brief, INK, False)], 0, top - 12, WIDTH, _MAP_TOP - 16)
    with pen.at(_MAP_LEFT, top - _MAP_TOP - _MAP):
        _draw_map(pen, setup)
    set_out = list(_set_out(setup))
    if not has_pieces:
        set_out.append(("For its own bases, cards and dials, print with --mission.", GREY, False))
    _write(pen, set_out, _COLUMN, top - _MAP_TOP + 3, WIDTH - _COLUMN, _MAP + 10)
    below = top - _MAP_TOP - _MAP - 10
    _write(pen, list(_orders(mission)), 0, below, WIDTH, below)


def _draw_map(pen: Pen, setup: Setup) -> None:
    """Draw the table as A sees it, with the figures that say where things go."""
    width, depth = setup["table width"], setup["table depth"]
    scale, state = _MAP / max(width, depth), setup.start()
    assert isinstance(state, Planes)
    pieces, starts = pieces_of(setup), {piece: place for piece, *place in setup.starts}
    with pen.at(0, _MAP - depth * scale):
        zones = {}
        for player in {owner for piece, owner in enumerate(state.owners) if piece not in starts}:
            left, near, right, far = (edge / MM * scale for edge in zone(state, player))
            colour = PLAYER_COLOURS[player]
            pen.box(left, near, right - left, far - near, solid(tint(colour, 0.14)))
            zones[player] = complex(left + right, near + far) / 2
        for kind, x, y, side in sorted(setup.terrain):  # peaks last, so that no cloud hides one
            with pen.within(width * scale, depth * scale), pen.at(x / MM * scale, y / MM * scale):
                size = side / MM * scale
                draw_terrain(pen, kind, size)
                pen.box(-size / 2, -size / 2, size, size, Style(GREY, 0.2))
        _draw_grid(pen, width, depth, scale)
        labels, side = Labels(pen, complex(_MAP, depth * scale)), setup["base"] * scale
        spots = {piece: complex(x, y) / MM * scale for piece, (x, y, _) in starts.items()}
        for _, x, y, across in setup.terrain:
            if across / MM * scale < _SMALL:
                labels.keep_clear(complex(x, y) / MM * scale, across / MM * scale)
        for spot in spots.values():
            labels.keep_clear(spot, side * _TURNED)
        for piece, spot in spots.items():
            flown = pieces[piece][0]
            labels.add(flown.name, 7, flown.colour, spot, side * _TURNED / 2)
        for player, middle in zones.items():
            is_roomy = player < 2 and width * scale > _CAPTION
            caption = f"{LETTERS[player]} deploys here" if is_roomy else f"{LETTERS[player]}'s zone"
            labels.add(caption, 8 if is_roomy else 7, PLAYER_COLOURS[player], middle)
        for piece, spot in spots.items():
            with pen.at(spot.real, spot.imag):
                _draw_start(pen, *pieces[piece], side, starts[piece][2])
        labels.draw()


def _draw_grid(pen: Pen, width: int, depth: int, scale: float) -> None:
    step = 2 * _GRID if max(width, depth) > 1200 else _GRID
    dotted = Style(FAINT.line, 0.15, dash=(0.4, 0.8))
    for x in range(0, width + 1, step):
        pen.line([(x * scale, 0), (x * scale, depth * scale)], dotted)
        pen.text(x * scale, -2.5, str(x), 6, GREY)
    for y in range(step, depth + 1, step):
        pen.line([(0, y * scale), (width * scale, y * scale)], dotted)
        pen.text(-1.2, y * scale, str(y), 6, GREY, align=1)
    pen.box(0, 0, width * scale, depth * scale, Style(GREY, 0.4))
    pen.text(0, -6.5, "A sits at this edge. Lengths are in millimetres.", 7, GREY, align=0)


def _draw_start(pen: Pen, flown: Flown, fighter: Fighter, side: float, heading: int) -> None:
    with pen.at(0, 0, heading):
        pen.box(-side / 2, -side / 2, side, side, blank(flown.colour, 0.25))
        if fighter.dial:
            art.jet(pen, 0.85 * side, flown.colour)
    if not fighter.dial:
        art.target(pen, 0.8 * side, flown.colour, fighter.name)


def _set_out(setup: Setup) -> Iterator[Line]:
    yield "Set out", INK, True
    yield f"A table {setup['table width']} wide and {setup['table depth']} deep.", INK, False
    if setup.terrain or setup.starts:
        yield "Places are centres: across, then away from A's near left corner.", GREY, False
    for kind, x, y, side in setup.terrain:
        yield f"{TERRAIN[kind].capitalize()} of {side / MM:g} at {x / MM:g}, {y / MM:g}", INK, False
    pieces = pieces_of(setup)
    for piece, x, y, heading in setup.starts:
        flown = pieces[piece][0]
        yield f"{flown.name} at {x / MM:g}, {y / MM:g}, heading {heading}°", flown.colour, False
    if len(setup.starts) < len(pieces):
        others = "the other fighters" if setup.starts else "the fighters"
        yield f"Take turns to deploy {others}, within {setup['zone']} of your edge.", INK, False
    yield "Settings", INK, True
    usual = ("mode", "players", "table width", "table depth", "rules")
    changed = [one.name for one in setup.settings if setup[one.name] != one.default]
    shown = ["rules", *(name for name in changed if name not in usual)]
    yield ", ".join(f"{name} {setup[name]}" for name in shown).capitalize() + ".", INK, False


def _orders(mission: Mission) -> Iterator[Line]:
    setup = mission.setup
    for side, letters in sides_of(setup).items():
        ways = ", or ".join(ways_to_win(setup, side))
        yield f"To win, {letters} must {ways}.", PLAYER_COLOURS[side], True
        for flown, fighter in pieces_of(setup):
            if flown.name[0] in letters:
                parts = [f"{label} {value}" for label, value, _ in stats_of(fighter)]
                parts += [WEAPONS[fighter.weapon].name] * bool(fighter.weapon)
                parts += [ABILITIES[fighter.ability].name] * bool(fighter.ability)
                parts += ["a target"] * (not fighter.dial)
                yield f"{flown.name} {fighter.name}: {', '.join(parts)}", INK, False
    if mission.tips:
        yield "Tips", INK, True
    for number, text in sorted(mission.tips, key=lambda tip: tip[0]):
        yield f"Round {number}: {text}", INK, False


def _write(pen: Pen, lines: list[Line], x: float, top: float, width: float, height: float) -> None:
    """Write lines downwards, in the largest letters that fit."""
    for size in (10.5, 10, 9, 8, 7, 6, 5, 4):
        rows: list[tuple[float, str, Color, bool]] = []
        y = top
        for text, colour, is_heading in lines:
            y -= size * _LINE_HEIGHT * (0.55 if is_heading and rows else 0.12)
            for row in textwrap.wrap(text, int(width / (size * _LETTER_WIDTH))):
                y -= size * _LINE_HEIGHT
                rows.append((y + size * _LINE_HEIGHT / 2, row, colour, is_heading))
        if top - y <= height:
            break
    for y, row, colour, is_heading in rows:
        pen.text(x, y, row, size, colour, bold=is_heading, align=0, room=width)
