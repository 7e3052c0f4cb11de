// Keeps up with a match through a link, and gets a player's answer to it.

import { Refused } from "./links.js";

const POLL_MS = 500;
const AFTER_ANSWER_MS = 120;  // the dice and the pilots follow an answer at once
const LOST_MS = 2500;
const CHAPTERS_AT_A_TIME = 3;

export class Follower {
  view = null;
  scene = null;
  steps = [];  // a new list for each era
  hasCaughtUp = false;  // whether `steps` has yet reached the present, in this era
  pending = null;  // an answer that the handheld has yet to take or refuse
  refusal = "";
  isLost = false;

  #link;
  #onChange;
  #reached = 0;  // actions of the history that `steps` covers
  #held = null;  // a lock that waits in the handheld's memory, which a power cut would lose
  #isInTouch = false;
  #isStopped = false;
  #wake = () => {};

  constructor(link, onChange) {
    this.#link = link;
    this.#onChange = onChange;
  }

  get match() { return this.view?.match; }
  get own() { return this.view?.own; }

  answer(numbers) {
    this.pending = { id: this.own.ask.id, letter: this.own.letter, numbers };
    this.refusal = "";
    this.#onChange();
    this.#wake();
  }

  /** Return what would come of a dragged choice, or null if the handheld does not say. */
  tryOut(numbers) {
    return this.#link.get(`/try?seat=${this.own.letter}&pick=${numbers}`).catch(() => null);
  }

  refresh() { this.#wake(); }
  stop() { this.#isStopped = true; }

  /** Make one request at a time, so that no old reply can follow a newer one. */
  async run() {
    let heardAt = Date.now();
    while (!this.#isStopped) {
      const began = Date.now(), woken = new Promise(resolve => { this.#wake = resolve; });
      const before = this.#facts();
      let pause = POLL_MS;
      try {
        pause = await this.#exchange();
        [this.#isInTouch, heardAt] = [true, Date.now()];
      } catch (error) {
        this.#isInTouch = false;
        if (error instanceof Refused) [this.refusal, pause] = [error.message, AFTER_ANSWER_MS];
      }
      this.isLost = Date.now() - heardAt > LOST_MS;
      if (!this.#isStopped && this.#facts().some((fact, index) => fact !== before[index])) {
        queueMicrotask(this.#onChange);  // so that a fault in drawing cannot end the loop
      }
      setTimeout(this.#wake, began + pause - Date.now());
      await woken;
    }
  }

  #facts() { return [this.view, this.#reached, this.pending, this.refusal, this.isLost]; }

  /** Send any answer, or else look. Return how long to leave the handheld alone. */
  async #exchange() {
    const isSending = this.#isInTouch && this.#isAnswerable();
    await (isSending ? this.#send() : this.#look());
    if (this.match && this.pending && !this.#isAnswerable()) {
      this.pending = null;
      this.refusal ||= "The match moved on before your answer was confirmed.";
    }
    if (this.#isAnswerable() || this.#reached < this.match?.length) return 0;
    return isSending ? AFTER_ANSWER_MS : POLL_MS;
  }

  #isAnswerable() {
    return Boolean(this.pending) && this.pending.id === this.own?.ask?.id && this.pending.letter === this.own.letter;
  }

  async #send() {
    const sent = this.pending, { boot } = this.view;
    try {
      const view = await this.#link.answer(this.own, sent.numbers);
      this.#held = view.own?.held ? sent : null;
      await this.#take(view).finally(() => this.#settle(sent));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      await this.#look();
      if (this.view.boot !== boot) return;  // only the ticket was out of date
      this.#settle(sent);
      this.refusal = error.message;
    }
  }

  #settle(sent) {
    if (this.pending === sent) this.pending = null;
  }

  async #look() {
    await this.#take(await this.#link.view(this.view?.version ?? "") ?? this.view);
  }

  /** Fetch what else a view needs before it is shown. If the match changes meanwhile, leave it. */
  async #take(view) {
    const { match, own } = view;
    let { scene, steps } = this, reached = this.#reached;
    const isNewEra = match?.era !== scene?.era, added = [];
    try {
      if (isNewEra) [scene, steps, reached] = [match && await this.#link.get("/scene"), [], 0];
      for (let count = 0; count < CHAPTERS_AT_A_TIME && reached < match?.length; count++) {
        const chapter = await this.#link.get("/history?from=" + reached);
        if (chapter.era !== match.era) return;
        added.push(...chapter.steps);
        reached = chapter.to;
      }
    } catch (error) {
      if (error instanceof Refused) return;
      throw error;
    }
    if (scene?.era !== match?.era) return;

    if (view.boot !== this.view?.boot) this.pending ??= this.#held;
    if (!own?.held) this.#held = null;
    if (own?.notice && own.notice !== this.own?.notice) this.refusal = own.notice;
    this.hasCaughtUp = !isNewEra && (this.hasCaughtUp || this.#reached >= this.match?.length);
    steps.push(...added);
    Object.assign(this, { view, scene, steps });
    this.#reached = reached;
  }
}
