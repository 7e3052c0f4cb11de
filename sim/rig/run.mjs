// Boots a Pico from a file of its flash, presses the keys on standard input, and prints a line of
// JSON for the boot and for each key. emulator.py calls it.
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { Handheld } from './handheld.mjs';

const { values: options } = parseArgs({
  options: {
    flash: { type: 'string' },
    bootrom: { type: 'string' },
    'nvm-at': { type: 'string' }, // where microcontroller.nvm lies in the flash
    launched: { type: 'boolean' }, // code.py is emulator.py's launcher
    'to-end': { type: 'boolean' }, // the program needs no keys, and ends by itself
    plain: { type: 'boolean' }, // every instruction goes through rp2040js
    profile: { type: 'boolean' }, // sample the Python stack
    sh1106: { type: 'boolean' }, // the display's chip, if not an SSD1306
    waveshare: { type: 'boolean' }, // the Pico-LCD-1.14 and its keys, in place of the OLED
  },
});

let randomState = 2654435761;
function random() {
  randomState ^= randomState << 13; randomState ^= randomState >>> 17; randomState ^= randomState << 5;
  return (randomState >>> 0) / 2 ** 32;
}

const bootrom = fs.readFileSync(options.bootrom);
let device = null;

function carryOut(word) {
  if (word === 'reload') return device.reload(options['to-end']);
  if (word.startsWith('wait:')) return device.wait(word);
  if (word !== 'power') return word.startsWith('type:') ? device.type(word) : device.press(word);
  device = new Handheld(bootrom, device?.flash ?? fs.readFileSync(options.flash), random, options);
  return device.boot(options['to-end']);
}

for (const word of ['power', ...fs.readFileSync(0, 'utf8').match(/\S+/g) ?? []]) {
  const step = carryOut(word);
  // Waiting for the line to be taken keeps the caller's progress in step.
  await new Promise((taken) => { process.stdout.write(`${JSON.stringify(step)}\n`, taken); });
  if (device.stopped || !step.ready) break;
}
