// The small pictures. Each is about 100 across, with its nose up, in the colour of `--own`.

import { html, svg, times } from "./dom.js";

/** Return the corners of an outline, given its right half from nose to tail. */
const mirrored = half => [...half, ...half.map(([x, y]) => [-x, y]).reverse()].join(" ");

const JET = mirrored([
  [0, -50], [4, -39], [6, -20], [10, -11], [39, 17], [39, 26], [9, 20], [8, 30], [20, 43], [20, 49], [5, 45], [4, 48],
]);
const BIPLANE = mirrored([
  [16, -50], [16, -46], [6, -45], [8, -33], [48, -33], [53, -27], [53, -14], [48, -8], [8, -8], [4, 33], [22, 36], [22, 48],
]);

function star(kind, radius, points) {
  const corners = times(2 * points, step => {
    const reach = radius * [1, 0.5, 0.8, 0.45][step % 4], angle = Math.PI * step / points + 0.3;
    return [reach * Math.cos(angle), reach * Math.sin(angle)];
  });
  return svg("polygon." + kind, { points: corners.join(" ") });
}

const square = kind => svg("rect." + kind, { x: -50, y: -50, width: 100, height: 100 });

export const SYMBOLS = {
  jet: () => svg("polygon.craft", { points: JET }),
  biplane: () => svg("polygon.craft", { points: BIPLANE }),
  balloon: () => svg("path.craft", { d: "M-22 13A35 35 0 1 1 22 13L7 30H-7ZM-9 34h18v14h-18z" }),
  cloud: () => [square("cloud"), svg("path.mist", { d: "M-24 20a14 14 0 1 1-1-28a22 22 0 0 1 42-3a16 16 0 1 1 5 31z" })],
  peak: () => [
    square("peak"),
    svg("polygon.rock", { points: "-42,34 -8,-34 12,4 22,-10 42,34" }),
    svg("polygon.snow", { points: "-19,-12 -8,-34 3.5,-12 -4,-16 -10,-9" }),
  ],
  wreck: () => [star("flame", 60, 10), star("fire", 36, 8)],
  bump: () => star("snow", 50, 6),
  hit: () => svg("path.fire", { d: "M-50-5H15V-20L50 0L15 20V5H-50z" }),
  weapon: () => svg("g.weapon", {}, SYMBOLS.hit()),
  miss: () => svg("path.mist", { d: "M-50-4h22v8h-22zm36 0h22v8h-22zM20-18L50 0L20 18z" }),
  exit: () => svg("path.craft", { d: "M-50-5h24v10h-24zm38 0h24v10h-24zm38 0h24v10h-24z" }),
  bone: () => svg("path.craft", { d: "M-22-8a13 13 0 1 0-18 8a13 13 0 1 0 18 8H22a13 13 0 1 0 18-8a13 13 0 1 0-18-8z" }),
  mustache: () => svg("path.craft", { d: "M0-6Q14-24 30-4Q40 6 50-12Q46 20 20 16Q6 14 0 6Q-6 14-20 16Q-46 20-50-12Q-40 6-30-4Q-14-24 0-6z" }),
};

export const symbolOf = ({ shape }) => shape === "jet" || shape === "balloon" ? shape : "biplane";

/** Return a symbol as a picture that stands in a line of text. */
export const icon = (name, style) =>
  svg("svg.icon", { viewBox: "-56 -56 112 112", "aria-hidden": true, style }, SYMBOLS[name]());

/** Return a maneuver's arrow, with a dash for each step of its speed. */
export function arrow({ turn, speed }) {
  const length = 8 + speed * 8, bend = turn % 180 * Math.PI / 180, radius = length / bend;
  const [x, y] = bend ? [radius * (1 - Math.cos(bend)), -radius * Math.sin(bend)] : [0, -length];
  const stem = bend ? `A${Math.abs(radius)} ${Math.abs(radius)} 0 0 ${+(turn > 0)} ${x} ${y}` : `V${y}`;
  const hook = turn === 180 ? 12 : 0, middle = (x + hook) / 2 + Math.sin(bend) * 4;
  return svg("svg.arrow", { viewBox: `${middle - 22} ${y / 2 - 26} 44 44`, "aria-hidden": true },
    svg("path", { d: "M0 0" + stem, "stroke-dasharray": `${(length + 2) / speed - 2} 2` }),
    hook > 0 && svg("path", { d: `M0 ${y}a6 6 0 0 1 12 0` }),
    svg("polygon", { points: "-7,1 7,1 0,-9", transform: `translate(${x + hook} ${y}) rotate(${turn})` }));
}

const PIPS = ["4", "26", "246", "0268", "02468", "023568"];  // cells of a 3 x 3 grid

const die = (face, kind) =>
  svg("svg.die." + kind, { viewBox: "-1 -1 18 18", "aria-hidden": true },
    svg("rect", { width: 16, height: 16, rx: 3.5 }),
    [...PIPS[face - 1]].map(cell => svg("circle", { cx: 4 + cell % 3 * 4, cy: 4 + Math.floor(cell / 3) * 4, r: 1.5 })));

/** Return a roll's dice. Those below its `success` are hollow. */
export const dice = ({ dice: faces, success, colour }) =>
  html("span.dice", { role: "img", "aria-label": "Dice: " + faces.join(", ") },
    faces.map(face => die(face, face < success ? "failed" : colour ?? "")));

export const gauge = (left, full, unit) =>
  html("span.gauge", { role: "img", "aria-label": `${left} of ${full} ${unit}` },
    times(full, point => html(point < left ? "i.left" : "i")), html("b", {}, String(left)));
