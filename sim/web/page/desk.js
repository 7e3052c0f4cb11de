// Work away from play, done by the desktop's own Python on a copy of the drive.

import { addressOf } from "./pack.js";

export class Desk {
  state = [];  // the store and its past, as the last job that rewrote them left them

  #worker;
  #unsent;

  /** Lend a desk to `work`. Its memory is given back afterwards. */
  static async with(pack, files, work) {
    const desk = new Desk(pack, files);
    try {
      return await work(desk);
    } finally {
      desk.close();
    }
  }

  constructor(pack, files) {
    this.#worker = new Worker(addressOf(pack.get("desk-worker.js"), "text/javascript"));
    this.#unsent = { pack, files: [...files] };
  }

  /** Return what a job of sim/web/desk/jobs.py gives, or throw an error with words for the players. */
  async do(job, ...given) {
    const { port1, port2 } = new MessageChannel();
    this.#worker.postMessage({ ...this.#unsent, job, given }, [port2]);
    this.#unsent = {};
    const { data: { result, refusal, fault, state } } = await new Promise((resolve, reject) => {
      port1.onmessage = resolve;
      this.#worker.onerror = () => reject(new Error("This browser could not start the work."));
    });
    if (fault) console.error(fault);
    if (fault || refusal) throw new Error(refusal ?? `That could not be done: ${fault.trim().split("\n").at(-1)}`);
    if (state) this.state = state;
    return result;
  }

  close() { this.#worker.terminate(); }
}
