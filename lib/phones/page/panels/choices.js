// A question that one tap answers: a button for each choice, and sliders for one that is dragged.

import { classes, html, say, set } from "../dom.js";
import { arrow, dice, icon, symbolOf } from "../symbols.js";

/** Return what a choice's button shows. */
export function faceOf(choice) {
  const isOnlyDice = choice.dice?.join(" ") === choice.label;
  return [
    choice.maneuver && arrow(choice.maneuver),
    choice.dice && dice(choice),
    !isOnlyDice && html("b", {}, choice.hour ?? choice.label),
    choice.odds?.facts.map(fact => html("small.fact", {}, fact)),
    choice.detail && html("small", {}, choice.detail),
    choice.warning && !choice.maneuver && html("small.warning", {}, choice.warning),
  ];
}

/** Return a choice in full, for one who cannot see its neighbours. */
export const spoken = (choice, heading = choice.group) =>
  [heading, choice.label, choice.odds?.facts, choice.detail, choice.warning].flat().filter(Boolean).join(", ");

/** Return buttons laid out as their choices suggest: as a dial, a clock, or in rows. */
export function laidOut(choices, buttons, colour) {
  if (choices.every(choice => choice.maneuver)) {
    const sorted = field => [...new Set(choices.map(choice => choice.maneuver[field]))].sort((one, other) => one - other);
    const turns = sorted("turn"), speeds = sorted("speed").reverse();
    choices.forEach(({ maneuver }, index) => {
      buttons[index].style.gridArea = `${speeds.indexOf(maneuver.speed) + 1} / ${turns.indexOf(maneuver.turn) + 1}`;
    });
    return html("div.dial", {}, buttons);
  }
  if (choices.every(choice => choice.hour)) {
    choices.forEach(({ hour }, index) => buttons[index].style.setProperty("--turn", `${hour * 30}deg`));
    return html("div.clock", {}, icon("jet", colour), buttons);
  }
  return html(choices.some(choice => choice.usual) ? "div.row.usual" : "div.row", {}, buttons);
}

/** Split choices into runs of neighbours that share a heading. */
function runsOf(choices) {
  const runs = [], kindOf = choice => String([choice.group, Boolean(choice.hour), Boolean(choice.maneuver)]);
  choices.forEach((choice, index) => {
    if (!index || kindOf(choice) !== kindOf(choices[index - 1])) runs.push([]);
    runs.at(-1).push(index);
  });
  return runs;
}

export class Choices {
  #question;
  #buttons;
  #sliders;
  #narrowedTo;
  #verdict = html("p.note", { role: "status" });

  constructor(question, { scene, match, colourOf }) {
    const { ask: { choices, piece }, drag } = question;
    const iconOf = index => scene.pieces[index] && icon(symbolOf(scene.pieces[index]), colourOf(index));
    const hasSureShot = match.tracked && choices.some(choice => choice.odds);  // so passing is not pressed on anyone
    this.#question = question;
    this.#buttons = choices.map((offered, index) => {
      const isHeld = index === drag?.index;
      const choice = offered.free && !isHeld ? { label: `${scene.pieces[offered.piece].name} instead` } : offered;
      const preview = choice.spaces ? () => question.preview(index) : null;
      const kinds = { main: isHeld || choice.usual && !hasSureShot, held: isHeld, fires: choice.odds, risky: choice.warning };
      return html("button", {
        class: classes(kinds),
        "aria-label": spoken(choice), onclick: () => question.choose(index), onfocus: preview, onpointerenter: preview,
      }, !choice.group && !choice.ghost && !choice.maneuver && iconOf(choice.target ?? choice.piece), faceOf(choice));
    });
    this.#sliders = drag?.sliders.map(({ label, min, max, step }, index) => html("input", {
      type: "range", min, max, step, "aria-label": label, oninput: ({ target }) => question.slide(index, Number(target.value)),
    }));
    this.nodes = [
      drag && this.#verdict,
      runsOf(choices).map(run => {
        const { group, target } = choices[run[0]];
        return [
          group && html("h3", {}, iconOf(target), group),
          laidOut(run.map(index => choices[index]), run.map(index => this.#buttons[index]), colourOf(piece)),
        ];
      }),
      drag?.sliders.map(({ label }, index) => html("label.slider", {}, html("span", {}, label), this.#sliders[index])),
    ];
  }

  update({ pending }) {
    const { drag, narrowedTo } = this.#question;
    this.#buttons.forEach((button, index) => {
      set(button, { "aria-disabled": String(Boolean(pending)) });
      button.classList.toggle("singled", pending ? pending.numbers[0] === index : Boolean(narrowedTo?.includes(index)));
    });
    if (narrowedTo && narrowedTo !== this.#narrowedTo) this.#buttons[narrowedTo[0]].focus();
    this.#narrowedTo = narrowedTo;
    if (!drag) return;
    this.#sliders.forEach((slider, index) => {
      const { min, unit } = drag.sliders[index];
      slider.value = drag.values[index];
      set(slider, { "aria-valuetext": slider.value - (unit === "°" ? 0 : min) + unit });
    });
    const { refusal, warning, detail } = drag.verdict ?? {};
    say(this.#verdict, [refusal, warning, detail].filter(Boolean).join(". ") || "Drag on the table to move it.");
    this.#verdict.classList.toggle("warning", Boolean(refusal || warning));
  }
}
