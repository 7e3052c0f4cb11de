// MicroPython, with some files on its drive. A page or a worker has room for one.

import { addressOf, within } from "./pack.js";

const HEAP_BYTES = 4 << 20, STACK_WORDS = 8192;
const STATE_FILES = ["flash.bin", "saves.bin"];

/** Start it on one folder of the pack. `host` becomes a module of that name. */
export async function startPython(pack, folder, host = {}) {
  const { loadMicroPython } = await import(addressOf(pack.get("micropython.mjs"), "text/javascript"));
  const url = addressOf(pack.get("micropython.wasm"), "application/wasm");
  const python = await loadMicroPython({ url, heapsize: HEAP_BYTES, pystack: STACK_WORDS, stdout: console.warn });
  python.registerJsModule("host", host);
  python.runPython("import sys; sys.path[:] = ['/lib', '/', '.frozen']");
  writeFiles(python, [...STATE_FILES.map(name => [name, new Uint8Array()]), ...within(pack, folder)]);
  return python;
}

/** Write pairs of a name and bytes. A file with `null` for its bytes is removed. */
export function writeFiles({ FS }, files) {
  withoutStacks(() => {
    for (const folder of new Set([...files].map(([name]) => name.replace(/[^/]*$/, "")))) FS.mkdirTree("/" + folder);
    for (const [name, bytes] of files) {
      if (bytes) FS.writeFile("/" + name, bytes);
      else FS.unlink("/" + name);
    }
  });
}

/** The runtime's drive throws at each name that it lacks, and noting the stack is most of an import's time. */
export function withoutStacks(work) {
  const usual = Error.stackTraceLimit;
  Error.stackTraceLimit = 0;
  try {
    return work();
  } finally {
    Error.stackTraceLimit = usual;
  }
}

export const readFiles = ({ FS }, names) => names.map(name => [name, FS.readFile("/" + name)]);
