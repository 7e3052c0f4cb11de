// The referee's calls, from the first to the latest. It keeps to its end unless someone is reading back.

import { fill, html, set } from "../dom.js";
import { arrow, dice } from "../symbols.js";

const MOST_READ_OUT = 12;  // steps that come at once; more are a page catching up

/** Return a call's words, less any faces at their end that its dice will show. */
const withoutFaces = ({ text, dice: faces }) => faces ? text.replace(new RegExp(` ${faces.join(" ")}$`), "") : text;

function entry(step, { scene, colourOf }) {
  const piece = step.moves?.[0]?.piece ?? step.shot?.piece;
  return html(step.opens ? "li.opens" : "li", { style: scene.pieces?.[piece] && colourOf(piece) },
    step.calls?.map(call => html(call.round ? "p.round" : "p", {},
      call.maneuver && arrow(call.maneuver), html("span", {}, withoutFaces(call)), call.dice && dice(call))),
    step.odds && html("p.note", {}, `${step.odds.title}. ${step.odds.facts.join(", ")}`));
}

export class Log {
  #list = html("ol");
  #era;
  #isReadingBack = false;

  node = html("section.log", { role: "log", "aria-label": "History", tabindex: 0 }, this.#list);

  constructor() {
    let top = 0;
    this.node.onscroll = () => {
      const { scrollTop, clientHeight, scrollHeight } = this.node;
      this.#isReadingBack = scrollTop + clientHeight < scrollHeight - 20 && (this.#isReadingBack || scrollTop < top);
      top = scrollTop;
    };
  }

  draw(moment) {
    const { scene, steps } = moment, list = this.#list;
    if (scene.era !== this.#era) {
      fill(this.node, scene.isWhole === false && html("p.note", {}, "The early history is gone."), fill(list));
      this.#era = scene.era;
    }
    while (list.childElementCount > steps.length) list.lastChild.remove();
    const added = steps.slice(list.childElementCount);
    if (added.length) set(this.node, { "aria-live": added.length > MOST_READ_OUT ? "off" : "polite" });
    list.append(...added.map(step => entry(step, moment)));
    if (!this.#isReadingBack) this.node.scrollTop = this.node.scrollHeight;
  }
}
