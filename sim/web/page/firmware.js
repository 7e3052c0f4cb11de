// Steps the firmware, and lets nothing of a step be seen or heard until its writes are stored.

import { readFiles, startPython, withoutStacks, writeFiles } from "./python.js";

const SLICE_MS = 8;  // of work, before the browser has a turn
const SHORTEST_NAP_MS = 15;  // a key cuts a nap short, so only animations could tell
const ticks = (agoMs = 0) => Math.floor(performance.now() - agoMs) & 2 ** 29 - 1;

export class Firmware {
  #python;
  #guest;
  #drive;
  #onNews;
  #queue = Promise.resolve();
  #timer = 0;

  /** `settings` stand for settings.toml. `onNews` gets what has changed, and whether work remains. */
  static async load(pack, drive, settings, onNews) {
    const randomByte = () => crypto.getRandomValues(new Uint8Array(1))[0];
    const python = await startPython(pack, "handheld", { ticks, randomByte, setting: name => settings[name] ?? "" });
    return new Firmware(python, drive, onNews);
  }

  constructor(python, drive, onNews) {
    const guest = withoutStacks(() => python.pyimport("guest")), functionOf = name => {
      const act = guest[name];
      return (...given) => withoutStacks(() => act(...given));
    };
    this.#guest = Object.fromEntries(["start", "step", "switch", "call", "take_news"].map(name => [name, functionOf(name)]));
    [this.#python, this.#drive, this.#onNews] = [python, drive, onNews];
    writeFiles(python, drive.files);
  }

  /** Switch on, or off and on again: at the home screen, or at a random mission. */
  start(mission = 0) {
    return this.#run(() => this.#guest.start(mission));
  }

  /** Press or release a key, as of `agoMs` before now. */
  switchKey(key, isDown, agoMs = 0) {
    const when = ticks(agoMs);
    return this.#run(() => this.#guest.switch(key, isDown, when));
  }

  /** Answer a request of the table's. */
  async call(method, target) {
    const reply = await this.#inTurn(() => this.#guest.call(method, target));
    if (target.startsWith("/answer")) await this.#run();
    return { status: Number(reply.slice(0, 3)), text: reply.slice(3) };
  }

  /**
   * Hold the firmware still while `change(files)` works out pairs of a name and bytes, and put those on the drive.
   * It starts again if its store is among them.
   */
  changeFiles(change) {
    return this.#run(async () => {
      const changes = await change(this.#drive.files);
      await this.#drive.write(changes);
      writeFiles(this.#python, changes);
      if (changes.some(([name]) => name === "flash.bin")) this.#guest.start(0);
    });
  }

  /** Do some work, and then let the main loop run on. */
  #run(work = () => {}) {
    this.#onNews({ isBusy: true });
    return this.#inTurn(async news => {
      clearTimeout(this.#timer);
      try {
        await work();
      } finally {
        news.isBusy = !this.#stepForAWhile();
      }
    });
  }

  /** Return whether the firmware has come to a nap. */
  #stepForAWhile() {
    const until = performance.now() + SLICE_MS;
    let nap;
    do nap = this.#guest.step();
    while (!nap && performance.now() < until);
    const goOn = () => this.#inTurn(news => { news.isBusy = !this.#stepForAWhile(); }).catch(fault => this.#onNews({ fault }));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(goOn, nap && Math.max(nap, SHORTEST_NAP_MS));
    return nap > 0;
  }

  /** Do one piece of work at a time: do it, store what it wrote, and only then tell of it. */
  #inTurn(work) {
    const done = this.#queue.then(async () => {
      const news = {}, result = await work(news);
      Object.assign(news, JSON.parse(this.#guest.take_news() || "{}"));
      if (news.written?.length) await this.#drive.write(readFiles(this.#python, news.written));
      this.#onNews(news);
      return result;
    });
    this.#queue = done.catch(() => {});
    return done;
  }
}
