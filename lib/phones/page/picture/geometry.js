// Points and poses on the screen: x to the right, y downward, and degrees clockwise from straight up.

import { times } from "../dom.js";

const CURVE_STEPS = 6;
export const RADIANS = Math.PI / 180;

export const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);
export const bearing = (from, to) => Math.atan2(to[0] - from[0], from[1] - to[1]) / RADIANS;
export const ahead = ([x, y], heading, length) =>
  [x + length * Math.sin(heading * RADIANS), y - length * Math.cos(heading * RADIANS), heading];

/** Return an angle as one from -180 up to 180. */
export const signed = angle => (angle % 360 + 540) % 360 - 180;

export const line = points => "M" + points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L");
export const placed = ([x, y, heading = 0]) => `translate(${x} ${y}) rotate(${heading})`;

/** Return the least and the most of some points, as two corners. */
export const boundsOf = points =>
  [Math.min, Math.max].map(extreme => [0, 1].map(axis => extreme(...points.map(point => point[axis]))));

/** Return poses along a path. A leg is curved if it leaves and arrives as an arc or a sidestep does. */
export function smoothed(path) {
  return path.flatMap((to, index) => {
    const from = path[index - 1];
    if (!from) return [to];
    const turn = signed(to[2] - from[2]), aside = signed(bearing(from, to) - from[2]), reach = distance(from, to) / 3;
    const isCurved = turn ? Math.abs(aside - turn / 2) < Math.abs(turn) / 4 : Math.abs(aside) > 5 && Math.abs(aside) < 60;
    if (!isCurved) return [to];
    const controls = [from, ahead(from, from[2], reach), ahead(to, to[2], -reach), to];
    return times(CURVE_STEPS, step => {
      const done = (step + 1) / CURVE_STEPS, left = 1 - done;
      const weights = [left ** 3, 3 * left * left * done, 3 * left * done * done, done ** 3];
      const along = axis => weights.reduce((sum, weight, at) => sum + weight * controls[at][axis], 0);
      return [along(0), along(1), from[2] + turn * done];
    });
  });
}
