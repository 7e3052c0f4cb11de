// Runs a folder as a Pico's CIRCUITPY drive, presses the keys on standard input, and prints a line
// of JSON for the boot and for each key. With no folder, the UF2 has the drive. emulator.py calls it.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Handheld, STARTED } from './handheld.mjs';
import { DRIVE_OFFSET, FLASH_BYTES, NVM_OFFSET } from './pico.mjs';

const { values: options, positionals: [drive] } = parseArgs({
  allowPositionals: true,
  options: {
    uf2: { type: 'string' },
    bootrom: { type: 'string' },
    nvm: { type: 'string' }, // a file with what microcontroller.nvm holds at first
    heap: { type: 'string', default: '0' }, // KB left to the program; 0 for all
    'to-end': { type: 'boolean' }, // the program needs no keys, and ends by itself
    plain: { type: 'boolean' }, // every instruction goes through rp2040js
    profile: { type: 'boolean' }, // sample the Python stack
    sh1106: { type: 'boolean' }, // the display's chip, if not an SSD1306
    waveshare: { type: 'boolean' }, // the Pico-LCD-1.14 and its keys, in place of the OLED
  },
});

/** Stands in as code.py: waits for the serial port, takes away spare heap, and runs the real one. */
const launcher = (heapKb) => `import gc, supervisor, time
while not supervisor.runtime.serial_connected: time.sleep(0.05)
ballast = None
gc.collect()
while ${heapKb} and gc.mem_free() > ${heapKb} * 1024: ballast = (ballast, bytearray(480))
print("${STARTED}")
exec(open("/launched.py").read(), {"__name__": "__main__"})
`;

/** The drive is a scratch folder: its code.py is moved aside, and its image is made beside it. */
function freshFlash() {
  const flash = new Uint8Array(FLASH_BYTES).fill(255), uf2 = fs.readFileSync(options.uf2);
  for (let at = 0; at < uf2.length; at += 512) {
    flash.set(uf2.subarray(at + 32, at + 32 + uf2.readUInt32LE(at + 16)), uf2.readUInt32LE(at + 12) - 0x10000000);
  }
  if (options.nvm) flash.set(fs.readFileSync(options.nvm), NVM_OFFSET);
  if (!drive) return flash;
  const image = `${drive}.img`;
  fs.renameSync(path.join(drive, 'code.py'), path.join(drive, 'launched.py'));
  fs.writeFileSync(path.join(drive, 'code.py'), launcher(Number(options.heap)));
  execFileSync('mkfs.vfat', ['-C', '-F12', '-S512', '-s1', '-n', 'CIRCUITPY', image, '1024']);
  execFileSync('mcopy', ['-s', '-i', image, ...fs.readdirSync(drive).map((name) => path.join(drive, name)), '::']);
  flash.set(fs.readFileSync(image), DRIVE_OFFSET);
  return flash;
}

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
  device = new Handheld(bootrom, device?.flash ?? freshFlash(), random, { ...options, launched: Boolean(drive) });
  return device.boot(options['to-end']);
}

for (const word of ['power', ...fs.readFileSync(0, 'utf8').match(/\S+/g) ?? []]) {
  const step = carryOut(word);
  // Waiting for the line to be taken keeps the caller's progress in step.
  await new Promise((taken) => { process.stdout.write(`${JSON.stringify(step)}\n`, taken); });
  if (device.stopped || !step.ready) break;
}
