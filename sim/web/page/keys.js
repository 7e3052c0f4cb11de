// The six keys, for thumbs, the mouse, the keyboard and assistive technology.

const LONG_HOLD_MS = 1000;
const KEYS = ["up", "down", "left", "right", "a", "b"];
const KEYBOARD = {
  arrowup: "up", arrowdown: "down", arrowleft: "left", arrowright: "right",
  a: "a", enter: "a", " ": "a", b: "b", backspace: "b", escape: "b",
};

export class Keys {
  #down = new Set();
  #onSwitch;

  /** `onSwitch` gets a key's index, whether it went down, and perhaps how long ago. */
  constructor(onSwitch) {
    this.#onSwitch = onSwitch;
    for (const key of KEYS) this.#wire(key);
    buttonOf("menu").onmousedown = event => event.preventDefault();
    buttonOf("menu").onclick = () => {
      onSwitch(KEYS.indexOf("b"), true, LONG_HOLD_MS);
      onSwitch(KEYS.indexOf("b"), false);
    };
    addEventListener("keydown", event => {
      const key = KEYBOARD[event.key?.toLowerCase()];
      if (!key || isMeantForThePage(event)) return;
      event.preventDefault();
      if (!event.repeat) this.#switch(key, true);
    });
    addEventListener("keyup", event => this.#switch(KEYBOARD[event.key?.toLowerCase()], false));
    addEventListener("blur", () => KEYS.forEach(key => this.#switch(key, false)));
  }

  tap(key) {
    this.#switch(key, true);
    this.#switch(key, false);
  }

  #wire(key) {
    const button = buttonOf(key);
    button.onpointerdown = event => {
      if (event.button) return;
      event.preventDefault();  // it takes no focus, so Enter stays A
      button.setPointerCapture(event.pointerId);
      this.#switch(key, true);
    };
    button.onpointerup = button.onpointercancel = () => this.#switch(key, false);
    button.onmousedown = button.oncontextmenu = event => event.preventDefault();
    button.onclick = event => event.detail || event.pointerType ? null : this.tap(key);  // from no pointer
  }

  #switch(key, isDown) {
    if (!key || this.#down.has(key) === isDown) return;
    this.#down[isDown ? "add" : "delete"](key);
    buttonOf(key).classList.toggle("down", isDown);
    this.#onSwitch(KEYS.indexOf(key), isDown);
  }
}

const buttonOf = key => document.getElementById("key-" + key);

/** Return whether a key belongs to a shortcut, a dialog, or a control that the keyboard has reached. */
function isMeantForThePage(event) {
  const [target] = event.composedPath();
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches("input, select")) return event.key.startsWith("Arrow");
  return ["Enter", " "].includes(event.key) && target.matches("button, a, summary");
}
