// The ground for Beagle and Baron: the card's two sides, with every space's label and name.

import { svg } from "../dom.js";
import { bearing, distance, line, placed } from "./geometry.js";
import { SYMBOLS } from "../symbols.js";

const WIDTH = 127, HEIGHT = 63, BORDER = 11, GAP = 3;  // in the card's own units
const SIDE = HEIGHT + 2 * BORDER + GAP;
const MARK_OWNERS = { bone: 0, mustache: 1 };

const cornersOf = side => [[-BORDER, side * SIDE - BORDER], [WIDTH + BORDER, side * SIDE + HEIGHT + BORDER]];

export class Card {
  leastPerEm = 0;
  corners = [cornersOf(0)[0], cornersOf(1)[1]];
  key = [["bone", "Bone", 0], ["mustache", "Mustache", 1], ["exit", "Exit to the other side"]];

  constructor(scene) {
    this.scene = scene;
    this.card = scene.card;
    this.spots = scene.card.spaces.map(({ x, y, side }) => [x, y + side * SIDE, 0]);
    const gaps = this.spots.flatMap((spot, index) => this.spots.slice(0, index).map(other => distance(spot, other)));
    this.radius = Math.min(5.5, ...gaps.map(gap => Math.max(2.5, gap / 3)));
    this.size = 1.6 * this.radius;
  }

  /** Return where a plane perches on a space, clear of its label and of a rival. */
  #perch(space, piece) {
    const [x, y] = this.spots[space];
    return [x + this.radius * (piece ? 1.3 : -1.3), y - this.radius * 1.25, 0];
  }

  poseOf(piece, index) { return this.spots[piece?.space] ? this.#perch(piece.space, index) : null; }
  endOf(choice) { return this.spots[choice.space] ?? null; }
  pathOf({ spaces }) { return (spaces ?? []).map(space => this.spots[space]); }

  /** Return the poses through which a move's plane flies. */
  flightOf({ spaces, piece }) {
    const perches = spaces.map(space => this.#perch(space, piece));
    return perches.map((at, index) => [at[0], at[1], perches[index + 1] ? bearing(at, perches[index + 1]) : 0]);
  }

  /** Return the corners of each side that has any of these points. */
  surroundings(points) {
    return points.flatMap(([, y]) => cornersOf(+(y > SIDE - BORDER)));
  }

  scenery() {
    const { spaces, paths } = this.card;
    const side = number => {
      const [[x, y], [right, bottom]] = cornersOf(number);
      return svg("rect.sky", { x, y, width: right - x, height: bottom - y, rx: 4 });
    };
    return [side(0), side(1), paths.map(([from, to]) =>
      svg(spaces[from].side === spaces[to].side ? "path.path" : "path.path.across", { d: line([this.spots[from], this.spots[to]]) }))];
  }

  /** Return what lies over the trails: the marks and the spaces. */
  landmarks(colourOf) {
    const { radius, spots } = this;
    const mark = ([from, to, kind]) => Boolean(kind) && svg("g", {
      style: colourOf(MARK_OWNERS[kind]),
      transform: `translate(${[0, 1].map(axis => (spots[from][axis] + spots[to][axis]) / 2)}) scale(${radius / 90})`,
    }, svg("circle.night", { r: 62 }), SYMBOLS[kind]());
    const space = ({ name, label }, index) => svg("g", { transform: placed(spots[index]) },
      svg("circle.space", { r: radius }),
      svg("text", { "font-size": radius * (label.length > 1 ? 0.56 : 1.1) }, label),
      svg("g", { transform: `translate(0 ${radius})` }, svg("g.pin", {}, svg("text.name", { y: 7 }, name))));
    return [this.card.paths.map(mark), this.card.spaces.map(space)];
  }

  markings(match, colourOf) {
    return [
      match.walked?.map(spaces => svg("path.walked", { d: line(this.pathOf({ spaces })), style: colourOf(0) })),
      match.pieces.map(({ space }, piece) => this.spots[space] &&
        svg("circle.stand", { r: this.radius * (1.12 + piece * 0.1), transform: placed(this.spots[space]), style: colourOf(piece) })),
    ];
  }
}
