// Draws what a match leaves on the ground: trails, shots and collisions.

import { classes, svg } from "../dom.js";
import { ahead, bearing, distance, line, placed } from "./geometry.js";
import { SYMBOLS } from "../symbols.js";

const MOST_NUMBERED = 12;  // rounds; a longer match has only some of its rounds numbered
const FRESH_MOVES = 2;  // of each piece, that stay on show in play

/** Return marks that keep their size on the screen, at a point of the ground. */
export const pin = (pose, ...marks) => svg("g", { transform: placed(pose) }, svg("g.pin", {}, marks));

const badge = (kind, at, text) => pin(at.slice(0, 2), svg("g." + kind, {}, svg("circle", { r: 9.5 }), svg("text", {}, text)));

/** Return only the traces that still matter to the players. */
export function freshOf({ moves, shots, bumps }) {
  const round = moves.at(-1)?.round, turn = moves.at(-1)?.step.n;
  const isFresh = (move, index) => moves.slice(index).filter(later => later.piece === move.piece).length <= FRESH_MOVES;
  const isRecent = trace => round ? trace.round >= round : trace.step.n >= turn;
  return { moves: moves.filter(isFresh), shots: shots.filter(isRecent), bumps: bumps.filter(isRecent) };
}

/** Return the trails, of which the older are fainter. `isWhole` adds the starts and the rounds' numbers. */
export function trails(moves, ground, colourOf, isWhole, playing) {
  const rounds = moves.at(-1)?.round || 1, every = Math.ceil(rounds / MOST_NUMBERED);
  const legs = moves.map(move => ({ ...move, points: ground.pathOf(move) })).filter(leg => leg.points.length > 1);
  const lines = legs.map((leg, index) => svg("path", {
    class: classes({ trail: leg.flown, dashed: !leg.flown, acted: leg.step === playing }),
    d: line(leg.points),
    style: `${colourOf(leg.piece)}; opacity: ${0.35 + 0.55 * (index + 1) / legs.length}`,
    pathLength: leg.flown && 1,
  }));
  const stops = legs.map((leg, index) => {
    const isLike = other => other.piece === leg.piece;
    return leg.path && svg("g", { style: colourOf(leg.piece) },
      legs.find(isLike) === leg && pin(leg.points[0], svg("rect.craft", { x: -5, y: -5, width: 10, height: 10 })),
      leg.flown && leg.round % every === 0 && legs.slice(index + 1).some(isLike) && badge("stop", leg.points.at(-1), String(leg.round)));
  });
  return [lines, isWhole && stops];
}

/** Return a shot's damage and its arrow, which lies to one side to leave room for a reply. */
function drawShot(shot, ground, playing) {
  const from = ground.poseOf(shot.from, shot.piece), to = ground.poseOf(shot.to, shot.target);
  if (!from || !to) return {};
  const way = bearing(from, to), clear = Math.min(ground.size * 0.45, distance(from, to) / 4);
  const [start, end] = [ahead(from, way, clear), ahead(to, way, -clear)].map(at => ahead(at, way + 90, ground.size / 10));
  const kinds = classes({ shot: true, hit: shot.damage, missed: !shot.damage, weapon: shot.weapon, acted: shot.step === playing });
  const arrow = svg("g", { class: kinds },
    svg("path", { d: line([start, end]) }),
    pin([end[0], end[1], way], svg("polygon", { points: "0,-3 5,9 -5,9" })));
  const damage = shot.damage > 0 && svg("g", { class: kinds },
    shot.step === playing && pin(to, svg("g.burst", {}, SYMBOLS.wreck())),
    badge("damage", ahead(start, way, distance(start, end) * 0.45), "−" + shot.damage));
  return { arrow, damage };
}

export function blows({ shots, bumps }, ground, playing) {
  const drawn = shots.map(shot => drawShot(shot, ground, playing));
  return [
    bumps.map(({ at }) => pin(ground.toScreen(at), svg("g", { transform: "scale(.2)" }, SYMBOLS.bump()))),
    drawn.map(({ arrow }) => arrow),
    drawn.map(({ damage }) => damage),
  ];
}
