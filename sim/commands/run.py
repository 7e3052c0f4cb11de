"""`tallyho run`: the handheld in a window, or driven by a key file."""

import argparse
import os
import sys
from contextlib import nullcontext
from pathlib import Path

from boards import MOST_SEED
from saves.store import Store
from sim.asking import agrees
from sim.deploy.handhelds import HANDHELDS, add_board_option
from sim.errors import BadInput
from sim.handheld.flash import DEFAULT_STATE, Flash, flash_in
from sim.handheld.keyfile import read_keys
from sim.handheld.machine import Machine, pi_storage
from sim.handheld.serving import DEFAULT_PORT, Announcer, open_radio, serve
from sim.inputs.files import BUILT_IN, add_file_options, load_card, load_roster
from sim.inputs.missions import describe_goals, file_or_built_in
from sim.output import check_output, replacing
from sim.saves.recognising import adopt_mission
from sim.saves.stores import check_saved, replace_store
from sim.saves.taking_up import is_in_the_way, read_match, with_match
from sim.saves.transcribing import Logged

_SAVING_MS = 2000  # a setting that was changed last has been saved by then
_MOST_NOTICES = 40


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--keys", metavar="FILE", help="no window: press these keys, then print the screen's text"
    )
    parser.add_argument(
        "--state", type=Path, default=DEFAULT_STATE, metavar="DIR", help="where the flash is saved"
    )
    parser.add_argument(
        "--record",
        type=Path,
        metavar="FILE",
        help="take up this match or mission, or a built-in mission by title, at its next decision",
    )
    parser.add_argument("--seed", type=int, metavar="N", help="repeatable dice")
    parser.add_argument(
        "--screenshot", type=Path, metavar="FILE.png", help="save the last screen, 128 x 64"
    )
    parser.add_argument(
        "--phones",
        nargs="?",
        const="",
        metavar="HOST:PORT",
        help=f"also serve the players' phones, by default at this computer's port {DEFAULT_PORT}; "
        "with --keys it serves on after them, until it is stopped",
    )
    add_board_option(parser, "the handheld to simulate, a Pico by default")
    add_file_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.seed is not None and not 0 <= args.seed <= MOST_SEED:
        raise BadInput(f"--seed must be from 0 to {MOST_SEED}, not {args.seed}")
    if args.screenshot and (args.screenshot.is_dir() or not args.screenshot.parent.is_dir()):
        raise BadInput(f"{args.screenshot}: --screenshot needs a file in a folder that exists")
    if args.screenshot and not args.screenshot.name.lower().endswith(".png"):
        raise BadInput(f"{args.screenshot}: a screenshot's name must end in .png")
    load_roster(args.fighters)
    load_card(args.card)
    words = None if args.keys is None else read_keys(args.keys)
    fighters = args.fighters or _usual_file(args.state, "fighters.csv", "TALLYHO_FIGHTERS")
    card = args.card or _usual_file(args.state, "card.txt", "TALLYHO_CARD")
    record_file = args.record and file_or_built_in(args.record)
    record = read_match(record_file, fighters, card) if record_file else None
    missions, files = args.state / "missions", {}
    if args.screenshot:
        saved = [*args.state.glob("*.bin"), *missions.glob("*")]
        check_output(args.screenshot, args.keys, args.record, fighters, card, *saved)
    if record and record.words:
        files = adopt_mission(record.setup, record.words, record_file, missions, fighters)
    settings = {"TALLYHO_SEED": args.seed, "TALLYHO_FIGHTERS": fighters, "TALLYHO_CARD": card}
    has_phones = args.phones is not None
    handheld = args.board or HANDHELDS["pico2-w" if has_phones else "pico"]
    if has_phones and handheld.name != "pico2-w":
        why = ", and a Pico W has too little memory for them" * (handheld.name == "pico-w")
        raise BadInput(f"--phones simulates a Pico 2 W{why}; leave out --board {handheld.name}")
    settings |= {"TALLYHO_BOARD": handheld.wiring, "TALLYHO_MISSIONS": missions}
    with (
        open_radio(args.phones) if has_phones else nullcontext() as radio,
        flash_in(args.state) as flash,
    ):
        image = _store_for(record, flash, card, args) if record else None
        if words is None:
            from sim.handheld.window import Window

            from sim.handheld.code_panel import CodePanel  # isort: skip  # after pygame is hushed

            window = Window(CodePanel() if radio else None)
        if record and image:  # only now, when nothing is left that could refuse
            for path, text in files.items():
                path.parent.mkdir(exist_ok=True)
                with replacing(path) as draft:
                    draft.write_text(text, encoding="utf-8")
            replace_store(flash, image)
            for note in record.notes:
                print(f"tallyho: {args.record}: {note}", file=sys.stderr)
            _brief(record)
        storage = pi_storage(flash) if handheld.name == "bonnet" else {}
        modules = radio.modules() if radio else storage
        machine = Machine(flash, settings, handheld.board_ids[0], modules=modules)
        if radio:
            machine.settings |= radio.settings()
            machine.serial = Announcer()
        with machine:
            if record:
                _resume(machine)
            if words is None:
                window.play(machine)
            else:
                _press(machine, words)
                if radio:
                    _save_screen(machine, args.screenshot)
                    serve(machine)
            _save_screen(machine, args.screenshot)
            machine.run(_SAVING_MS)
        sys.stderr.write(machine.serial.getvalue())
        check_saved(flash, args.state)
    return int(machine.faulted)


def _brief(record: Logged) -> None:
    """Print a mission's briefing, since the handheld skips it and opens at the first decision."""
    if record.is_mission and record.words and (record.words.brief or record.setup.goals):
        lines = [record.setup.title, record.words.brief, *describe_goals(record.setup)]
        print(*filter(None, lines), sep="\n", file=sys.stderr, flush=True)


def _save_screen(machine: Machine, path: Path | None) -> None:
    if path:
        with replacing(path) as draft:
            machine.oled.picture().save(draft, "PNG")


def _usual_file(state: Path, name: str, setting: str) -> Path:
    """Return the file in the state folder, or else the one that the setting names, or ours."""
    return state / name if (state / name).exists() else Path(os.getenv(setting) or BUILT_IN / name)


def _store_for(record: Logged, flash: Flash, card: Path, args: argparse.Namespace) -> bytes:
    store, game = Store(flash), record.setup.game
    if store.locked:
        raise BadInput(
            f"{args.state}: the store holds {store.trouble} data, which saving the record's match "
            "would erase; give another --state"
        )
    if is_in_the_way(store, game):
        held = f"{args.state}: the store has an unfinished {game} match"
        if args.keys is not None or not agrees(f"{held}. Replace it?"):
            raise BadInput(f"{held}, which is left as it was; finish it, or give another --state")
    if store.trouble:
        record.notes.append(f"part of {args.state}'s store is damaged; the rest is kept")
    image = with_match(flash.image, record, card)
    if not image:
        raise BadInput(f"{args.state}: the store has no room for this match; give another --state")
    return image


def _resume(machine: Machine) -> None:
    """Press A past any notices, and then on the home screen's first row: the latest match."""
    for _ in range(_MOST_NOTICES):
        is_home = (machine.transcript.selected() or "").startswith("Resume")
        machine.press("a")
        if is_home:
            return


def _press(machine: Machine, words: list[str]) -> None:
    for word in words:
        if machine.faulted:
            break
        machine.press(word)
    print(machine.text())
