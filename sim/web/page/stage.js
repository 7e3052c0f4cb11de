// What stands beside the handheld: a welcome, or the table. A small screen shows one of the two.

import { sharedLink } from "../../../lib/phones/page/links.js";
import { mountTable } from "../../../lib/phones/page/table.js";
import { byId } from "./messages.js";

const AFTER_A_KEY_MS = 60;  // the handheld answers first

export class Stage {
  game = "";
  isAtHome = false;
  lastMission = 0;  // the number of the last random one whose title the handheld showed

  #firmware;
  #keys;
  #table = null;
  #timer = 0;

  constructor(firmware, keys) {
    [this.#firmware, this.#keys] = [firmware, keys];
    byId("lesson").onclick = ({ target }) => {
      target.blur();
      keys.tap("right");
      keys.tap("a");
    };
    for (const view of ["table", "handheld"]) byId("show-" + view).onclick = () => this.#show(view);
    addEventListener("keydown", event => event.defaultPrevented && this.game && this.#show("handheld"));
  }

  /** Open the match that was saved last, which is the home screen's first row. */
  resume() {
    if (this.isAtHome) this.#keys.tap("a");
  }

  /** Keep up with the firmware's news. `text` is what its screen says. */
  follow({ game, frame, written }, text) {
    if (game === undefined) return;
    this.isAtHome = !game && text.includes("TALLYHO");
    this.lastMission = Number(/^(\d{1,4}) [A-Z]\w+ [A-Z]/.exec(text)?.[1] ?? this.lastMission);
    document.body.classList.toggle("new", this.isAtHome && text.includes("Learn to fly"));
    if (Boolean(game) !== Boolean(this.game)) this.#turnTable(Boolean(game));
    this.game = game;
    if (!frame && !written.length) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#table?.refresh(), AFTER_A_KEY_MS);
  }

  #turnTable(isOn) {
    this.#table?.unmount();
    document.body.classList.toggle("playing", isOn);
    this.#show(isOn ? "table" : "handheld");
    const link = sharedLink((method, target) => this.#firmware.call(method, target));
    const [view, answer] = [link.view, link.answer].map(request => (...given) => request(...given).then(pointToHandheld));
    this.#table = isOn ? mountTable(byId("table"), { ...link, view, answer }, { shared: true }) : null;
    if (isOn) navigator.storage?.persist?.();  // now there is something to keep
  }

  #show(view) {
    document.body.dataset.view = view;
    for (const one of ["table", "handheld"]) byId("show-" + one).ariaPressed = one === view;
  }
}

/** Light up the way to the handheld while it has the next word: a menu, or what follows a match. */
function pointToHandheld(view) {
  if (view) document.body.classList.toggle("wanted", Boolean(view.match?.over || view.match?.paused));
  return view;
}
