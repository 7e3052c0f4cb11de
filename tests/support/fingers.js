// Plays the page's keyboard on a clock of its own, timed as the simulator times a key file.

(() => {
  const PRESS_MS = 30, HOLD_MS = 1200, QUIET_MS = 100;
  const NAMES = { up: "ArrowUp", down: "ArrowDown", left: "ArrowLeft", right: "ArrowRight", a: "a", b: "b" };
  const timers = new Map(), instantiate = WebAssembly.instantiateStreaming, { putImageData } = CanvasRenderingContext2D.prototype;
  let now = 0, count = 0, frames = 0, memory;

  performance.now = () => now;
  window.setTimeout = (then, delay = 0) => timers.set(++count, { at: now + Math.max(0, delay), then }) && count;
  window.clearTimeout = id => timers.delete(id);
  CanvasRenderingContext2D.prototype.putImageData = function (...given) {
    frames++;
    putImageData.apply(this, given);
  };
  WebAssembly.instantiateStreaming = async (...given) => {
    const made = await instantiate(...given);
    memory = made.instance.exports.memory;
    return made;
  };

  const isBusy = () => document.getElementById("handheld").ariaBusy === "true";
  const pixels = () => document.getElementById("screen").getContext("2d").getImageData(0, 0, 128, 64).data;

  const change = () => new Promise(resolve => new MutationObserver((_, observer) => resolve(observer.disconnect()))
    .observe(document.getElementById("handheld"), { attributes: true }));

  async function pass(milliseconds) {
    for (const until = now + milliseconds; ;) {
      while (isBusy()) await change();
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
      before = frames;
      await pass(QUIET_MS);
      if (frames === before) return;
    }
  }

  window.fingers = {
    pass, screen, settle,
    bytes: () => memory.buffer.byteLength,
    /** Return what `look` gives after each word. */
    async press(words, look = screen) {
      const screens = [];
      for (const word of words) {
        const key = NAMES[word.replace("hold-", "")];
        dispatchEvent(new KeyboardEvent("keydown", { key, cancelable: true }));
        await pass(word.startsWith("hold-") ? HOLD_MS : PRESS_MS);
        dispatchEvent(new KeyboardEvent("keyup", { key }));
        await settle();
        screens.push(look());
      }
      return screens;
    },
  };
})();
