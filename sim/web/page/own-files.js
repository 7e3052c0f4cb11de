// The drawer's list of the players' own files, and its link to a random mission.

import { fill, html } from "../../../lib/phones/page/dom.js";
import { ask, byId, download } from "./messages.js";

export const LAST_MISSION = 9999;
const KINDS = [[/^fighters\.csv$/, "Roster"], [/^card\.txt$/, "Card"], [/^missions\/[^.]/, "Mission"]];

export function offerOwnFiles(drive, firmware) {
  function row(path, kind) {
    const name = path.split("/").at(-1);
    async function remove() {
      if (!await ask(`Remove ${name}?`, "This browser will no longer have it.", { no: "Keep it", yes: "Remove it" })) return;
      await firmware.changeFiles(() => [[path, null]]);
      list();
    }
    return html("li", {}, html("div", {}, html("b", {}, name), html("small", {}, kind)), html("div.row", {},
      html("button", { onclick: () => download(name, drive.files.get(path)) }, "Download"),
      html("button", { onclick: remove }, "Remove")));
  }
  function list() {
    const paths = [...drive.files.keys()].sort();
    fill(byId("file-list"), KINDS.map(([pattern, kind]) => paths.filter(path => pattern.test(path)).map(path => row(path, kind))));
  }
  byId("files").addEventListener("open", list);
}

/** `lastMission()` gives the number of the one that the handheld last showed, if it has. */
export function offerMissionLinks(lastMission) {
  byId("files").addEventListener("open", () => {
    byId("mission").value = lastMission() || byId("mission").value || 1 + Math.floor(Math.random() * LAST_MISSION);
  });
  byId("share").onsubmit = async event => {
    event.preventDefault();
    const number = byId("mission").valueAsNumber, url = new URL("?mission=" + number, location).href;
    const link = html("a", { href: url }, url);
    fill(byId("shared"), link);
    try {
      if (navigator.share) return await navigator.share({ title: `Tallyho: mission ${number}`, url });
      await navigator.clipboard.writeText(url);
      fill(byId("shared"), "Copied: ", link);
    } catch {
      // The link is there to be copied by hand.
    }
  };
}
