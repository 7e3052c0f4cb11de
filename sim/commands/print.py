"""`tallyho print`: a game's pieces and rules as a PDF, to scale."""

import argparse
import sys
from pathlib import Path

from engine import GAMES, Refused
from engine.jets.fighters import Fighter
from engine.setup import Setting, Setup
from readers.missions import Mission
from sim.errors import BadInput
from sim.inputs.files import (
    add_file_options,
    card_name,
    load_card,
    load_roster,
    warn_of_unknown_arms,
    warn_of_unused_files,
)
from sim.inputs.missions import built_in_missions, find_mission, load_mission
from sim.output import check_output, replacing
from sim.printing import baron, biplanes, fonts, jets
from sim.printing.kit import PAPERS, Kit


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=GAMES)
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE.pdf", help="by default, tallyho-GAME.pdf"
    )
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4")
    add_file_options(parser)
    flown = parser.add_argument_group("what is flown, in Jets").add_mutually_exclusive_group()
    flown.add_argument(
        "--squad",
        action="append",
        metavar="NAME,NAME",
        help="one player's fighters; give it once for each. By default, the roster's first two",
    )
    flown.add_argument(
        "--mission", metavar="FILE", help="a mission's own kit: its file, or a built-in one's title"
    )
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
    check_output(output, args.fighters, args.card, args.mission)
    try:
        kit = build_kit(args)
    except Refused as error:
        raise BadInput(str(error)) from error
    with replacing(output) as draft:
        draft.write_bytes(kit.finish())
    print(f"{output}: {kit.pages} pages of {args.paper.title()}. Print at 100% (actual size).")
    if args.game == "jets" and not (args.rules or args.mission):
        print("For weapons, terrain, targets and the missions, add --rules advanced.")


def build_kit(args: argparse.Namespace) -> Kit:
    setup = _read_settings(args, Setup(args.game))
    roster, card = load_roster(args.fighters), load_card(args.card)
    warn_of_unused_files(args)
    if args.game == "jets":
        return _build_jets(args, setup, roster)
    if args.squad or args.mission:
        raise BadInput(f"--{'squad' if args.squad else 'mission'} is for jets, not {args.game}")
    setup.check()
    if args.game == "biplanes":
        return biplanes.build(setup, args.paper)
    setup["card"] = card_name(args.card)
    return baron.build(setup, card, args.paper)


def _build_jets(args: argparse.Namespace, setup: Setup, roster: list[Fighter]) -> Kit:
    missions: list[Mission] = []
    if args.mission:
        missions = [load_mission(find_mission(Path(args.mission)), args.fighters)]
        setup, roster = _read_settings(args, missions[0].setup), []
    else:
        setup["bump"] = args.bump[0] if args.bump else "back"  # as a new setup on the handheld
        setup.squads = [_squad(names, roster) for names in args.squad or ()]
        if not args.players:
            setup["players"] = min(max(2, len(setup.squads)), 4)
        setup.squads += [(roster * 2)[:2]] * (setup["players"] - len(setup.squads))
        if setup.is_advanced():
            missions = [load_mission(path) for path in built_in_missions()]
    setup.check()
    fighters = [fighter for squad in [roster, *setup.squads] for fighter in squad]
    if setup.is_advanced():
        warn_of_unknown_arms(fighters, args.fighters)
    texts = [fighter.name for fighter in fighters]
    for mission in missions:
        texts += [mission.title, mission.brief, *(tip for _, tip in mission.tips)]
    _warn_of_lost_letters(list(dict.fromkeys(texts)))
    return jets.build(setup, roster, args.paper, missions)


def _squad(names: str, roster: list[Fighter]) -> list[Fighter]:
    known = {fighter.name.casefold(): fighter for fighter in roster}
    wanted = [names] if names.casefold() in known else [name.strip() for name in names.split(",")]
    for name in wanted:
        if name.casefold() not in known:
            listed = ", ".join(fighter.name for fighter in roster)
            raise BadInput(f'--squad: the roster has no fighter "{name}"; it has {listed}')
    return [known[name.casefold()] for name in wanted]


def _warn_of_lost_letters(texts: list[str]) -> None:
    fonts.register()
    for text in texts:
        printed, _ = fonts.printable(text, fonts.BOLD)
        if printed.count("?") > text.count("?"):
            print(f'tallyho: the font lacks letters: "{text}" is "{printed}"', file=sys.stderr)


def _read_settings(args: argparse.Namespace, setup: Setup) -> Setup:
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
    """Return each flag's settings, by game. As in a record, `table` is its width and depth."""
    flags: dict[str, dict[str, list[Setting]]] = {}
    for game in GAMES:
        for setting in Setup(game).settings:
            flags.setdefault(setting.name.split()[0], {}).setdefault(game, []).append(setting)
    del flags["card"]  # that flag takes a file too
    del flags["aim"]  # it changes only the handheld's screens
    return flags


def _describe(settings: list[Setting]) -> str:
    return ", ".join(
        " or ".join(values) if isinstance(values, tuple) else f"{values[0]}-{values[-1]}"
        for values in (setting.values for setting in settings)
    )
