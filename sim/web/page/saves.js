// The drawer's word on how safe the saves are, and its backup.

import { Desk } from "./desk.js";
import { ask, byId, download } from "./messages.js";

const LASTING = "This browser has agreed to keep them until you clear them yourself.";
const AT_RISK = "This browser may clear them when it is short of room, or after a long time unused. Add Tallyho to your home screen, or keep a backup.";

export function offerBackups(pack, drive) {
  byId("saves").addEventListener("open", async () => {
    byId("lasting").textContent = await navigator.storage?.persisted?.() ? LASTING : AT_RISK;
  });
  byId("backup").onclick = () => Desk.with(pack, drive.files, desk => desk.do("make backup")).then(
    text => download(`tallyho-backup-${new Date().toLocaleDateString("sv")}.txt`, text),  // Sweden writes the year first
    error => ask("No backup was made", error.message));
}
