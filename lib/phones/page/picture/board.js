// The picture of the table or the card. It frames the action, and turns a tap or a drag into a pick.

import { Camera } from "./camera.js";
import { html, isCalm, refill, say, set, svg } from "../dom.js";
import { distance } from "./geometry.js";
import { hintsFor } from "./hints.js";
import { planes } from "./planes.js";
import { latestRolls, tracesOf } from "../story.js";
import { dice, icon } from "../symbols.js";
import { blows, freshOf, trails } from "./traces.js";

const FINGER = 1.8;  // ems from its middle within which a tap finds a target
const NEARBY = 1.7;  // mm for each pixel of the picture: a larger one takes in more distant pieces
const MOST_ROLLS = 3;

export class Board {
  #layers = Object.fromEntries(
    ["scenery", "trails", "markings", "landmarks", "hints", "planes", "blows"].map(name => [name, svg("g")]));
  #world = svg("g.world", {}, Object.values(this.#layers));
  #picture = svg("svg.picture", { role: "img" }, this.#world);
  #camera = new Camera(this.#picture, this.#world);
  #rolls = html("div.rolls", { "aria-hidden": true });
  #key = html("ul.key", { "aria-label": "Key" });
  #zoom = html("button.zoom");
  #isWide = false;
  #targets = [];
  #ground;

  node = html("div.board", {}, this.#rolls, html("div.frame", {}, this.#picture, this.#zoom), this.#key);

  constructor(question, onChange) {
    const dragTo = event => question.dragTo(this.#camera.pointOf(event));
    set(this.#picture, {
      onclick: event => this.#tap(this.#camera.pointOf(event)),
      onpointerdown: event => {
        if (!question.drag) return;
        this.#picture.setPointerCapture(event.pointerId);
        dragTo(event);
      },
      onpointermove: event => { if (question.drag && this.#picture.hasPointerCapture(event.pointerId)) dragTo(event); },
    });
    this.#zoom.onclick = () => {
      this.#isWide = !this.#isWide;
      onChange();
    };
  }

  #tap(point) {
    const away = target => distance(target.at, point), reach = Math.max(FINGER * this.#camera.em, this.#ground.size);
    this.#targets.filter(target => away(target) < reach).sort((one, other) => away(one) - away(other))[0]?.tap();
  }

  /** Draw a moment: the `steps` so far, the `pieces` after them, and whether that `isPresent`. */
  draw({ scene, match, steps, pieces, playing, isPresent, isWhole, colourOf }, ground, question) {
    const layers = this.#layers, stage = [scene.era, ground.facing], moment = [stage, steps.length, isWhole];
    const everything = tracesOf(scene, steps), traces = isWhole ? everything : freshOf(everything);
    const hints = hintsFor(isPresent ? question : {}, scene, pieces, ground, colourOf);
    const acted = isCalm() ? null : playing;
    [this.#ground, this.#targets] = [ground, hints.targets];

    this.#drawKey(ground, isWhole ? everything : null, colourOf);  // first, as it takes room from the picture
    const action = isWhole ? this.#flown(everything, pieces) : this.#action(hints.points, pieces, playing);
    this.#camera.frame(this.#isWide ? [] : action, ground);
    this.#world.style.setProperty("--ms", `${playing?.ms ?? 0}ms`);
    this.#picture.classList.toggle("dragging", Boolean(question.drag));

    refill(layers.scenery, stage, () => ground.scenery(colourOf));
    refill(layers.landmarks, stage, () => ground.landmarks?.(colourOf));
    refill(layers.trails, moment, () => trails(traces.moves, ground, colourOf, isWhole, acted?.step));
    refill(layers.blows, moment, () => blows(traces, ground, acted?.step));
    refill(layers.markings, [stage, isPresent && match], () => isPresent && !match.over && ground.markings(match, colourOf));
    refill(layers.hints, hints.marks.map(mark => mark.outerHTML), () => hints.marks);
    refill(layers.planes, [moment, pieces, acted ? 0 : this.#camera.em], () =>
      planes(scene, pieces, ground, this.#camera.em, colourOf, acted));

    const rolls = isWhole && !playing ? [] : isPresent && match.hand ? [{ dice: match.hand }] : latestRolls(steps);
    refill(this.#rolls, [stage, rolls], () => rolls.slice(-MOST_ROLLS).map(dice));
    say(this.#zoom, this.#isWide ? "+" : "−");
    set(this.#zoom, { "aria-label": this.#isWide ? "Follow the action" : "Show everything", hidden: !this.#isWide && !this.#camera.isClose });
    set(this.#picture, { "aria-label": inWords(scene, pieces) });
  }

  /** Return what to frame: what a question points at, with the pieces near it, or else all that fly. */
  #action(asked, pieces, playing) {
    const ground = this.#ground;
    const flying = pieces.map((piece, index) => piece.flying !== false && ground.poseOf(piece, index)).filter(Boolean);
    const moved = playing?.step.moves?.flatMap(move => ground.pathOf(move)) ?? [];
    const nearby = NEARBY * Math.min(this.#picture.clientWidth, this.#picture.clientHeight);
    const near = flying.filter(pose => !asked.length || asked.some(at => distance(at, pose) < nearby));
    return [...asked, ...near, ...moved];
  }

  #flown({ moves }, pieces) {
    const ground = this.#ground, standing = pieces.map((piece, index) => ground.poseOf(piece, index));
    return [...standing.filter(Boolean), ...moves.flatMap(move => ground.pathOf(move))];
  }

  #drawKey(ground, traces, colourOf) {
    const entries = [
      ...ground.key,
      traces?.shots.some(shot => shot.damage) && ["hit", "Hit"],
      traces?.shots.some(shot => !shot.damage) && ["miss", "Miss"],
      traces?.shots.some(shot => shot.weapon) && ["weapon", "With a weapon"],
      traces?.bumps.length && ["bump", "Collision"],
    ].filter(Boolean);
    refill(this.#key, entries, () => entries.map(([symbol, meaning, piece]) =>
      html("li", {}, icon(symbol, colourOf(piece)), meaning)));
  }
}

function inWords(scene, pieces) {
  const places = pieces.map(({ at, space, flying }, index) => {
    const { name } = scene.pieces[index], stand = scene.card?.spaces[space];
    return stand ? `${name} on ${stand.name}` : at && flying && `${name} at ${at[0]}, ${at[1]} mm, heading ${at[2]}`;
  });
  return [scene.card ? "The card" : "The table", ...places.filter(Boolean)].join(". ");
}
