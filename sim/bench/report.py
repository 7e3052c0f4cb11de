"""Lays out findings as plain text, Markdown or JSON."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops

from sim.bench import timing
from sim.bench.board import Replay
from sim.bench.figures import BUDGETS, Figure, number
from sim.bench.plan import Findings
from sim.bench.profiles import Profile
from sim.handheld.hardware.oled import HEIGHT, WIDTH, picture_of

Table = list[Sequence[str]]  # its first row is the heading

_COUNT_TITLES = {
    "keys": "Keys in the match",
    "cursor_median": "Bus bytes, cursor move, median",
    "cursor_most": "Bus bytes, cursor move, most",
    "pointer_median": "Bus bytes, cursor move in a menu, median",
    "pointer_most": "Bus bytes, cursor move in a menu, most",
    "steering_median": "Bus bytes, other cursor move, median",
    "steering_most": "Bus bytes, other cursor move, most",
    "screen_median": "Bus bytes, new screen, median",
    "screen_most": "Bus bytes, new screen, most",
    "actions": "Actions saved",
    "saved_median": "Bytes saved for an action, median",
    "saved_mean": "Bytes saved for an action, mean",
    "saved_most": "Bytes saved for an action, most",
}
_GUTTER, _ZOOM = 4, 3


def as_text(findings: Findings, about: str, slowest: int, markdown: bool) -> str:
    tables = (_budgets(findings), _survival(findings), _counts(findings))
    lay_out = _markdown if markdown else _columns
    blocks = [about] + [lay_out(table) for table in tables if len(table) > 1]
    if profile := slowest_keys(findings, slowest):
        blocks.append(lay_out([list(profile[0]), *map(_cells, profile)]))
    for chosen, found in findings.profiles.items():
        blocks.append(f"Profile of {chosen}: {found.steps} steps, mean {number(found.mean_ms)} ms")
        blocks += [lay_out(_profile(found))] * bool(found.steps)
    if missing := left_out(findings):
        blocks.append("Left out:\n\n" + "\n".join(f"- {title}" for title in missing))
    blocks += [f"Failed: {failure}" for failure in findings.failures]
    return "\n\n".join(blocks)


def as_json(findings: Findings, about: str, slowest: int) -> dict[str, Any]:
    return {
        "about": about,
        "budgets": {figure.name: figure.as_json() for figure in findings.figures},
        "runs": {
            replay.recording.name: {
                "seed": replay.recording.seed,
                "keys": len(replay.recording.keys),
                "fault": replay.fault,
                "first_difference": replay.first_difference,
                "erases": sum(step.erases for step in replay.steps),
            }
            for replay in findings.replays
        },
        "counts": {game: asdict(counts) for game, counts in findings.counts.items()},
        "slowest": slowest_keys(findings, slowest),
        "profiles": {chosen: asdict(found) for chosen, found in findings.profiles.items()},
        "left_out": left_out(findings),
        "failures": findings.failures,
    }


def left_out(findings: Findings) -> list[str]:
    measured = {figure.name for figure in findings.figures}
    titles = [budget.title for name, budget in BUDGETS.items() if name not in measured]
    return titles + ["Screens against the simulator's"] * (not findings.replays)


def slowest_keys(findings: Findings, count: int) -> list[dict[str, Any]]:
    """Return the slowest keys, but no held direction, which draws for as long as it is down."""
    rows: list[dict[str, Any]] = [
        {
            "last ms": round(timing.last_ms(step), 1),
            "first ms": round(timing.first_ms(step), 1),
            "wire ms": round(timing.wire_ms(step), 1),
            "run": f"{replay.recording.name} {index}",
            "key": f"{press.key} {press.chosen}".strip(),
            "from": press.title_before,
            "to": press.title,
        }
        for replay in findings.replays
        for index, (press, step) in enumerate(replay.pairs)
        if step.pixel_bytes and not press.pace_ms and (press.moves_cursor or press.opens_screen)
    ]
    return sorted(rows, key=lambda row: row["last ms"], reverse=True)[:count]


def draw_difference(replay: Replay, index: int, folder: Path) -> Path:
    """Draw the simulator's screen, the board's, and the pixels that differ."""
    ours, theirs = (picture_of(side.screen) for side in replay.pairs[index])
    sheet = Image.new("L", (3 * WIDTH + 2 * _GUTTER, HEIGHT), 128)
    for place, picture in enumerate((ours, theirs, ImageChops.logical_xor(ours, theirs))):
        sheet.paste(picture, (place * (WIDTH + _GUTTER), 0))
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{replay.recording.name.replace(',', '').replace(' ', '-')}-{index}.png"
    sheet.resize((sheet.width * _ZOOM, HEIGHT * _ZOOM), Image.Resampling.NEAREST).save(path)
    return path


def _budgets(findings: Findings) -> Table:
    heading = ("Budget", "Measured", "Must", "Aim", "Result", "Detail")
    return [heading, *map(_budget_row, findings.figures)]


def _budget_row(figure: Figure) -> Sequence[str]:
    budget = figure.budget
    amounts = [_amount(amount, budget.unit) for amount in (figure.value, budget.must, budget.aim)]
    notes = [f"{run} failed" for run in figure.faults]
    if figure.worst is not None:
        notes.append(f"worst {number(figure.worst)}")
    ratios = [
        f"{ratio:.2f} x the {name}'s {number(figure.references[name])}"
        for name, ratio in figure.ratios.items()
    ]
    return [
        budget.title,
        *amounts,
        figure.verdict,
        "; ".join(filter(None, [*notes, figure.detail, *ratios])),
    ]


def _amount(amount: float | None, unit: str) -> str:
    if amount is None:
        return ""
    return f"{number(amount)} {unit}" if amount else "none"


def _survival(findings: Findings) -> Table:
    table: Table = [("Run", "Keys", "Survived", "Screens equal the simulator's")]
    for replay in findings.replays:
        differs = replay.first_difference
        compared = sum(press.is_at_rest for press, _ in replay.pairs)
        screens = f"all {compared}" if differs is None else f"not after key {differs}"
        survived = f"not key {len(replay.steps) - 1}" if replay.fault else "yes"
        table.append((replay.recording.name, number(len(replay.recording.keys)), survived, screens))
    return table


def _counts(findings: Findings) -> Table:
    table: Table = [("Counted in the simulator", *findings.counts)]
    for name, title in _COUNT_TITLES.items() if findings.counts else ():
        table.append([title] + [number(getattr(one, name)) for one in findings.counts.values()])
    return table


def _profile(profile: Profile) -> Table:
    table: Table = [("Self ms", "Function", "Inclusive ms", "Function")]
    for own, whole in zip(profile.by_self, profile.by_inclusive, strict=True):
        table.append(
            (f"{own.self_ms:.2f}", own.function, f"{whole.inclusive_ms:.2f}", whole.function)
        )
    return table


def _cells(row: dict[str, Any]) -> list[str]:
    return [cell if isinstance(cell, str) else number(cell) for cell in row.values()]


def _columns(table: Table) -> str:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)


def _markdown(table: Table) -> str:
    rows = [f"| {' | '.join(row)} |" for row in table]
    return "\n".join([rows[0], "|---" * len(table[0]) + "|", *rows[1:]])
