// Plays the page's keyboard on a clock of its own, timed as the simulator times a key file.

(() => {
  const PRESS_MS = 30, HOLD_MS = 1200, QUIET_MS = 100;
  const NAMES = { up: "ArrowUp", down: "ArrowDown", left: "ArrowLeft", right: "ArrowRight", a: "a", b: "b" };
  const timers = new Map(), reallyLater = setTimeout.bind(window), instantiate = WebAssembly.instantiateStreaming;
  let now = 0, count = 0, memory;

  performance.now = () => now;
  window.setTimeout = (then, delay = 0) => timers.set(++count, { at: now + Math.max(0, delay), then }) && count;
  window.clearTimeout = id => timers.delete(id);
  WebAssembly.instantiateStreaming = async (...given) => {
    const made = await instantiate(...given);
    memory = made.instance.exports.memory;
    return made;
  };

  const isBusy = () => document.getElementById("handheld").ariaBusy === "true";
  const pixels = () => document.getElementById("screen").getContext("2d").getImageData(0, 0, 128, 64).data;

  async function pass(milliseconds) {
    for (const until = now + milliseconds; ;) {
      for (let turn = 0; isBusy(); turn++) await (turn < 50 ? null : new Promise(then => reallyLater(then)));
      const [id, timer] = [...timers].sort((one, other) => one[1].at - other[1].at)[0] ?? [];
      now = Math.min(until, timer?.at ?? until);
      if (!(timer?.at <= until)) return;
      timers.delete(id);
      await timer.then();
    }
  }

  /** Return the screen as an OLED's memory holds it, in hex. */
  function screen() {
    const data = pixels(), bytes = new Uint8Array(1024);
    for (let at = 0; at < 8192; at++) bytes[(at >> 10) * 128 + at % 128] |= (data[4 * at + 1] > 127) << (at >> 7) % 8;
    return Array.from(bytes, byte => byte.toString(16).padStart(2, "0")).join("");
  }

  async function settle() {
    for (let before; ;) {
      before = screen();
      await pass(QUIET_MS);
      if (screen() === before) return before;
    }
  }

  window.fingers = {
    settle,
    bytes: () => memory.buffer.byteLength,
    /** Return the screen after each word. */
    async press(words) {
      const screens = [];
      for (const word of words) {
        const key = NAMES[word.replace("hold-", "")];
        dispatchEvent(new KeyboardEvent("keydown", { key }));
        await pass(word.startsWith("hold-") ? HOLD_MS : PRESS_MS);
        dispatchEvent(new KeyboardEvent("keyup", { key }));
        screens.push(await settle());
      }
      return screens;
    },
  };
})();
