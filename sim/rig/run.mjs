// Boots a Pico from a file of its flash, presses the keys on standard input, and prints a line of
// JSON for the boot and for each key. emulator.py calls it.
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { Handheld } from './handheld.mjs';
import { runSpells } from './phones.mjs';

const { values: options } = parseArgs({
  options: {
    flash: { type: 'string' },
    bootrom: { type: 'string' },
    'nvm-at': { type: 'string' }, // where microcontroller.nvm lies in the flash
    launched: { type: 'boolean' }, // code.py is emulator.py's launcher
    host: { type: 'string' }, // 'none', or 'disk' to mount the drive; else it only opens the serial port
    'start-each': { type: 'boolean' }, // in place of keys, each line has changes to the flash to start with
    phones: { type: 'boolean' }, // in place of keys, the input has the calls of modelled phones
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

function startWith(changes) {
  const flash = fs.readFileSync(options.flash);
  for (const [address, hex] of changes) flash.write(hex, address, 'hex');
  device = new Handheld(bootrom, flash, random, options);
  if (device.pico.operations.length) throw new Error('it wrote before its drive was mounted');
  return { ready: device.start(), operations: device.pico.operations };
}

// Waiting for the line to be taken keeps the caller's progress in step.
const print = (step) => new Promise((taken) => { process.stdout.write(`${JSON.stringify(step)}\n`, taken); });
const input = fs.readFileSync(0, 'utf8');
if (options['start-each']) {
  for (const line of input.split('\n')) await print(startWith(JSON.parse(line)));
} else if (options.phones) {
  device = new Handheld(bootrom, fs.readFileSync(options.flash), random, options);
  for await (const spell of runSpells(device, JSON.parse(input))) await print(spell);
} else {
  for (const word of ['power', ...input.match(/\S+/g) ?? []]) {
    const step = carryOut(word);
    await print(step);
    if (device.stopped || !step.ready) break;
  }
}
