// The ground for planes on a table: its grid and terrain, turned so that a player's edge is nearest.

import { svg, times } from "../dom.js";
import { ahead, line, placed, RADIANS, smoothed } from "./geometry.js";
import { SYMBOLS } from "../symbols.js";

const SQUARE = 100;  // mm
const MARGIN = 1.6;  // bases
const FACING = [0, 180, 90, 270];  // by seat, where players deploy along their own edges

export class Sky {
  leastPerEm = 14;  // mm: any closer, and the table would be lost sight of

  constructor(scene, seat) {
    this.scene = scene;
    this.table = scene.table;
    this.size = scene.table.base;
    this.facing = scene.table.arc ? FACING[seat] ?? 0 : 0;
    this.corners = [[0, 0], [this.table.width, this.table.depth]].map(corner => this.toScreen(corner));
    this.key = [
      ...Object.entries(this.table.key),
      ...this.table.exits.map(({ piece }) => ["exit", `${scene.pieces[piece].name} escapes here`, piece]),
    ];
  }

  #mirrored(x, y) {
    const [sine, cosine] = [Math.sin, Math.cos].map(ratio => Math.round(ratio(this.facing * RADIANS)));
    return [x * cosine - y * sine, -x * sine - y * cosine];
  }

  toScreen([x, y, heading = 0]) { return [...this.#mirrored(x, y), heading - this.facing]; }
  toTable([x, y, heading]) { return [...this.#mirrored(x, y), (heading + this.facing + 720) % 360]; }

  poseOf(piece) { return piece?.at ? this.toScreen(piece.at) : null; }
  endOf(choice) { return choice.ghost ? this.toScreen(choice.ghost) : null; }
  pathOf({ path }) { return smoothed((path ?? []).map(pose => this.toScreen(pose))); }

  /** Return points that leave room round these for a plane and its tag. */
  surroundings(points) {
    return points.flatMap(point => [-1, 1].map(way => point.map(number => number + way * MARGIN * this.size)));
  }

  #box(kind, box) {
    const [, , , wide, long] = box;
    return svg("rect." + kind, {
      x: -wide, y: -long, width: 2 * wide || 1, height: 2 * long, transform: placed(this.toScreen(box)),
    });
  }

  scenery(colourOf) {
    const { width, depth, terrain, exits } = this.table;
    const between = (...ends) => line(ends.map(end => this.toScreen(end)));
    const rules = (length, make) => times(Math.ceil(length / SQUARE), count => make(count * SQUARE)).join("");
    const whole = [width / 2, depth / 2, 0, width / 2, depth / 2];
    return [
      this.#box("sky", whole),
      svg("path.grid", { d: rules(width, x => between([x, 0], [x, depth])) + rules(depth, y => between([0, y], [width, y])) }),
      this.#box("edge", whole),
      exits.map(({ piece, edge }) => svg("path.exit", { d: between(edge.slice(0, 2), edge.slice(2)), style: colourOf(piece) })),
      terrain.map(({ kind, box }) =>
        svg("g", { transform: `translate(${this.toScreen(box).slice(0, 2)}) scale(${box[3] / 50})` }, SYMBOLS[kind]())),
    ];
  }

  /** Return the arc of a piece at a pose, with a band for each range. */
  reachOf(piece, pose) {
    const { arc, ranges } = this.table, { allRound } = this.scene.pieces[piece];
    if (!arc) return null;
    const band = (kind, range) => {
      const reach = this.size / 2 + range;
      return svg("rect." + kind, { x: -reach, y: -reach, width: 2 * reach, height: 2 * reach, rx: range });
    };
    const wedge = [-arc / 2, 0, arc / 2].map(heading => ahead([0, 0], heading, 999));
    return svg("g", { transform: placed(pose) },
      svg("clipPath", { id: "arc" + piece }, svg("path", { d: line([[0, 0], ...wedge]) })),
      svg("g", { "clip-path": `url(#arc${piece})` }, ranges.map(range => band("arc", range))),
      allRound > 0 && band("dashed", ranges[allRound - 1]));
  }

  /** Return what the present moment adds: the arc or line of fire of whoever may shoot. */
  markings(match, colourOf) {
    const pose = !match.planning?.length && this.poseOf(match.pieces[match.active]);
    return svg("g", { style: colourOf(match.active) },
      pose && this.reachOf(match.active, pose), match.line && this.#box("sight", match.line));
  }
}
