// Files that are dropped on the page, or picked: each is read by the desk, and then kept or played.

import { Desk } from "./desk.js";
import { ask, byId } from "./messages.js";

const MOST_BYTES = 1 << 20;
const INBOX = "inbox/";  // so that no arrival stands in for a file of the drive
const WHERE = {
  roster: "New matches of Jets choose their fighters from it.",
  card: "New matches of Beagle & Baron and Beagle solo are played on it.",
  mission: "It is on the handheld, under Jets missions.",
};

export class Arrivals {
  #pack;
  #drive;
  #firmware;
  #stage;

  constructor(pack, drive, firmware, stage) {
    [this.#pack, this.#drive, this.#firmware, this.#stage] = [pack, drive, firmware, stage];
    const hasFiles = event => event.dataTransfer?.types.includes("Files");
    for (const name of ["dragover", "dragleave", "drop"]) {
      addEventListener(name, event => {
        if (!hasFiles(event)) return;
        event.preventDefault();
        document.body.classList.toggle("dropping", name === "dragover");
        if (name === "drop") this.#takeAll([...event.dataTransfer.files], "examine");
      });
    }
    let job = "examine";
    const picker = byId("picker"), pick = wanted => () => {
      job = wanted;
      picker.click();
    };
    byId("pick-files").onclick = pick("examine");
    byId("restore").onclick = pick("examine backup");
    picker.onchange = () => {
      this.#takeAll([...picker.files], job);
      picker.value = "";
    };
  }

  /** Rosters go first, as a mission that comes with one may need it. */
  async #takeAll(files, job) {
    const isRoster = file => /\.[ct]sv$/i.test(file.name);
    for (const file of files.sort((one, other) => isRoster(other) - isRoster(one))) {
      await this.#take(file, job).catch(error => ask("That file cannot be used", error.message.replaceAll(INBOX, "")));
    }
  }

  async #take(file, job) {
    if (file.size > MOST_BYTES) throw new Error(`${file.name}: too big: the limit is 1 MB for a record, and less for other files`);
    const arrival = [INBOX + file.name, new Uint8Array(await file.arrayBuffer())];
    const report = await Desk.with(this.#pack, [...this.#drive.files, arrival], desk => desk.do(job, arrival[0]));
    if (report.kind === "backup") await this.#restore(arrival, report);
    else if (report.kind === "record") await this.#takeUp(arrival, report);
    else await this.#keep(arrival, report);
  }

  async #keep([, bytes], { kind, holds, places, notes = [] }) {
    const old = this.#drive.files.get(places[0]), question = `This is ${holds}. It would replace your ${places[0]}.`;
    if (old && String(old) !== String(bytes) && !await ask(`Replace your ${kind}?`, question, { no: "Keep mine", yes: "Replace it" })) return;
    await this.#firmware.changeFiles(() => places.map(place => [place, bytes]));
    byId("files").dispatchEvent(new Event("open"));
    await ask(`Added ${holds}`, [WHERE[kind], ...notes].join("\n"));
  }

  async #restore(arrival, { holds, replaces }) {
    const question = `It replaces the current matches, names, logbook and settings here. Past matches stay.\n\nHere: ${replaces}.\nIn the backup: ${holds}.`;
    if (!await ask("Restore this backup?", question, { no: "Keep what is here", yes: "Replace it all" })) return;
    await this.#rewriteStore("restore", arrival);
    await ask("The backup is restored", `It holds ${holds}.`);
  }

  async #takeUp(arrival, { holds, replaces }) {
    const question = `Your unfinished match of ${holds} would give way to it, and go to your past matches.`;
    if (replaces && !await ask("Take up this record?", question, { no: "Keep mine", yes: "Take it up" })) return;
    const { notes } = await this.#rewriteStore("take up", arrival);
    this.#stage.resume();
    if (notes.length) await ask("The record is taken up", notes.map(note => `Note: ${note}.`).join("\n"));
  }

  async #rewriteStore(job, arrival) {
    let outcome;
    await this.#firmware.changeFiles(files => Desk.with(this.#pack, [...files, arrival], async desk => {
      outcome = await desk.do(job, arrival[0]);
      return [...desk.state, ...Object.entries(outcome.texts ?? {}).map(([name, text]) => [name, new TextEncoder().encode(text)])];
    }));
    byId("drawer").close();
    return outcome;
  }
}
