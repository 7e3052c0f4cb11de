// The handheld's screen: its pixels, and its words for screen readers.

const WIDTH = 128, HEIGHT = 64;
const GLOW = [0xbf, 0xea, 0xff, 0xff], GLASS = [0x05, 0x07, 0x0a, 0xff];
const SPOKEN = {
  0: "target", 7: "plane", 8: "plane", 9: "down", 14: "A:", 15: "B:", 16: "up", 17: "down", 18: "left", 19: "right",
  20: "selected:", 21: "bone", 22: "mustache", 23: "ring", 24: "blank", 25: "degrees", 26: "to", 27: "done", 28: "box", 127: "star",
};

export class Screen {
  text = "";

  #canvas;
  #words;
  #image = new ImageData(WIDTH, HEIGHT);
  #frame = "";

  constructor(canvas, words) {
    [this.#canvas, this.#words] = [canvas, words];
  }

  show({ frame, words, isLit, brightness }) {
    if (frame && frame !== this.#frame) this.#draw(this.#frame = frame);
    if (words) this.#say(words);
    if (isLit !== undefined) this.#canvas.parentNode.classList.toggle("asleep", !isLit);
    if (brightness) this.#canvas.style.opacity = Math.min(1, 0.4 + 0.75 * Math.sqrt(brightness));
  }

  /** A frame is in hex, row by row, with the leftmost bit highest. */
  #draw(frame) {
    const pixels = new Uint32Array(this.#image.data.buffer);
    const [dark, lit] = new Uint32Array(Uint8Array.from([...GLASS, ...GLOW]).buffer);
    for (let at = 0; at < pixels.length; at += 16) {
      const bits = parseInt(frame.slice(at / 4, at / 4 + 4), 16);
      for (let bit = 0; bit < 16; bit++) pixels[at + bit] = bits << bit & 0x8000 ? lit : dark;
    }
    this.#canvas.getContext("2d").putImageData(this.#image, 0, 0);
  }

  /** Keep the lines that stay, so that only new ones are read out. */
  #say(runs) {
    const rows = new Map(), old = new Map([...this.#words.children].map(line => [line.textContent, line]));
    for (const [y, , , text] of runs) rows.set(y, `${rows.get(y) ?? ""} ${text}`);
    const lines = [...rows.values()].map(spoken);
    if (lines.join("\n") === this.text) return;
    this.text = lines.join("\n");
    for (const line of [...this.#words.children]) if (!lines.includes(line.textContent)) line.remove();
    lines.forEach((text, at) => {
      const line = old.get(text) ?? Object.assign(document.createElement("p"), { textContent: text });
      old.delete(text);
      if (this.#words.children[at] !== line) this.#words.insertBefore(line, this.#words.children[at] ?? null);
    });
    while (this.#words.children.length > lines.length) this.#words.lastChild.remove();
  }
}

/** Put the font's icons into words. Its codes from 1 to 6 are dice. */
function spoken(text) {
  const word = code => ` ${SPOKEN[code] ?? (code <= 6 ? "die " + code : "")} `;
  return text.replace(/[^ -~]/g, icon => word(icon.charCodeAt(0))).replace(/ +/g, " ").trim();
}
