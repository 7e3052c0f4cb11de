// For the benchmark: presses the page's keys, and times each until its screen is complete.

(() => {
  const HOLD_MS = 1200, QUIET_MS = 130;
  const NAMES = { up: "ArrowUp", down: "ArrowDown", left: "ArrowLeft", right: "ArrowRight", a: "a", b: "b" };
  const trueNow = performance.now.bind(performance), { putImageData } = CanvasRenderingContext2D.prototype;
  let skipped = 0, drawnAt = 0;

  performance.now = () => trueNow() + skipped;
  CanvasRenderingContext2D.prototype.putImageData = function (...given) {
    putImageData.apply(this, given);
    drawnAt = trueNow();
  };

  /** Wait until the firmware rests. Return when it last drew. */
  async function rest() {
    for (let before; before !== drawnAt || !drawnAt || document.getElementById("handheld").ariaBusy === "true";) {
      before = drawnAt;
      await new Promise(resolve => setTimeout(resolve, QUIET_MS));
    }
    return drawnAt;
  }

  /** Return the milliseconds of each tap that changes the screen. A hold takes no real time, and is not timed. */
  async function press(words) {
    const times = [];
    for (const word of words) {
      const key = NAMES[word.replace("hold-", "")], isHeld = word.startsWith("hold-"), began = trueNow();
      dispatchEvent(new KeyboardEvent("keydown", { key }));
      if (isHeld) skipped += HOLD_MS;
      dispatchEvent(new KeyboardEvent("keyup", { key }));
      if (await rest() > began && !isHeld) times.push(drawnAt - began);
    }
    return times;
  }

  window.stopwatch = { rest, press };
})();
