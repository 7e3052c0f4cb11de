// Shows a question on the ground: ghosts, routes, and rings round what can be tapped.

import { classes, svg } from "../dom.js";
import { line, placed } from "./geometry.js";
import { craft } from "./planes.js";
import { pin } from "./traces.js";

/** Return the `marks` to draw, the `points` to frame, and the `targets` to tap, each `{at, tap}`. */
export function hintsFor(question, scene, states, ground, colourOf) {
  const hints = { marks: [], points: [], targets: [] };
  const poseOf = piece => ground.poseOf(states[piece], piece);

  function ghost(choice, pose, isPicked, warning = choice.warning) {
    const path = ground.pathOf(choice);
    hints.marks.push(svg("g", { class: classes({ ghost: true, picked: isPicked, risky: warning }), style: colourOf(choice.piece) },
      isPicked && ground.reachOf(choice.piece, pose),
      path.length > 1 && !choice.free && svg("path.dashed", { d: line(path) }),
      svg("g", { transform: placed(pose) }, craft(scene.pieces[choice.piece], ground))));
  }

  function showPart({ piece, choices }, part) {
    const isInFocus = part === question.partInFocus;
    if (isInFocus && poseOf(piece)) hints.points.push(poseOf(piece));
    choices.forEach((choice, index) => {
      const end = choice.ghost && ground.endOf(choice), isPicked = question.picks[part] === index;
      if (end && (isInFocus || isPicked)) ghost(choice, end, isPicked);
      if (!end || !isInFocus) return;
      hints.points.push(end);
      hints.targets.push({ at: end, tap: () => question.pick(part, index) });
    });
    if (poseOf(piece)) hints.targets.push({ at: poseOf(piece), tap: () => question.focusOn(part) });
  }

  function showChoices(choices) {
    const rings = new Map();  // the choices that point at each place; ghosts lie too close to tap
    choices.forEach((choice, index) => {
      if (choice.free) return;
      const at = ground.endOf(choice) ?? poseOf(choice.target ?? choice.piece);
      if (!at) return;
      hints.points.push(at);
      if (choice.ghost) ghost(choice, at, false);
      if (choice.spaces && index === question.choiceInFocus) hints.marks.push(svg("path.route", { d: line(ground.pathOf(choice)) }));
      if (!choice.ghost) rings.set(String(at), { at, indexes: [...rings.get(String(at))?.indexes ?? [], index] });
    });
    for (const { at, indexes } of rings.values()) {
      const { odds } = choices[indexes[0]], spot = at.slice(0, 2);
      hints.targets.push({ at, tap: () => question.tap(indexes) });
      hints.marks.push(svg(odds ? "g.ring.target" : "g.ring", { transform: placed(spot) },
        svg("g.body", { style: `--size: ${ground.size / 100}` }, svg("circle", { r: 88 })),
        odds && indexes.length === 1 && pin([0, -ground.size * 0.9], svg("text.name", { y: -12 }, odds.facts[0]))));
    }
  }

  const { ask, drag } = question;
  if (!ask) return hints;
  if (poseOf(ask.piece)) hints.points.push(poseOf(ask.piece));
  if (ask.parts) ask.parts.forEach(showPart);
  else showChoices(ask.choices);
  if (drag) {
    hints.points.push(...drag.extent);
    hints.marks.push(svg("g", { style: colourOf(drag.choice.piece) }, drag.marks()));
    ghost(drag.choice, drag.pose, true, drag.verdict?.refusal ?? drag.verdict?.warning ?? "");
  }
  return hints;
}
