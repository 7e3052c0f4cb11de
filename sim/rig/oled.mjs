// An SSD1306 or SH1106 at 0x3C on I2C0 (SDA GP4, SCL GP5), with the time that each byte takes.
import { GPIOPinState } from 'rp2040js';

const ADDRESS = 0x3c;
const ARGUMENT_COUNTS = {
  0x20: 1, 0x21: 2, 0x22: 2, 0x81: 1, 0x8d: 1, 0xa8: 1, 0xad: 1,
  0xd3: 1, 0xd5: 1, 0xd9: 1, 0xda: 1, 0xdb: 1,
};

const WIDTH = 128, PAGES = 8;
const SH1106_MARGIN = 2; // it has 132 columns, and shows the middle 128
const HORIZONTAL = 0, VERTICAL = 1, PAGED = 2;

const reversed = (byte) => parseInt([...byte.toString(2).padStart(8, '0')].reverse().join(''), 2);

export class Oled {
  wireBytes = 0; // addresses and commands too
  listening = false; // between a start and its stop
  lit = false;
  glass = []; // there is no more to it than `picture`
  onPixels = () => {};
  #isSh1106;
  #ram = new Uint8Array(WIDTH * PAGES); // the columns that are seen
  #addressing = PAGED;
  #mirrored = true; // modules are built so that A1 and C8 are upright
  #flipped = true;
  #control = null;
  #command = [];
  #columns = [0, 127];
  #pages = [0, 7];
  #column = 0;
  #page = 0;

  constructor(chip, clock, isSh1106) {
    this.#isSh1106 = isSh1106;
    this.#attachToBus(chip, clock);
    acknowledgeProbe(chip.gpio[4], chip.gpio[5]);
  }

  /** What is seen, laid out as an upright display's memory. */
  get picture() {
    const ram = this.#ram;
    return this.#flipped ? ram.map((_, at) => reversed(ram[at ^ ((PAGES - 1) * WIDTH)])) : ram;
  }

  #attachToBus(chip, clock) {
    const bus = chip.i2c[0];
    const after = (bits, then) => clock.createAlarm(then)
      .schedule((bits * (bus.sclHighPeriod + bus.sclLowPeriod) * 1e9) / chip.clkSys);
    let shifting = false;
    bus.onConnect = (address) => {
      this.#control = null;
      this.listening = true;
      this.wireBytes++;
      after(10, () => bus.completeConnect(address === ADDRESS));
    };
    bus.onWriteByte = (byte) => {
      this.wireBytes++;
      this.#receive(byte);
      shifting = true;
      after(9, () => { shifting = false; bus.completeWrite(true); });
    };
    bus.onStop = () => after(1, () => { this.listening = false; bus.completeStop(); });
    // TX_EMPTY (bit 4 of IC_RAW_INTR_STAT) must stay low while a byte is being shifted out.
    const read = bus.readUint32.bind(bus);
    bus.readUint32 = (offset) => (offset === 0x34 && shifting ? read(offset) & ~16 : read(offset));
  }

  #receive(byte) {
    if (this.#control === null) { this.#control = byte; return; }
    if (this.#control & 0x40) this.#draw(byte); else this.#obey(byte);
    if (this.#control & 0x80) this.#control = null;
  }

  #draw(byte) {
    // A change of mirroring moves only what is written after it.
    const x = this.#column - (this.#isSh1106 ? SH1106_MARGIN : 0);
    if (x >= 0 && x < WIDTH) this.#ram[this.#page * WIDTH + (this.#mirrored ? WIDTH - 1 - x : x)] = byte;
    if (this.#addressing === PAGED) this.#column = this.#isSh1106 ? this.#column + 1 : (this.#column + 1) % WIDTH;
    if (this.#addressing === HORIZONTAL && this.#nextColumn()) this.#nextPage();
    if (this.#addressing === VERTICAL && this.#nextPage()) this.#nextColumn();
    this.onPixels();
  }

  /** Each returns whether it wrapped. */
  #nextColumn() {
    const wraps = ++this.#column > this.#columns[1];
    if (wraps) this.#column = this.#columns[0];
    return wraps;
  }

  #nextPage() {
    const wraps = ++this.#page > this.#pages[1];
    if (wraps) this.#page = this.#pages[0];
    return wraps;
  }

  #obey(byte) {
    const given = this.#command.push(byte) - 1, [code, first, last] = this.#command;
    const unknown = this.#isSh1106 && code >> 4 === 2; // it has page addressing only
    if (!unknown && given < (ARGUMENT_COUNTS[code] ?? 0)) return;
    this.#command = [];
    if (unknown) return;
    if (code === 0xae || code === 0xaf) this.lit = code === 0xaf;
    if (code === 0x20) this.#addressing = first & 3;
    if (code === 0x21) { this.#columns = [first, last]; this.#column = first; }
    if (code === 0x22) { this.#pages = [first & 7, last & 7]; this.#page = first & 7; }
    if (code === 0xa0 || code === 0xa1) this.#mirrored = code === 0xa0;
    if (code === 0xc0 || code === 0xc8) this.#flipped = code === 0xc0;
    if (this.#addressing !== PAGED) return;
    if (code >> 4 === 0) this.#column = (this.#column & 0xf0) | code;
    if (code >> 4 === 1) this.#column = (this.#column & 0x0f) | ((code & 15) << 4);
    if (code >> 3 === 0xb0 >> 3) this.#page = code & 7;
  }
}

/** CircuitPython looks for the display by bit-banging, so the address is also answered on the pins. */
function acknowledgeProbe(sda, scl) {
  let data = true, clock = true, bits = -1, byte = 0, acknowledging = false;
  const follow = () => {
    const newData = sda.value !== GPIOPinState.Low, newClock = scl.value !== GPIOPinState.Low;
    if (clock && newClock && data !== newData) { // start or stop
      bits = newData ? -1 : 0; byte = 0; acknowledging = false;
    } else if (!clock && newClock && bits >= 0) {
      if (bits++ < 8) byte = (byte << 1) | newData;
    } else if (clock && !newClock) {
      acknowledging = bits === 8 && byte >> 1 === ADDRESS;
    }
    data = newData; clock = newClock;
    sda.setInputValue(newData && !acknowledging);
    scl.setInputValue(newClock);
  };
  sda.addListener(follow); scl.addListener(follow); follow();
}
