// A question with several picks and a button, such as a player's dials.

import { faceOf, laidOut, spoken } from "./choices.js";
import { html, listed, refill, say, set } from "../dom.js";
import { gauge } from "../symbols.js";

const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function inWords({ turn, speed }) {
  const way = turn === 180 ? "Reversal" : turn ? `${turn > 0 ? "Right" : "Left"} ${Math.abs(turn)}°` : "Forward";
  return `${way}, speed ${speed}`;
}

/** Return the index of the nearest button that lies this way from one, or undefined. */
function neighbour(buttons, from, [right, down]) {
  const middles = buttons.map(button => button.getBoundingClientRect()).map(box => [box.x + box.width / 2, box.y + box.height / 2]);
  return middles
    .map(([x, y], index) => ({ index, x: x - middles[from][0], y: y - middles[from][1] }))
    .map(({ index, x, y }) => ({ index, along: x * right + y * down, aside: Math.abs(x * down + y * right) }))
    .filter(({ along }) => along > 1)
    .sort((one, other) => one.along + 3 * one.aside - other.along - 3 * other.aside)[0]?.index;
}

export class Parts {
  #question;
  #radios;
  #note = html("p.note", { role: "status" });
  #submit = html("button.main", { onclick: () => this.#goOn() });

  constructor(question, moment) {
    const { parts, back } = question.ask;
    this.#question = question;
    this.#radios = parts.map(({ label, choices }, part) => choices.map((choice, index) =>
      html(choice.warning ? "button.risky" : "button", {
        role: "radio",
        "aria-label": spoken({ ...choice, detail: choice.maneuver ? inWords(choice.maneuver) : choice.detail }, label),
        onclick: () => question.pick(part, index),
        onfocus: ({ target }) => { if (target.matches(":focus-visible")) target.scrollIntoView({ block: "nearest" }); },
        onkeydown: event => this.#steer(event, part, index),
      }, faceOf(choice))));
    this.nodes = [
      html("div.parts", {}, parts.map((part, index) => this.#partNode(part, index, moment))),
      html("div.bar", {}, this.#note,
        html("div.row", {}, back && html("button", { onclick: () => question.choose(-1) }, "Back"), this.#submit)),
    ];
  }

  #partNode({ label, piece: index, choices }, part, { scene, match, colourOf }) {
    const piece = choices[0].maneuver && scene.pieces[index], state = match.pieces?.[index];
    const arms = [piece?.weapon, piece?.ability].filter(Boolean);
    return html("div.part", { role: "radiogroup", "aria-label": label, style: piece && colourOf(index) },
      html("h3", {}, piece ? [html("span.tag", {}, label), piece.kind] : label,
        piece && gauge(state.hp, piece.full, scene.unit)),
      laidOut(choices, this.#radios[part]),
      arms.map(({ name, text }) => html("p.note", {}, html("b", {}, name), ": " + text)));
  }

  /** An arrow key picks the nearest choice that lies its way. Enter goes on, and at last submits. */
  #steer(event, part, index) {
    const question = this.#question, way = WAYS[event.key];
    if (!way && event.key !== "Enter") return;
    event.preventDefault();
    const picked = way ? neighbour(this.#radios[part], index, way) ?? index : index;
    question.pick(part, picked);
    if (way) this.#radios[part][picked].focus();
    else this.#goOn();
  }

  /** Submit the picks, or else lead to the first part that lacks one. */
  #goOn() {
    const radios = this.#radios[this.#question.picks.indexOf(undefined)];
    radios?.find(radio => radio.tabIndex === 0).focus();
    if (radios) radios[0].closest(".part").scrollIntoView({ block: "nearest" });
    else this.#question.submit();
  }

  update({ pending, own, match, scene }) {
    const { ask, picks, isAsLocked } = this.#question;
    ask.parts.forEach(({ choices }, part) => {
      const first = Math.max(0, choices.findIndex(choice => choice.maneuver?.turn === 0));
      this.#radios[part].forEach((radio, index) =>
        set(radio, { "aria-checked": String(index === picks[part]), tabindex: index === (picks[part] ?? first) ? 0 : -1 }));
    });
    const unpicked = ask.parts.filter((_, part) => picks[part] === undefined).map(part => part.label);
    const others = match.planning?.filter(seat => seat !== own.seat).map(seat => scene.players[seat].name) ?? [];
    const [label, note] =
      pending ? ["Sending…", ""]
      : unpicked.length ? [ask.submit, `Choose for ${listed(unpicked)}.`]
      : !ask.secret ? [ask.submit, ""]
      : own.held ? [ask.submit, "The handheld is in a menu. These go in when it closes."]
      : isAsLocked ? ["Locked in ✓", others.length ? `Waiting for ${listed(others)}. You may still change.` : ""]
      : own.standing ? [ask.submit + " changes", "Until you do, your earlier dials stand."]
      : [ask.submit, "Nobody sees these until they fly."];
    say(this.#submit, label);
    const warnings = ask.parts.map((part, index) => [part.label, part.choices[picks[index]]?.warning]).filter(([, warning]) => warning);
    refill(this.#note, [note, warnings], () => [warnings.map(warning => html("b.warning", {}, warning.join(": ") + ". ")), note]);
    set(this.#submit, { "aria-disabled": String(Boolean(pending || unpicked.length || isAsLocked)) });
  }
}
