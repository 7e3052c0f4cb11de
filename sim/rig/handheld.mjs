// One power-on of the handheld: a Pico, its display, six keys and the serial port.
import { USBCDC } from 'rp2040js';
import { Oled } from './oled.mjs';
import { FLASH_BYTES, Pico } from './pico.mjs';
import { Profiler } from './profiler.mjs';

export const STARTED = '@@started';
const KEY_PINS = { up: 10, down: 11, left: 12, right: 13, a: 14, b: 15 };
const [PRESS_MS, HOLD_MS, QUIET_MS, PATIENCE_MS, PROGRAM_MS] = [30, 1200, 100, 15_000, 300_000];

export class Handheld {
  stopped = false; // by a fault, or because code.py has ended
  #serial = '';

  constructor(bootrom, flash, random, { plain, profile }) {
    this.pico = new Pico(bootrom, flash, random, plain);
    const { chip, clock } = this.pico;
    this.oled = new Oled(chip, clock);
    if (profile) this.pico.profiler = new Profiler(this.pico, this.oled);
    this.oled.onPixels = () => {
      this.first ??= this.pico.ms;
      this.last = this.pico.ms;
      this.pixels++;
      this.pico.profiler?.keep();
    };
    this.port = new USBCDC(chip.usbCtrl);
    this.port.onSerialData = (bytes) => {
      this.#serial += Buffer.from(bytes).toString('latin1');
      this.stopped ||= /Traceback|Code done running|safe mode/.test(this.#serial.slice(-200));
    };
    for (const pin of Object.values(KEY_PINS)) chip.gpio[pin].setInputValue(true);
  }

  get flash() { return this.pico.chip.flash.slice(0, FLASH_BYTES); }

  /** Timed from the start of code.py. */
  boot(toEnd) {
    const { pico } = this;
    const runUntil = (done, limit) => {
      while (!done() && !this.stopped && pico.ms < limit) pico.run(1);
    };
    runUntil(() => this.#serial.includes(STARTED), PATIENCE_MS);
    const started = this.#serial.includes(STARTED);
    const step = this.#measure('power', () => {
      if (started) runUntil(() => !toEnd && this.pixels > 0, toEnd ? PROGRAM_MS : pico.ms + PATIENCE_MS);
    });
    return { ...step, ready: step.ready && started && (this.stopped || step.pixel_bytes > 0) };
  }

  /** A word of a key file, or `type:LINE` for the serial port. */
  press(word) {
    return this.#measure(word, () => {
      if (word.startsWith('type:')) {
        Buffer.from(`${word.slice(5)}\r`).forEach((byte) => this.port.sendSerialByte(byte));
        return;
      }
      const pin = this.pico.chip.gpio[KEY_PINS[word.replace(/^hold-/, '')]];
      pin.setInputValue(false);
      this.pico.run(word.startsWith('hold-') ? HOLD_MS : PRESS_MS);
      pin.setInputValue(true);
    });
  }

  /** Acts, then runs until the device is ready: no pixels for a while, and the processor mostly asleep. */
  #measure(key, act) {
    const { pico, oled } = this, start = pico.ms;
    this.first = this.last = null;
    this.pixels = oled.wireBytes = pico.erases = 0;
    pico.profiler?.start();
    act();
    let ready = false;
    for (const limit = pico.ms + PATIENCE_MS; !ready && pico.ms < limit;) {
      const [pixels, asleep] = [this.pixels, pico.asleepNanos];
      pico.run(QUIET_MS);
      ready = pixels === this.pixels && pico.asleepNanos - asleep > 0.7 * QUIET_MS * 1e6;
    }
    const since = (ms) => (ms === null ? null : Math.round((ms - start) * 10) / 10);
    const serial = this.#serial;
    this.#serial = '';
    return {
      key,
      first_ms: since(this.first),
      last_ms: since(this.last),
      pixel_bytes: this.pixels,
      wire_bytes: oled.wireBytes,
      erases: pico.erases,
      ready,
      serial,
      screen: Buffer.from(oled.ram).toString('hex'),
      samples: pico.profiler?.samples ?? {},
    };
  }
}
