"""The print kits as `tallyho print` makes them, on each paper, and the page's list of them."""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from engine.card import CARDS
from readers.our_cards import file_of
from sim.commands import print as print_command
from sim.compile.cache import Files
from sim.inputs.missions import built_in_missions, load_mission
from sim.printing.kit import PAPERS, Kit


@dataclass(frozen=True)
class Printout:
    name: str  # in its files' names
    title: str
    purpose: str
    arguments: tuple[str, ...]  # of `tallyho print`


_BIPLANES = (
    Printout(
        "biplanes",
        "Biplanes",
        "The quickest game to teach. Planes, templates and rules for two.",
        ("biplanes",),
    ),
    Printout(
        "biplanes-for-six",
        "Biplanes for a crowd",
        "The same, with planes for up to six players.",
        ("biplanes", "--players", "6"),
    ),
)
_JETS = (
    Printout(
        "jets",
        "Jets",
        "Plan in secret, then fly. Fighters, templates, dials, dice and rules for two.",
        ("jets",),
    ),
    Printout(
        "jets-for-four",
        "Jets for a crowd",
        "The same, with fighters for up to four players.",
        ("jets", "--players", "4"),
    ),
    Printout(
        "jets-advanced",
        "Advanced Jets",
        "Adds weapons, clouds, peaks and targets, and the sheet of every mission.",
        ("jets", "--rules", "advanced"),
    ),
)
_ON_A_CARD = {
    "baron": ("duel", "The card, two counters, and the rules for two players."),
    "solo": ("solo", "The card, two counters, and the rules for playing alone."),
}


def printouts() -> tuple[Files, str]:
    """Return the PDFs by their paths, and the HTML that lists them."""
    shelves = {
        "Biplanes": _BIPLANES,
        "Jets": _JETS,
        "Beagle and Baron": tuple(_cards()),
        "Missions for Jets": tuple(_missions()),
    }
    pdfs: Files = {}
    lines = []
    for heading, shelf in shelves.items():
        lines.append(f'<h3>{heading}</h3><ul class="shelf">')
        for printout in shelf:
            kits = {paper: _kit(printout, paper) for paper in PAPERS}
            pdfs |= {_path(printout, paper): kit.finish() for paper, kit in kits.items()}
            lines.append(_list_item(printout, kits))
        lines.append("</ul>")
    return pdfs, "\n".join(lines)


def _cards() -> Iterator[Printout]:
    for game, (mode, purpose) in _ON_A_CARD.items():
        for card in CARDS[1:]:
            arguments = game, "--card", file_of(card)
            yield Printout(f"{game}-{card}", f"{card.title()}, {mode}", purpose, arguments)


def _missions() -> Iterator[Printout]:
    for path in built_in_missions():
        mission = load_mission(path)
        arguments = "jets", "--mission", str(path)
        yield Printout(f"mission-{path.stem}", mission.title, mission.brief, arguments)


def _kit(printout: Printout, paper: str) -> Kit:
    parser = argparse.ArgumentParser()
    print_command.configure(parser)
    return print_command.build_kit(parser.parse_args([*printout.arguments, "--paper", paper]))


def _path(printout: Printout, paper: str) -> str:
    return f"kits/tallyho-{printout.name}-{paper}.pdf"


def _list_item(printout: Printout, kits: dict[str, Kit]) -> str:
    title = escape(printout.title)
    links = "".join(
        f'<a class="button" href="{_path(printout, paper)}" aria-label="{title}: {paper.title()}, '
        f'{kit.pages} pages">{paper.title()} <small>{kit.pages} pages</small></a>'
        for paper, kit in kits.items()
    )
    return f"<li><h4>{title}</h4><p>{escape(printout.purpose)}</p><div>{links}</div></li>"
