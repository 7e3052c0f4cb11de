// The panel that asks a player's question, or covers it until the right player is looking.

import { Choices } from "./choices.js";
import { html, refill, set } from "../dom.js";
import { Parts } from "./parts.js";
import { arrow } from "../symbols.js";

export class Asking {
  node = html("section.asking", { "aria-label": "Your move" });

  #question;
  #form = null;
  #wasSecret = false;
  #wantsFocus = false;  // the last question had it, and the next should

  constructor(question) {
    this.#question = question;
  }

  /** Draw the question, and return whether it is a new one. */
  draw(moment, follower) {
    const { ask, key, isCovered, drag } = this.#question, player = moment.scene?.players[follower.own?.seat];
    const focused = this.node.getRootNode().activeElement;
    if (focused) this.#wantsFocus = this.node.contains(focused);
    const isNew = refill(this.node, [key, isCovered, ask, drag?.index], () => {
      this.#form = ask ? new (ask.parts ? Parts : Choices)(this.#question, moment) : null;
      const nodes = isCovered ? this.#cover(player) : ask && [heading(ask, moment), this.#form.nodes];
      this.#wasSecret = Boolean(ask?.secret);
      return nodes;
    });
    set(this.node, { style: player && `--own: ${player.colour}`, "aria-busy": String(Boolean(follower.pending)) });
    this.#form?.update(follower);
    // The heading takes it, so that a doubled key answers nothing.
    if (isNew && this.#wantsFocus) this.node.querySelector("h2")?.focus({ preventScroll: true });
    return isNew && Boolean(key);
  }

  /** Return a cover. Between players it hides the whole table; before the first, the round's end shows. */
  #cover({ name, letter }) {
    return html(this.#wasSecret ? "div.cover.whole" : "div.cover", {},
      html("span.tag", {}, letter),
      html("h2", { tabindex: -1 }, `Pass to ${name}`),
      html("p.note", {}, "Everyone else, look away."),
      html("button.main", { onclick: () => this.#question.uncover() }, `I am ${name}`));
  }
}

function heading({ prompt, detail, piece, maneuver, secret }, { colourOf }) {
  return html(secret ? "div.prompt.unseen" : "div.prompt", {},
    maneuver && html("div.maneuver", { style: colourOf(piece) }, arrow(maneuver), html("b", {}, maneuver.name)),
    html("div", {}, html("h2", { tabindex: -1 }, prompt), detail && html("p.note", {}, detail)));
}
