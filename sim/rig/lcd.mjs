// Waveshare's Pico-LCD-1.14: an ST7789 on SPI1, with the time that each byte takes.
import { GPIOPinState } from 'rp2040js';

const COMMAND_PIN = 8, SELECT_PIN = 9, CLOCK_PIN = 10, DATA_PIN = 11, BACKLIGHT_PIN = 13;
const SPI_FUNCTION = 1, PWM_FUNCTION = 4;
const [LEFT, TOP, WIDTH, HEIGHT] = [40, 53, 240, 135]; // the glass, in its memory
const [LONG_SIDE, SHORT_SIDE] = [320, 240];
const [RESET, SLEEP, WAKE, INVERT, OFF, ON] = [0x01, 0x10, 0x11, 0x21, 0x28, 0x29];
const [COLUMNS, ROWS, PIXELS, ORIENTATION, FORMAT] = [0x2a, 0x2b, 0x2c, 0x36, 0x3a];
const LANDSCAPE = 0x60, RGB565 = 5, RESET_NANOS = 120e6;

export class Lcd {
  wireBytes = 0; // commands too
  listening = false; // while a byte is on the wire
  onPixels = () => {};
  #chip;
  #ram = new Uint8Array(LONG_SIDE * SHORT_SIDE).map((_, at) => at % 3); // noise; a byte of each pixel
  #arguments = {}; // the latest of each command
  #command = 0;
  #written = 0;
  #isAwake = false;
  #isOn = false;
  #readyAt = Infinity; // it obeys nothing until a while after a software reset

  constructor(chip, clock) {
    this.#chip = chip;
    const bus = chip.spi[1], { gpio } = chip, isLow = (pin) => gpio[pin].value === GPIOPinState.Low;
    const sent = clock.createAlarm(() => { this.listening = false; bus.completeTransmit(0); });
    bus.onTransmit = (byte) => {
      const isWired = [CLOCK_PIN, DATA_PIN].every((pin) => gpio[pin].functionSelect === SPI_FUNCTION);
      if (isWired && isLow(SELECT_PIN)) {
        if (isLow(COMMAND_PIN) && byte === RESET) this.#reset(clock.nanos);
        if (clock.nanos >= this.#readyAt) {
          if (isLow(COMMAND_PIN)) this.#obey(byte); else this.#take(byte);
        }
      }
      this.wireBytes++;
      this.listening = true;
      sent.schedule((9.5 * 1e9) / bus.clockFrequency); // the PL022 pauses between bytes
    };
  }

  /** Whether anything can be seen: it must have been started as its glass needs. */
  get lit() {
    const given = this.#arguments, backlight = this.#chip.gpio[BACKLIGHT_PIN];
    const duty = this.#chip.pwm.channels[(BACKLIGHT_PIN >> 1) & 7].cc >>> 16;
    const isSetUp = INVERT in given && (given[FORMAT]?.[0] & 7) === RGB565 && (given[ORIENTATION]?.[0] & 0xe0) === LANDSCAPE;
    return isSetUp && this.#isAwake && this.#isOn && backlight.functionSelect === PWM_FUNCTION && duty > 0;
  }

  /** All of the glass, a byte to a pixel. */
  get glass() {
    return Uint8Array.from({ length: WIDTH * HEIGHT }, (_, at) => this.#seen(at % WIDTH, Math.floor(at / WIDTH)));
  }

  /** The picture, brought back to 128 x 64 and laid out as an OLED's memory. */
  get picture() {
    const pages = new Uint8Array(1024), top = (HEIGHT - 128) >> 1;
    for (let y = 0; y < 64; y++) {
      for (let x = 0; x < 128; x++) {
        if (this.#seen((x >> 3) * 15 + (x & 7) * 2, top + 2 * y)) pages[(y >> 3) * 128 + x] |= 1 << (y & 7);
      }
    }
    return pages;
  }

  #seen(x, y) { return this.#ram[(TOP + y) * LONG_SIDE + LEFT + x]; }

  #reset(now) {
    this.#arguments = {};
    this.#isAwake = this.#isOn = false;
    this.#readyAt = now + RESET_NANOS - 1e6; // a board's clock counts whole milliseconds
  }

  #obey(command) {
    this.#command = command;
    this.#arguments[command] = [];
    this.#written = 0;
    if (command === SLEEP || command === WAKE) this.#isAwake = command === WAKE;
    if (command === OFF || command === ON) this.#isOn = command === ON;
  }

  #take(byte) {
    if (this.#command !== PIXELS) { this.#arguments[this.#command]?.push(byte); return; }
    const [left, right] = this.#span(COLUMNS), [top, bottom] = this.#span(ROWS);
    const pixel = this.#written++ >> 1, wide = right + 1 - left;
    this.#ram[(top + (Math.floor(pixel / wide) % (bottom + 1 - top))) * LONG_SIDE + left + (pixel % wide)] = byte;
    this.onPixels();
  }

  #span(command) {
    const [firstHigh, firstLow, lastHigh, lastLow] = this.#arguments[command];
    return [(firstHigh << 8) | firstLow, (lastHigh << 8) | lastLow];
  }
}
