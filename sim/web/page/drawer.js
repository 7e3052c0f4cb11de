// The drawer of everything that is not play. Each `section` of it in index.html gets a tab.

import { html } from "../../../lib/phones/page/dom.js";
import { byId } from "./messages.js";

export class Drawer {
  #dialog = byId("drawer");
  #sections = [...this.#dialog.querySelectorAll("section")];

  constructor() {
    byId("tabs").append(...this.#sections.map(({ id, ariaLabel }) => html("button", { "data-opens": id }, ariaLabel)));
    for (const button of document.querySelectorAll("[data-opens]")) button.onclick = () => this.open(button.dataset.opens);
    byId("close-drawer").onclick = () => this.#dialog.close();
    this.#dialog.onclose = () => document.activeElement.blur();  // so that Enter is A again
  }

  /** Show a section, which hears of it by an `open` event. */
  open(id) {
    for (const section of this.#sections) section.hidden = section.id !== id;
    for (const tab of byId("tabs").children) tab.ariaCurrent = tab.dataset.opens === id;
    if (!this.#dialog.open) this.#dialog.showModal();
    byId(id).dispatchEvent(new Event("open"));
  }
}
