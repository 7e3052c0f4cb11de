// One power-on of the handheld: a Pico, its display, six keys and the serial port.
import { USBCDC } from 'rp2040js';
import { mountDrive } from './disk.mjs';
import { Lcd } from './lcd.mjs';
import { Oled } from './oled.mjs';
import { FLASH_BYTES, NVM_BYTES, Pico } from './pico.mjs';
import { Profiler } from './profiler.mjs';

const STARTED = '@@started'; // from emulator.py's launcher
const KEY_PINS = { up: 10, down: 11, left: 12, right: 13, a: 14, b: 15 };
const WAVESHARE_KEY_PINS = { up: 2, down: 18, left: 16, right: 20, a: 15, b: 17 };
const [PRESS_MS, HOLD_MS, QUIET_MS, PATIENCE_MS, PROGRAM_MS] = [30, 1200, 100, 15_000, 300_000];
const LCD_QUIET_MS = 300; // its driver sleeps for 120 ms at a time, which is no rest
const WORK_MS = 60_000; // the longest that it may go on loading or thinking
const CALM_MS = 20; // the end of a quiet spell, when work must not have begun again
const INTERRUPT = 3, RELOAD = 4; // Ctrl-C and Ctrl-D
const GPIO_IN = 4;

export class Handheld {
  stopped = false; // by a fault, or because code.py has ended
  #keyPins;
  #quietMs;
  #isLaunched;
  #nvmAt;
  #serial = '';
  #pinsRead = false;
  #pixelsAtRestart = null; // of this step; a restart lasts until it has sent more
  #resetsAtReload = null;

  constructor(bootrom, flash, random, { plain, profile, sh1106, waveshare, launched, host, 'nvm-at': nvmAt }) {
    this.#nvmAt = Number(nvmAt);
    this.#keyPins = waveshare ? WAVESHARE_KEY_PINS : KEY_PINS;
    this.#quietMs = waveshare ? LCD_QUIET_MS : QUIET_MS;
    this.#isLaunched = launched;
    this.pico = new Pico(bootrom, flash, random, plain);
    const { chip, clock } = this.pico;
    this.oled = waveshare ? new Lcd(chip, clock) : new Oled(chip, clock, sh1106);
    if (profile) this.pico.profiler = new Profiler(this.pico, this.oled);
    this.oled.onPixels = () => {
      // After a reload CircuitPython's own console draws, until the program takes the bus anew.
      if (this.pico.busResets === this.#resetsAtReload) return;
      this.first ??= this.pico.ms;
      this.last = this.pico.ms;
      this.pixels++;
      this.pico.profiler?.keep();
    };
    for (const pin of Object.values(this.#keyPins)) chip.gpio[pin].setInputValue(true);
    const read = chip.sio.readUint32.bind(chip.sio);
    chip.sio.readUint32 = (offset) => { this.#pinsRead ||= offset === GPIO_IN; return read(offset); };
    if (host === 'none') return;
    this.port = new USBCDC(chip.usbCtrl);
    this.port.onSerialData = (bytes) => {
      this.#serial += Buffer.from(bytes).toString('latin1');
      const latest = this.#serial.slice(-200);
      // "Code done running" is no sign of the end: supervisor.reload() prints that too.
      this.stopped ||= /Traceback|CTRL-D to reload|safe mode/.test(latest);
      const [done, begun] = ['Code done running', 'code.py output'].map((text) => latest.lastIndexOf(text));
      if (done > begun) this.#pixelsAtRestart = this.pixels;
    };
    if (host === 'disk') mountDrive(this.pico, this.port);
  }

  get flash() { return this.pico.chip.flash.slice(0, FLASH_BYTES); }

  /** What the serial port has said since this was last asked. */
  takeSerial() {
    const serial = this.#serial;
    this.#serial = '';
    return serial;
  }

  /** Timed from the start of code.py, or with no launcher to tell of that, from power-on. */
  boot(toEnd, key = 'power') {
    const { pico } = this;
    const runUntil = (done, limit) => {
      while (!done() && !this.stopped && pico.ms < limit) pico.run(1);
    };
    const hasStarted = () => !this.#isLaunched || this.#serial.includes(STARTED);
    runUntil(hasStarted, PATIENCE_MS);
    const started = hasStarted();
    if (key === 'reload') this.#resetsAtReload = pico.busResets;
    const step = this.#measure(key, () => {
      if (started) runUntil(() => !toEnd && this.pixels > 0, toEnd ? PROGRAM_MS : pico.ms + PATIENCE_MS);
    });
    return { ...step, ready: step.ready && started && (this.stopped || step.pixel_bytes > 0) };
  }

  /** Runs only as far as the first pixel, by when the store has been opened. Returns whether one came. */
  start() {
    this.pixels = 0;
    while (!this.pixels && !this.stopped && this.pico.ms < PATIENCE_MS) this.pico.run(1);
    return this.pixels > 0;
  }

  /** Stops code.py and starts it again from the serial port, with the power on throughout. */
  reload(toEnd) {
    const { pico } = this;
    this.port.sendSerialByte(INTERRUPT);
    for (const limit = pico.ms + PATIENCE_MS; !this.#serial.includes('to reload') && pico.ms < limit;) pico.run(1);
    pico.run(QUIET_MS);
    this.#serial = '';
    this.stopped = false;
    this.port.sendSerialByte(RELOAD);
    return this.boot(toEnd, 'reload');
  }

  type(word) {
    const line = Buffer.from(`${word.slice('type:'.length)}\r`);
    return this.#measure(word, () => line.forEach((byte) => this.port.sendSerialByte(byte)));
  }

  wait(word) { return this.#measure(word, () => this.pico.run(Number(word.slice('wait:'.length)))); }

  /** A word of a key file. With `@120` after it, the next tap comes 120 ms after this one, ready or not. */
  press(word) {
    const [, held, key, pace] = word.match(/^(hold-)?(\w+)(?:@(\d+))?$/);
    const pin = this.pico.chip.gpio[this.#keyPins[key]];
    let unseen;
    const step = this.#measure(word, () => {
      pin.setInputValue(false);
      this.#pinsRead = false;
      this.pico.run(held ? HOLD_MS : PRESS_MS);
      unseen = !this.#pinsRead;
      pin.setInputValue(true);
      if (pace) this.pico.run(pace - PRESS_MS);
    }, !pace);
    return { ...step, unseen };
  }

  /** Runs until the device is ready: no pixels for a while, and the processor mostly asleep to the end of it. */
  #rest() {
    const { pico } = this;
    const dozes = (ms) => {
      const asleep = pico.asleepNanos;
      pico.run(ms);
      return pico.asleepNanos - asleep > 0.5 * ms * 1e6;
    };
    for (const limit = pico.ms + WORK_MS; pico.ms < limit;) {
      const pixels = this.pixels, calm = [dozes(this.#quietMs - CALM_MS), dozes(CALM_MS)];
      const isRestarting = this.#pixelsAtRestart === this.pixels && !this.stopped;
      if (pixels === this.pixels && calm.every(Boolean) && !isRestarting) return true;
    }
    return false;
  }

  #measure(key, act, waits = true) {
    const { pico, oled } = this, start = pico.ms, asleepAtStart = pico.asleepNanos;
    this.first = this.last = this.#pixelsAtRestart = null;
    this.pixels = oled.wireBytes = pico.erases = 0;
    pico.profiler?.start();
    act();
    const ready = (!waits && !this.stopped) || this.#rest();
    const since = (ms) => (ms === null ? null : Math.round((ms - start) * 10) / 10);
    return {
      key,
      first_ms: since(this.first),
      last_ms: since(this.last),
      total_ms: since(pico.ms),
      awake_ms: since(pico.ms - (pico.asleepNanos - asleepAtStart) / 1e6),
      pixel_bytes: this.pixels,
      wire_bytes: oled.wireBytes,
      erases: pico.erases,
      operations: pico.operations.splice(0),
      ready,
      serial: this.takeSerial(),
      screen: Buffer.from(oled.picture).toString('hex'),
      lit: oled.lit,
      glass: Buffer.from(oled.glass).toString('hex'),
      store: Buffer.from(pico.chip.flash.subarray(this.#nvmAt, this.#nvmAt + NVM_BYTES)).toString('hex'),
      samples: pico.profiler?.samples ?? {},
    };
  }
}
