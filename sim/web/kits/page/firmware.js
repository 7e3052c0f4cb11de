// Judges whether a file is the right CircuitPython, step for step as sim/deploy/image.py does.

import { RULES, refusal } from "./rules.js";
import { readUf2 } from "./uf2.js";

/** Return the file's flash, board and version, or throw a Refusal. */
export async function readFirmware(file, handheld) {
  const { flash, family } = await readUf2(file), { version, title, boardId } = identify(flash);
  const boardIds = RULES.handhelds[handheld], usual = RULES.builds[boardIds[0]], build = RULES.builds[boardId];
  const blanks = { handheld, title, page: usual.page, version: version?.join("."), oldest: RULES.oldest.join(".") };
  if (!version) throw refusal(file, "other_program", blanks);
  if (!boardIds.includes(boardId) || family !== build.family) {
    throw refusal(file, title && title !== usual.title ? "named_board" : "other_board", blanks);
  }
  if (isBefore(version, RULES.oldest)) throw refusal(file, "too_old", blanks);
  if (flash.length > build.saves_at) throw refusal(file, "reaches_saves", blanks);
  return { flash, boardId, build, version };
}

function identify(flash) {
  const text = new TextDecoder("latin1").decode(flash);
  const banner = text.slice(Math.max(0, text.indexOf(RULES.banner_start))).match(RULES.banner);
  if (!banner) return {};
  const [, major, minor, patch = 0, title = ""] = banner;
  const boardId = Object.keys(RULES.builds).find(
    id => RULES.builds[id].title.toLowerCase() === title.toLowerCase() && text.includes(id + "\0"),
  );
  return { version: [major, minor, patch].map(Number), title, boardId };
}

function isBefore(version, other) {
  return version.map((part, index) => part - other[index]).find(Boolean) < 0;
}
