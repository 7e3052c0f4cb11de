// The slider that goes back through a finished match, and the button that plays it again.

import { html, say, set } from "../dom.js";

export class Rewind {
  #play = html("button");
  #slider = html("input", { type: "range", min: 0, "aria-label": "Go back through the match" });
  #playhead;

  node = html("div.rewind", {}, this.#play, this.#slider);

  constructor(playhead, onChange) {
    this.#playhead = playhead;
    this.#slider.oninput = () => {
      playhead.goTo(Number(this.#slider.value));
      onChange();
    };
    this.#play.onclick = () => {
      if (playhead.isReplaying) playhead.goTo(playhead.shown);
      else playhead.replay();
      onChange();
    };
  }

  draw(steps) {
    const { shown, isReplaying } = this.#playhead;
    say(this.#play, isReplaying ? "Pause" : "Replay");
    set(this.#slider, { max: steps.length, "aria-valuetext": steps[shown - 1]?.calls?.[0]?.text ?? "The start" });
    this.#slider.value = shown;
  }
}
