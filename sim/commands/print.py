"""`tallyho print`: a game's pieces and rules as a PDF, to scale."""

import argparse
import sys
from pathlib import Path

from engine import GAMES, Refused
from engine.setup import Setting, Setup
from sim.errors import BadInput
from sim.files import add_file_options, load_card, load_roster, warn_of_unused_files
from sim.printing import baron, biplanes, fonts, jets
from sim.printing.kit import PAPERS, Kit


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=GAMES)
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE.pdf", help="by default, tallyho-GAME.pdf"
    )
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4")
    add_file_options(parser)
    group = parser.add_argument_group("match settings", "Lengths are in millimetres.")
    for flag, games in _flags().items():
        settings = next(iter(games.values()))
        group.add_argument(
            f"--{flag}",
            nargs=len(settings),
            type=str.lower if isinstance(settings[0].default, str) else int,
            metavar=tuple(setting.name.split()[-1].upper() for setting in settings),
            help="; ".join(f"{game}: {_describe(own)}" for game, own in games.items()),
        )


def run(args: argparse.Namespace) -> None:
    output = args.output or Path(f"tallyho-{args.game}.pdf")
    if not output.name.lower().endswith(".pdf"):
        raise BadInput(f"{output}: the output's name must end in .pdf")
    try:
        kit = _build(args)
    except Refused as error:
        raise BadInput(str(error)) from error
    if output.exists() and any(
        path and output.samefile(path) for path in (args.fighters, args.card)
    ):
        raise BadInput(f"{output}: the PDF would overwrite its own input")
    output.write_bytes(kit.finish())
    print(f"{output}: {kit.pages} pages of {args.paper.title()}. Print at 100% (actual size).")


def _build(args: argparse.Namespace) -> Kit:
    setup = _read_setup(args)
    roster, card = load_roster(args.fighters), load_card(args.card)
    warn_of_unused_files(args)
    if args.game == "jets":
        setup.squads = [roster[:1]] * setup["players"]  # any squads do, to check the settings
    setup.check()
    if args.game == "jets":
        _warn_of_lost_letters([fighter.name for fighter in roster])
        return jets.build(setup, roster, args.paper)
    if args.game == "biplanes":
        return biplanes.build(setup, args.paper)
    return baron.build(setup, card, args.paper)


def _warn_of_lost_letters(names: list[str]) -> None:
    fonts.register()
    for name in names:
        printed, _ = fonts.printable(name, fonts.BOLD)
        if printed.count("?") > name.count("?"):
            print(f'tallyho: the font lacks letters: "{name}" is "{printed}"', file=sys.stderr)


def _read_setup(args: argparse.Namespace) -> Setup:
    setup = Setup(args.game)
    setup["mode"] = "table"  # printed pieces are for the table
    for flag, games in _flags().items():
        values = getattr(args, flag)
        if values is None:
            continue
        if args.game not in games:
            raise Refused(f"--{flag} is a setting of {' and '.join(games)}, not of {args.game}")
        for setting, value in zip(games[args.game], values, strict=True):
            setup[setting.name] = value
    return setup


def _flags() -> dict[str, dict[str, list[Setting]]]:
    """Each flag's settings, by game. As in a record, `table` stands for its width and depth."""
    flags: dict[str, dict[str, list[Setting]]] = {}
    for game in GAMES:
        for setting in Setup(game).settings:
            flags.setdefault(setting.name.split()[0], {}).setdefault(game, []).append(setting)
    del flags["card"]  # that flag takes a file too
    return flags


def _describe(settings: list[Setting]) -> str:
    return ", ".join(
        " or ".join(values) if isinstance(values, tuple) else f"{values[0]}-{values[-1]}"
        for values in (setting.values for setting in settings)
    )
