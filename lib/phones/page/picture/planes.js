// Draws the pieces with their tags, and flies them along their paths.

import { svg, times } from "../dom.js";
import { ahead, distance, placed, RADIANS, signed } from "./geometry.js";
import { symbolOf, SYMBOLS } from "../symbols.js";

const TAG_SIDES = [90, -90, 135, -135, 180, 45, -45, 0];  // from the nose, the best first

/** Return a piece on its base, nose up. It is never too small to see. */
export function craft(piece, ground) {
  const { size } = ground;
  return [
    ground.table && svg("rect.base", { x: -size / 2, y: -size / 2, width: size, height: size }),
    svg("g.body", { style: `--size: ${size / 100}` }, SYMBOLS[symbolOf(piece)]()),
  ];
}

/** Return a piece's name and pips, on the side that is clearest. `taken` gains their place. */
function tag(piece, state, pose, ground, em, taken) {
  const half = 6 + 4 * piece.name.length, clear = Math.max(ground.size * 0.7, 0.8 * em);
  const offsetOf = side => [Math.sin(side * RADIANS) * (half + 2), -Math.cos(side * RADIANS) * 13];
  const spotOf = side => offsetOf(side).map((offset, axis) => ahead(pose, side, clear)[axis] + offset * em / 16);
  const isOnGround = spot => [0, 1].every(axis => {
    const [one, other] = ground.corners.map(corner => corner[axis] - spot[axis]);
    return one * other < 0 && Math.min(Math.abs(one), Math.abs(other)) > (axis ? 12 : half) * em / 16;
  });
  const room = side => isOnGround(spotOf(side)) *
    Math.min(clear + 2 * em, ...taken.filter(other => other !== pose).map(other => distance(other, spotOf(side))));
  const side = TAG_SIDES.map(turn => pose[2] + turn).reduce((best, next) => room(next) > room(best) ? next : best);
  taken.push(spotOf(side));
  const pip = Math.min(7, 2 * half / piece.full);
  return svg("g", { transform: `translate(${ahead([0, 0], side, clear).slice(0, 2)})` },
    svg("g.pin", {}, svg("g.label", { transform: `translate(${offsetOf(side)})` },
      svg("rect", { x: -half, y: -10, width: 2 * half, height: 17, rx: 4 }),
      svg("text", { y: -1 }, piece.name),
      state.flying && times(piece.full, point =>
        svg(point < state.hp ? "rect" : "rect.spent", { x: (point - piece.full / 2) * pip + 0.6, y: 9, width: pip - 1.2, height: 3.5 })))));
}

function fly(plane, turned, poses, ms) {
  let [flown, heading] = [0, poses[0][2]];
  const frames = poses.map((pose, index) => {
    flown += index && distance(poses[index - 1], pose) + Math.abs(signed(pose[2] - heading)) / 20;
    heading += signed(pose[2] - heading);
    return { flown, x: pose[0], y: pose[1], heading };
  });
  const animate = (node, transformOf) => node.animate(
    frames.map(frame => ({ offset: frame.flown / flown, transform: transformOf(frame) })), { duration: ms, easing: "ease-in-out" });
  if (!flown) return;
  animate(plane, ({ x, y }) => `translate(${x}px, ${y}px)`);
  animate(turned, frame => `rotate(${frame.heading}deg)`);
}

/** Return every piece that is on the ground, wrecks beneath. Those that `playing` moves are in flight. */
export function planes(scene, states, ground, em, colourOf, playing) {
  const poses = states.map((state, index) => ground.poseOf(state, index)), taken = poses.filter(Boolean);
  const drawn = scene.pieces.map((piece, index) => {
    const state = states[index], pose = poses[index];
    if (!pose) return null;
    const isDown = state.flying === false && !state.escaped;
    const turned = svg("g", { transform: `rotate(${piece.shape === "balloon" ? 0 : pose[2]})` }, craft(piece, ground));
    const plane = svg(isDown ? "g.plane.down" : "g.plane", { transform: placed(pose.slice(0, 2)), style: colourOf(index) },
      isDown && svg("g.body.wreck", { style: `--size: ${ground.size / 100}` }, SYMBOLS.wreck()),
      turned, ground.table && tag(piece, state, pose, ground, em, taken));
    const moves = playing?.step.moves?.filter(move => move.piece === index) ?? [];
    if (moves.length) fly(plane, turned, moves.flatMap(move => ground.flightOf?.(move) ?? ground.pathOf(move)), playing.ms);
    return { plane, isDown };
  }).filter(Boolean);
  return drawn.sort((one, other) => other.isDown - one.isDown).map(({ plane }) => plane);
}
