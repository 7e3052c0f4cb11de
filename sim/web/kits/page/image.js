// Joins the user's CircuitPython to a drive that was built beforehand.

import { readFirmware } from "./firmware.js";
import { RULES, Refusal } from "./rules.js";
import { writeUf2 } from "./uf2.js";

/** Return Tallyho's UF2 and what went into it, or throw a Refusal. */
export async function makeImage(file, handheld) {
  const { flash, boardId, build, version } = await readFirmware(file, handheld);
  const isCompiled = RULES.compiled_for.includes(version[0]);
  const drive = RULES.drives[`${handheld} ${boardId} ${isCompiled ? "compiled" : "source"}`];
  if (drive.refusal) throw new Refusal(drive.refusal);
  const volume = await expanded(await load(drive.script));
  return { uf2: writeUf2(build.family, [[0, flash], [build.drive_at, volume]]), build, version, isCompiled };
}

// A page that was opened from a disk may not fetch, but it may run a script.
function load(path) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: path });
    script.onload = script.onerror = () => {
      script.remove();
      if (script.drive) resolve(script.drive);
      else reject(new Refusal(`${path} did not load; check your connection, reload this page and try again`));
    };
    document.head.append(script);
  });
}

async function expanded(base64) {
  const squeezed = new Blob([Uint8Array.from(atob(base64), letter => letter.charCodeAt(0))]);
  const stream = squeezed.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
