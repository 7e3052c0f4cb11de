"""The picture of a duel or a solo game: the card, and how often each path was flown."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from PIL import Image

from engine import events as kinds
from engine.card import BONE, EVEN, LABELS, SIDES
from engine.cubes import GO, NOWHERE, Cubes
from engine.game import find
from sim.picture import page, symbols
from sim.picture.easel import Easel, blend
from sim.picture.page import FAINT, GRID, INK, MAP_CORNER, MAP_SIZE, NIGHT, SKY
from ui.flows import counted

if TYPE_CHECKING:
    from engine.game import Action, Event

_COLOURS = page.SEAT_COLOURS[:2]  # the Beagle's and the Baron's
_SIDE_HEIGHT, _MARGIN, _SPACE = 510, 62, 24
_THICKEST = 12


@dataclass
class Routes:
    paths: Counter[tuple[int, int, int]] = field(default_factory=Counter)  # player, two spaces
    shots: list[tuple[int, int, int, int]] = field(default_factory=list)  # player, from, to, hits
    dives: list[tuple[int, int]] = field(default_factory=list)  # player, space
    starts: dict[int, int] = field(default_factory=dict)  # by player
    _is_aiming: bool = False

    def note(self, before: Cubes, action: Action, events: list[Event], after: Cubes) -> None:
        if not after.tracked:
            return
        went = find(events, kinds.WENT)
        if action[0] == GO:
            player, route = (went[1], action[1:]) if went else (0, action[1:2])
            for ends in pairwise((before.at[player], *route)):
                self.paths[player, min(ends), max(ends)] += 1
        for kind, *numbers in events:
            if kind == kinds.STANDS:
                self.starts.setdefault(*numbers)
            elif kind == kinds.DIVED:
                self.dives.append((numbers[0], after.at[numbers[0]]))
            elif kind == kinds.FIRED_FROM:
                self._is_aiming = True
            elif kind == kinds.ATTACKED and self._is_aiming:
                player, self._is_aiming = numbers[0], False
                self.shots.append((player, before.at[player], before.at[1 - player], numbers[1]))


class CardPicture:
    def __init__(self, state: Cubes, routes: Routes, names: dict[int, str]) -> None:
        self._names = names
        self._state, self._routes, self._card = state, routes, state.card
        self._easel = Easel(page.WIDTH, page.HEIGHT, NIGHT)
        self._is_duel = state.setup.game == "baron"
        self._spots = [self._place(space) for space in range(len(state.card.names))]

    def draw(self) -> Image.Image:
        for side, name in enumerate(SIDES):
            corner = _corner(side)
            self._easel.box(corner, corner + complex(MAP_SIZE, _SIDE_HEIGHT), SKY, GRID)
            self._easel.text(name.title(), corner + 14 + 20j, 18, FAINT)
        self._draw_paths()
        self._draw_spaces()
        self._draw_fighting()
        self._write_legend()
        return self._easel.finish()

    def _place(self, space: int) -> complex:
        x = self._card.x[space] * (MAP_SIZE - 2 * _MARGIN) / 127
        y = self._card.y[space] * (_SIDE_HEIGHT - 2 * _MARGIN) / 63
        return _corner(self._card.sides[space]) + complex(x + _MARGIN, y + _MARGIN)

    def _draw_paths(self) -> None:
        easel, card = self._easel, self._card
        for one, (links, marks) in enumerate(zip(card.links, card.marks, strict=True)):
            for other, mark in zip(links, marks, strict=True):
                if one > other:
                    continue
                start, end = self._spots[one], self._spots[other]
                is_exit = card.sides[one] != card.sides[other]
                if is_exit:
                    easel.dashes(start, end, blend(SKY, FAINT, 0.3), 1.5)
                else:
                    easel.line([start, end], blend(SKY, FAINT, 0.4), 2)
                aside = 1j * (end - start) / (abs(end - start) or 1)
                for player, colour in enumerate(_COLOURS):
                    if times := self._routes.paths[player, one, other]:
                        width = min(_THICKEST, 1.5 + 1.5 * times)
                        shift = aside * (width / 2 + 1) * (2 * player - 1) * self._is_duel
                        if is_exit:
                            easel.dashes(start + shift, end + shift, colour, width / 2)
                        else:
                            easel.line([start + shift, end + shift], colour, width)
                if mark:
                    _mark(easel, mark == BONE, (start + end) / 2)

    def _draw_spaces(self) -> None:
        for spot, label in zip(self._spots, self._card.labels, strict=True):
            self._easel.disc(spot, _SPACE, NIGHT, FAINT)
            self._easel.text(LABELS[label], spot, 13 if label >= EVEN else 20, INK, True, "mm")
        for player, space in self._routes.starts.items():
            symbols.start(self._easel, self._spots[space] - 20 + 20j, _COLOURS[player])

    def _draw_fighting(self) -> None:
        easel, spots = self._easel, self._spots
        hits: Counter[tuple[int, int]] = Counter()
        for _, start, end, hit in self._routes.shots:
            hits[start, end] += hit
        for (start, end), count in sorted(hits.items(), key=lambda shot: shot[1]):
            source = spots[start] - 4 * _SPACE * (start == end)  # on a shared space, from beside it
            way = (spots[end] - source) / (abs(spots[end] - source) or 1)
            symbols.shot(easel, source + way * (12 + 14j), spots[end] - way * (12 - 14j), count)
        for _, space in self._routes.dives:
            symbols.bump(easel, spots[space] + 20 + 20j)
        for player, space in enumerate(self._state.at):
            if space != NOWHERE:
                self._draw_plane(player, spots[space] + (44 * player - 22) - 32j)

    def _draw_plane(self, player: int, at: complex) -> None:
        symbols.biplane(self._easel, at, -38j, _COLOURS[player])

    def _write_legend(self) -> None:
        state, easel, routes = self._state, self._easel, self._routes
        winner = self._names.get(state.winner, f"The {state.players[state.winner]}")
        result = f"{winner} wins" if state.over else "Still flying"
        labels = [
            f"{self._names[player]}: {role}" if player in self._names else role
            for player, role in enumerate(state.players)
        ]
        detail = f"{state.score[0]} to {state.score[1]}"
        detail += ", drawn until the tracking stopped" * (not state.tracked)
        entries = [
            page.Entry(
                partial(self._draw_plane, player), name, _COLOURS[player], self._story(player)
            )
            for player, name in enumerate(labels)
        ]
        key: list[tuple[page.Sample, str]] = [
            (lambda at: symbols.start(easel, at, FAINT), "Start"),
            (lambda at: easel.dashes(at - 18, at + 18, FAINT, 1.5), "Exit"),
            (partial(_mark, easel, True), "Bone"),
            (partial(_mark, easel, False), "Mustache"),
        ]
        if routes.shots:
            key.append((lambda at: symbols.shot(easel, at - 26, at + 34, 1), "Hits from there"))
            key.append((lambda at: symbols.shot(easel, at - 26, at + 34, 0), "Only misses"))
        if routes.dives:
            key.append((partial(symbols.bump, easel), "Dive"))
        heading = "Beagle and Baron" if self._is_duel else "Beagle solo", result, detail
        page.write_legend(easel, heading, entries, key, "A thicker path was flown more often.")

    def _story(self, player: int) -> str:
        routes, story = self._routes, counted(self._state.score[player], "point")
        if flown := sum(times for path, times in routes.paths.items() if path[0] == player):
            story += f", {counted(flown, 'path')}"
        if dives := sum(diver == player for diver, _ in routes.dives):
            story += f", {counted(dives, 'dive')}"
        if shots := [shot[3] for shot in routes.shots if shot[0] == player]:
            story += f". Hit {sum(shots)} of {len(shots)}"
        return story


def _corner(side: int) -> complex:
    return MAP_CORNER + side * (MAP_SIZE - _SIDE_HEIGHT) * 1j


def _mark(easel: Easel, is_bone: bool, at: complex) -> None:
    easel.disc(at, 15, NIGHT)
    if is_bone:
        easel.line([at - 7, at + 7], _COLOURS[0], 4)
        for knob in (7 + 2.5j, 7 - 2.5j, -7 + 2.5j, -7 - 2.5j):
            easel.disc(at + knob, 3.2, _COLOURS[0])
    else:
        half = (-1j, 4 - 4j, 9 + 0j, 13 - 3j, 11 + 3j, 5 + 4j, 2j)
        easel.shape([at + spot for spot in half], _COLOURS[1])
        easel.shape([at - spot.conjugate() for spot in half], _COLOURS[1])
