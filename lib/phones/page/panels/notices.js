// What a player must not miss: a refusal, a lost handheld, and the round's tips.

import { html, refill } from "../dom.js";
import { recall, remember } from "../storage.js";

const LOST = "Lost the handheld, and trying again. Is it on, and are you on its network?";
const MOST_REMEMBERED = 40;

export class Notices {
  alert = html("div.alert", { role: "alert" });
  tip = html("aside.tip", { "aria-live": "polite" });

  #dismissed = recall("sessionStorage", "tips") ?? [];
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  draw(follower) {
    const { isLost, refusal, match } = follower, tip = match?.notes?.find(note => !this.#dismissed.includes(note.id));
    refill(this.alert, [isLost, refusal], () => isLost ? html("p", {}, LOST) : Boolean(refusal) && [
      html("p", {}, refusal), this.#button("OK", () => { follower.refusal = ""; }),
    ]);
    refill(this.tip, tip, () => tip && [
      this.#button("Got it", () => this.#dismiss(tip)), html("h3", {}, tip.title), tip.lines.map(text => html("p", {}, text)),
    ]);
  }

  #dismiss({ id }) {
    this.#dismissed = [...this.#dismissed, id].slice(-MOST_REMEMBERED);
    remember("sessionStorage", "tips", this.#dismissed);
  }

  #button(label, act) {
    return html("button", {
      onclick: () => {
        act();
        this.#onChange();
      },
    }, label);
  }
}
