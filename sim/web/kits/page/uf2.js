// Reads and writes UF2 files, step for step as sim/deploy/uf2.py does.

import { RULES, refusal } from "./rules.js";

const BLOCK = 512, HEADER = 32, PAYLOAD = 256, ERASED = 0xFF;
const MAGIC = [0x0A324655, 0x9E5D5157], LAST_MAGIC = 0x0AB16F30, HAS_FAMILY = 0x2000;

/** Return what the file writes into a flash, and for which family of chips, or throw a Refusal. */
export async function readUf2(file) {
  const { blocks, family } = await readBlocks(file);
  let end = 0;
  for (const { at, data } of blocks) {
    if (at < 0 || at >= RULES.flash.most) throw refusal(file, "other_chip");
    end = Math.max(end, at + data.length);
  }
  const flash = new Uint8Array(end).fill(ERASED);
  for (const { at, data } of blocks) flash.set(data, at);
  return { flash, family };
}

async function readBlocks(file) {
  const most = 2 * RULES.flash.most;
  if (file.size > most) throw refusal(file, "too_large", { megabytes: most >> 20 });
  const content = await file.arrayBuffer();
  if (content.byteLength % BLOCK) throw refusal(file, "part_block");
  const blocks = [];
  let family = null, promised = 1;
  for (let start = 0; start < content.byteLength; start += BLOCK) {
    const [first, second, flags, address, size, , count, ownFamily] = new Uint32Array(content, start, HEADER / 4);
    if (first !== MAGIC[0] || second !== MAGIC[1]) throw refusal(file, "bad_block", { number: blocks.length });
    if (flags & HAS_FAMILY) {
      if (family !== null && family !== ownFamily) {
        throw refusal(file, "two_families", { first: inHex(family), second: inHex(ownFamily) });
      }
      family = ownFamily;
    }
    if (!blocks.length) promised = count;
    const data = new Uint8Array(content, start + HEADER, Math.min(size, BLOCK - HEADER));
    blocks.push({ at: address - RULES.flash.address, data });
  }
  if (blocks.length < promised) throw refusal(file, "cut_short");
  return { blocks, family };
}

function inHex(word) {
  return word.toString(16).padStart(8, "0");
}

/** Return a UF2 of these [place in the flash, bytes], each padded to whole sectors. */
export function writeUf2(family, parts) {
  const { address, sector } = RULES.flash, blocks = [];
  for (const [start, part] of parts) {
    const padded = new Uint8Array(Math.ceil(part.length / sector) * sector).fill(ERASED);
    padded.set(part);
    for (let at = 0; at < padded.length; at += PAYLOAD) {
      blocks.push({ at: start + at, data: padded.subarray(at, at + PAYLOAD) });
    }
  }
  const uf2 = new Uint8Array(BLOCK * blocks.length);
  blocks.forEach(({ at, data }, number) => {
    const words = new Uint32Array(uf2.buffer, BLOCK * number, BLOCK / 4);
    words.set([...MAGIC, HAS_FAMILY, address + at, PAYLOAD, number, blocks.length, family]);
    words[words.length - 1] = LAST_MAGIC;
    uf2.set(data, BLOCK * number + HEADER);
  });
  return uf2;
}
