// The drawer's list of every match that is kept: to watch again, or to save as a record or a picture.

import { fill, html } from "../../../lib/phones/page/dom.js";
import { pastLink } from "../../../lib/phones/page/links.js";
import { mountTable } from "../../../lib/phones/page/table.js";
import { Desk } from "./desk.js";
import { ask, byId, download } from "./messages.js";
import { pictureOf } from "./picture.js";

const AT_A_TIME = 20;

export class Past {
  #desk = null;
  #count = 0;

  constructor(pack, drive) {
    byId("matches").addEventListener("open", () => this.#read(new Desk(pack, drive.files)));
    byId("drawer").addEventListener("close", () => this.#desk?.close());
  }

  async #read(desk) {
    this.#desk?.close();
    this.#desk = desk;
    fill(byId("match-list"));
    fill(byId("no-matches"), "One moment…");
    try {
      this.#count = await desk.do("count matches");
      fill(byId("no-matches"), !this.#count && "None yet. Every match that you play is kept here, to watch again.");
      await this.#listFrom(0);
    } catch (error) {
      fill(byId("no-matches"), error.message);
    }
  }

  async #listFrom(first) {
    const end = Math.min(this.#count, first + AT_A_TIME);
    for (let index = first; index < end; index++) byId("match-list").append(this.#row(index, await this.#desk.do("describe match", index)));
    const older = html("button", { onclick: () => { older.remove(); this.#listFrom(end); } }, "Older matches");
    if (end < this.#count) byId("match-list").append(older);
  }

  #row(index, { game, title, line, canOpen, isTracked }) {
    const desk = this.#desk, name = `tallyho-${game}-${this.#count - index}`;
    const link = async () => {
      const { scene, chapters } = await desk.do("retell match", index);
      return pastLink(scene, chapters);
    };
    const button = (label, act) => html("button", {
      onclick: () => act().catch(error => ask("That match cannot be opened", error.message)),
    }, label);
    return html("li", {}, html("div", {}, html("b", {}, title), html("small", {}, line)), canOpen && html("div.row", {},
      button("Watch", async () => watch(await link(), line)),
      button("Record", async () => download(name + ".txt", await desk.do("write record", index))),
      isTracked && button("Picture", async () => download(name + ".png", await pictureOf(await link(), title, line), "image/png"))));
  }
}

function watch(link, line) {
  const place = html("div"), close = html("button", { "aria-label": "Close", onclick: () => dialog.close() }, "✕");
  const dialog = html("dialog.watching", { "aria-label": line }, html("div.top", {}, html("p", {}, line), close), place);
  document.body.append(dialog);
  dialog.showModal();
  const table = mountTable(place, link);
  dialog.onclose = () => {
    table.unmount();
    dialog.remove();
  };
}
