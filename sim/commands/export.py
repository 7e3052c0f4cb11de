"""`tallyho export`: a saved or a past match as a record, the list of them, or the logbook."""

import argparse
import sys
from pathlib import Path

from boards.flash_file import SECTOR, SPARE_FILE
from engine import GAMES
from engine.card import CARDS, OWN
from saves.setups import fingerprint
from saves.store import Store
from sim.errors import BadInput
from sim.handheld.flash import DEFAULT_STATE, FILE_NAME, Flash
from sim.inputs.files import built_in_card, load_card
from sim.saves.listing import list_line, logbook_csv, record_text
from sim.saves.past import Cards, PastMatch, read_past
from sim.saves.port import open_port
from sim.saves.spare import is_damaged, kept_stores
from sim.saves.stores import add_store_options

_ONLY_THE_DRIVE = (
    "this is as things stood at the board's last erase. All that has been played since is in its "
    "current store, which is not on the drive: add --port for that"
)
_OR_AS_STATE = f", or give the folder as --state, which reads its {FILE_NAME}"
_DAMAGED = "part of it is damaged or missing, so some past matches may be left out"
_ONLY_THE_PORT = f"this is the board's current store; add --drive for the matches in {SPARE_FILE}"


def configure(parser: argparse.ArgumentParser) -> None:
    add_store_options(parser)
    parser.add_argument(
        "--drive", type=Path, help=f"a board's drive, for the past matches in its {SPARE_FILE}"
    )
    wanted = parser.add_mutually_exclusive_group()
    wanted.add_argument("--list", action="store_true", help="list the matches, newest first")
    wanted.add_argument("--match", type=int, metavar="N", help="the match with this number there")
    wanted.add_argument("--logbook", action="store_true", help="print the logbook as CSV")
    parser.add_argument("--game", choices=GAMES, help="whose match; the last played if not given")
    parser.add_argument("--card", type=Path, metavar="FILE", help="the card that it was played on")


def run(args: argparse.Namespace) -> None:
    if args.game and (args.logbook or args.match is not None):
        raise BadInput("--game goes with --list or by itself, not with --match or --logbook")
    folder = _folder(args)
    source = str(args.port or folder)
    images = _read_stores(args, folder)
    if args.logbook:
        print(logbook_csv(_readable(images[-1], source)), end="")
        return
    cards = _cards(args.card, folder)
    if args.list:
        _print_list(read_past(images, cards).matches, args.game, source)
    elif args.match is None:
        print(_record(_last_played(images, cards, args.game, source), source), end="")
    else:
        matches = read_past(images, cards).matches
        if not 1 <= args.match <= len(matches):
            kept = f"--list numbers them 1 to {len(matches)}" if matches else "none is kept"
            raise BadInput(f"{source}: there is no match {args.match}; {kept}")
        print(_record(matches[args.match - 1], source), end="")


def _folder(args: argparse.Namespace) -> Path | None:
    """Return the drive or the state folder that holds the past stores, if there is one."""
    if args.drive and args.state != DEFAULT_STATE:
        raise BadInput("--drive is a board's and --state the simulator's; give one of them")
    folder: Path | None = args.drive or (None if args.port else args.state)
    if folder and not folder.is_dir():
        cause = "not a folder" if folder.exists() else "no such folder"
        raise BadInput(f"{folder}: {cause}, so it holds no match")
    if args.drive and not (args.drive / SPARE_FILE).is_file():
        raise BadInput(f"{folder}: there is no {SPARE_FILE} here; `tallyho deploy` makes one")
    return folder


def _read_stores(args: argparse.Namespace, folder: Path | None) -> list[bytes]:
    """Return every store that can be had, oldest first, and say which cannot."""
    if folder and is_damaged(folder):
        _remark(folder / SPARE_FILE, _DAMAGED)
    if args.port:
        with open_port(args.port) as port:
            current = port.read_store()
        if not folder and (args.list or args.match is not None):
            _remark(args.port, _ONLY_THE_PORT)
    elif args.drive:
        _remark(args.drive, _ONLY_THE_DRIVE + _OR_AS_STATE * (args.drive / FILE_NAME).exists())
        blank = b"\xff" * SECTOR
        return kept_stores(args.drive, blank) or [blank]
    else:
        current = Flash(args.state / FILE_NAME).image
    return [*(kept_stores(folder, current) if folder else ()), current]


def _remark(source: object, text: str) -> None:
    print(f"tallyho: {source}: {text}", file=sys.stderr)


def _cards(named: Path | None, folder: Path | None) -> Cards:
    """Return the cards that a match may have used: this, the folder's, and the built-in ones."""
    cards = [(OWN, load_card(path)) for path in (named, None)]
    if folder and (folder / "card.txt").exists():
        try:
            cards.append((OWN, load_card(folder / "card.txt")))
        except BadInput as error:  # most matches can do without it
            print(f"tallyho: {error}", file=sys.stderr)
    cards += [(name, built_in_card(name)) for name in CARDS[2:]]
    return {fingerprint(card): (name, card) for name, card in cards}


def _readable(image: bytes, source: str) -> Store:
    store = Store(Flash(image=image))
    if store.locked:
        raise BadInput(f"{source}: the store holds {store.trouble} data, and no logbook")
    if store.trouble:
        _remark(source, "part of the store is damaged; this is all that can be read")
    return store


def _print_list(matches: list[PastMatch], game: str | None, source: str) -> None:
    listed = [pair for pair in enumerate(matches, 1) if game in (None, pair[1].setup.game)]
    for number, match in listed:
        print(f"{number:<3} {list_line(match)}")
    if not listed:
        _remark(source, "no such match is kept" if game else "no match is kept")


def _last_played(images: list[bytes], cards: Cards, game: str | None, source: str) -> PastMatch:
    past = read_past(images, cards)
    for match in [*reversed(past.current.values()), *past.matches]:
        if game in (None, match.setup.game):
            return match
    trouble = Store(Flash(image=images[-1])).trouble
    found = f"holds {trouble} data, and no" if trouble else "holds no"
    wanted, others = f"{game} match" if game else "match", ", ".join(past.current)
    raise BadInput(
        f"{source}: the store {found} {wanted} that can be read"
        + (others and f"; it has: {others}")
    )


def _record(match: PastMatch, source: str) -> str:
    if match.lacks_card:
        raise BadInput(f"{source}: the match was played on another card; name it with --card")
    return record_text(match)
