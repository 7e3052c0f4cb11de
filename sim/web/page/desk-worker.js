// The desk's own MicroPython, in a worker, so that a long job holds up no key.

import { within } from "./pack.js";
import { readFiles, startPython, writeFiles } from "./python.js";

const groups = (pattern, flags, text) => JSON.stringify(new RegExp(pattern, flags).exec(text));
let started;
Error.stackTraceLimit = 0;  // see `withoutStacks`

async function start(pack, files) {
  const python = await startPython(pack, "desk", { groups, setting: () => "", randomByte: () => 0 });
  writeFiles(python, [...within(pack, "handheld").filter(([name]) => /^lib\/data\/(?!__init__)/.test(name)), ...files]);
  python.pyimport("desktop");
  python.runPython("from sim.web.desk.jobs import do");
  return { python, work: python.globals.get("do") };
}

onmessage = async ({ data: { pack, files, job, given }, ports: [port] }) => {
  try {
    const { python, work } = await (started ??= start(pack, files));
    const reply = JSON.parse(work(job, JSON.stringify(given)));
    port.postMessage({ ...reply, state: ["restore", "take up"].includes(job) && readFiles(python, ["flash.bin", "saves.bin"]) });
  } catch (error) {
    port.postMessage({ fault: error.message });
  }
};
