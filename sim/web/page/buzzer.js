// The handheld's buzzer.

const VOLUME = 0.04, LONGEST_NOTE_SECONDS = 0.3;  // a hidden tab's timers may be too slow to end one

export class Buzzer {
  #audio = null;
  #note = null;

  constructor() {
    // A browser keeps silent until it has been touched.
    for (const event of ["pointerup", "keyup"]) addEventListener(event, () => this.#wake(), { capture: true });
  }

  /** Sound a note in place of the last. 0 is silence. */
  sound(hertz) {
    this.#note?.stop();
    this.#note = null;
    if (!hertz || this.#audio?.state !== "running") return;
    this.#note = new OscillatorNode(this.#audio, { type: "square", frequency: hertz });
    this.#note.connect(new GainNode(this.#audio, { gain: VOLUME })).connect(this.#audio.destination);
    this.#note.start();
    this.#note.stop(this.#audio.currentTime + LONGEST_NOTE_SECONDS);
  }

  #wake() {
    this.#audio ??= new AudioContext();
    if (this.#audio.state !== "running") this.#audio.resume();
  }
}
