// Says how much of the history is on show: it walks through new steps, and goes where the slider says.

const FLIGHT_MS = 900, SHOT_MS = 800, DICE_MS = 450;
const UNHURRIED_STEPS = 4;  // with more than this still to show, each is quicker

function timeFor(step) {
  if (step.shot) return SHOT_MS;
  if (step.moves?.length) return FLIGHT_MS;
  return step.calls?.some(call => call.dice) ? DICE_MS : 0;
}

export class Playhead {
  shown = 0;  // steps
  playing = null;  // the last of them and its time, `{step, ms}`, while it is being acted out
  isReplaying = false;

  #steps = [];
  #isParked = false;
  #timer = 0;
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  get isAtEnd() { return this.shown === this.#steps.length; }
  get isLookingBack() { return this.#isParked || this.isReplaying; }

  /** Take in the history as it now is. New steps are acted out, unless `isHurried`. */
  follow(steps, isHurried) {
    const isAnother = steps !== this.#steps;
    this.#steps = steps;
    if (isAnother || isHurried && !this.isLookingBack) this.goTo(steps.length);
    else if (!this.playing && !this.#isParked) this.#advance();
  }

  goTo(shown) {
    clearTimeout(this.#timer);
    Object.assign(this, { shown, playing: null, isReplaying: false });
    this.#isParked = !this.isAtEnd;
  }

  /** Play on from where the slider is, or from the start if it is at the end. */
  replay() {
    this.goTo(this.isAtEnd ? 0 : this.shown);
    [this.#isParked, this.isReplaying] = [false, true];
  }

  #advance() {
    while (!this.isAtEnd) {
      const step = this.#steps[this.shown++], behind = this.isReplaying ? 0 : this.#steps.length - this.shown;
      const ms = timeFor(step) / Math.max(1, behind / UNHURRIED_STEPS);
      if (!ms) continue;
      this.playing = { step, ms };
      this.#timer = setTimeout(() => {
        this.playing = null;
        this.#onChange();
      }, ms);
      return;
    }
    this.isReplaying = false;
  }
}
