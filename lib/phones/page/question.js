// The question that a seat is being asked, with all that its player has picked or dragged so far.

import { dragFor } from "./picture/drags.js";
import { recall, remember } from "./storage.js";

export class Question {
  ask = null;  // null too while it is covered
  key = "";  // changes with the question, and with whose it is
  drag = null;
  partInFocus = 0;
  choiceInFocus = null;
  narrowedTo = null;  // the choices that point at what was tapped, if there are several
  isCovered = false;

  #follower;
  #isShared;
  #onChange;
  #ground;
  #draft = [];
  #isTrying = false;

  constructor(follower, isShared, onChange) {
    this.#follower = follower;
    this.#isShared = isShared;
    this.#onChange = onChange;
  }

  /** Take in the latest view. A new question starts afresh, but for picks kept through a reload. */
  follow(ground) {
    const { own, scene } = this.#follower, ask = own?.ask, key = ask ? `${own.letter} ${ask.id}` : "";
    if (key !== this.key || ground !== this.#ground) {
      const kept = !this.#isShared && recall("sessionStorage", "picks");
      this.#ground = ground;
      Object.assign(this, { key, partInFocus: 0, choiceInFocus: null, narrowedTo: null });
      this.#draft = kept?.key === key ? kept.picks : [];
      this.isCovered = Boolean(this.#isShared && ask?.secret) && scene.players.filter(player => player.isPerson).length > 1;
      this.#takeHold(ask?.choices?.findIndex(choice => choice.free));
    }
    this.ask = this.isCovered ? null : ask;
  }

  /** An index for each part, or undefined where none is picked. */
  get picks() {
    const { standing } = this.#follower.own ?? {};
    return this.ask?.parts?.map(({ chosen, choices }, part) =>
      this.#draft[part] ?? standing?.[part] ?? chosen ?? (choices.length === 1 ? 0 : undefined)) ?? [];
  }

  get isAsLocked() { return String(this.picks) === String(this.#follower.own?.standing); }

  uncover() { this.#change({ isCovered: false }); }
  focusOn(part) { this.#change({ partInFocus: part }); }
  preview(choice) { this.#change({ choiceInFocus: choice }); }

  pick(part, index) {
    this.#draft[part] = index;
    if (!this.#isShared) remember("sessionStorage", "picks", { key: this.key, picks: this.#draft });
    this.focusOn(part);
  }

  /** Answer with the one choice that points at what was tapped, or else single out those that do. */
  tap(indexes) {
    if (indexes.length === 1) this.choose(indexes[0]);
    else this.#change({ narrowedTo: indexes });
  }

  /** Answer with a choice. One that is dragged must be taken hold of first. */
  choose(index) {
    if (this.#follower.pending) return;
    if (!this.ask.choices?.[index].free) this.#follower.answer([index]);
    else if (index === this.drag.index) this.#follower.answer([index, ...this.drag.numbers]);
    else {
      this.#takeHold(index);
      this.#onChange();
    }
  }

  submit() {
    if (!this.isAsLocked && String(this.picks) !== String(this.#follower.pending?.numbers)) this.#follower.answer(this.picks);
  }

  dragTo(point) {
    this.drag.moveTo(point);
    this.#dragged();
  }

  slide(slider, value) {
    this.drag.values[slider] = value;
    this.#dragged();
  }

  /** Start to drag a choice, if there is one of this index. */
  #takeHold(index) {
    const choice = this.#follower.own?.ask?.choices?.[index];
    this.drag = choice ? Object.assign(dragFor(choice, this.#ground), { index }) : null;
    if (choice) this.#tryOut();
  }

  #dragged() {
    this.#tryOut();
    this.#onChange();
  }

  /** Ask the referee about where the drag is, one request at a time, until it stands still. */
  async #tryOut() {
    if (this.#isTrying) return;
    this.#isTrying = true;
    const { drag } = this, tried = String(drag.numbers);
    drag.verdict = await this.#follower.tryOut([drag.index, tried]);
    this.#isTrying = false;
    if (this.drag && (this.drag !== drag || String(drag.numbers) !== tried)) this.#tryOut();
    this.#onChange();
  }

  #change(fields) {
    Object.assign(this, fields);
    this.#onChange();
  }
}
