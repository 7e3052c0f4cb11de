// Puts the page together: the drive, the firmware, the handheld, the table and the drawer.

import { Arrivals } from "./arrivals.js";
import { Buzzer } from "./buzzer.js";
import { Drawer } from "./drawer.js";
import { Drive } from "./drive.js";
import { Firmware } from "./firmware.js";
import { Keys } from "./keys.js";
import { byId, warn } from "./messages.js";
import { LAST_MISSION, offerMissionLinks, offerOwnFiles } from "./own-files.js";
import { unpack } from "./pack.js";
import { Past } from "./past.js";
import { offerBackups } from "./saves.js";
import { Screen } from "./screen.js";
import { Stage } from "./stage.js";
import { keepUpToDate } from "./updates.js";
import DRAWER from "./drawer.css" with { type: "text" };
import HANDHELD from "./handheld.css" with { type: "text" };
import LAYOUT from "./layout.css" with { type: "text" };

const PATIENCE_MS = 700;
const NOT_STORING = "This browser is not storing your saves, so they will be lost when this page closes. Download a backup to keep them.";

async function main() {
  document.head.append(Object.assign(document.createElement("style"), { textContent: LAYOUT + HANDHELD + DRAWER }));
  const query = new URLSearchParams(location.search), drive = new Drive(isRefused => warn("storage", isRefused && NOT_STORING));
  const [pack] = await Promise.all([unpack(byId("pack").textContent), openInTurn(drive)]);
  byId("pack").remove();

  const screen = new Screen(byId("screen"), byId("words")), buzzer = new Buzzer();
  const firmware = await Firmware.load(pack, drive, settingsIn(query), news => {
    if (news.fault) warn("start", `Tallyho has stopped. Reload the page, and resume your match. (${news.fault.message})`);
    screen.show(news);
    if ("hertz" in news) buzzer.sound(news.hertz);
    if ("isBusy" in news) byId("handheld").ariaBusy = news.isBusy;
    stage.follow(news, screen.text);
  });
  const keys = new Keys((...edge) => firmware.switchKey(...edge));
  const stage = new Stage(firmware, keys);
  new Drawer();
  new Past(pack, drive);
  new Arrivals(pack, drive, firmware, stage);
  offerOwnFiles(drive, firmware);
  offerMissionLinks(() => stage.lastMission);
  offerBackups(pack, drive);
  await firmware.start(missionIn(query));
  document.body.classList.add("ready");
  keepUpToDate(() => stage.isAtHome && !drive.isRefusing && !document.querySelector("dialog[open]"));
}

async function openInTurn(drive) {
  const timer = setTimeout(() => warn("tab", "Tallyho is open in another tab. Close that one, and this will start."), PATIENCE_MS);
  await drive.open();
  clearTimeout(timer);
  warn("tab", null);
}

function settingsIn(query) {
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  return { TALLYHO_SEED: query.get("seed"), TALLYHO_MOTION: query.get("motion") ?? (isCalm ? "0" : "") };
}

/** Return the number of the random mission that the link names, or 0. A reload then starts at home. */
function missionIn(query) {
  const word = query.get("mission");
  if (word === null) return 0;
  query.delete("mission");
  history.replaceState(null, "", location.pathname + (String(query) && "?" + query));
  if (/^\d+$/.test(word) && word >= 1 && word <= LAST_MISSION) return Number(word);
  warn("link", `This link names no mission: their numbers run from 1 to ${LAST_MISSION}.`, { canDismiss: true });
  return 0;
}

main().catch(error => {
  warn("start", `Tallyho could not start in this browser: ${error.message}`);
  throw error;
});
