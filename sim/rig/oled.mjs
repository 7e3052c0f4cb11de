// An SSD1306 at 0x3C on I2C0 (SDA GP4, SCL GP5), with the time that each byte takes on the wire.
import { GPIOPinState } from 'rp2040js';

const ADDRESS = 0x3c;
const ARGUMENT_COUNTS = {
  0x20: 1, 0x21: 2, 0x22: 2, 0x81: 1, 0x8d: 1, 0xa8: 1, 0xad: 1,
  0xd3: 1, 0xd5: 1, 0xd9: 1, 0xda: 1, 0xdb: 1,
};

export class Oled {
  ram = new Uint8Array(1024);
  wireBytes = 0; // addresses and commands too
  listening = false; // between a start and its stop
  onPixels = () => {};
  #control = null;
  #command = [];
  #columns = [0, 127];
  #pages = [0, 7];
  #column = 0;
  #page = 0;

  constructor(chip, clock) {
    this.#attachToBus(chip, clock);
    acknowledgeProbe(chip.gpio[4], chip.gpio[5]);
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
    this.ram[this.#page * 128 + this.#column] = byte;
    if (++this.#column > this.#columns[1]) {
      this.#column = this.#columns[0];
      if (++this.#page > this.#pages[1]) this.#page = this.#pages[0];
    }
    this.onPixels();
  }

  #obey(byte) {
    if (this.#command.push(byte) <= (ARGUMENT_COUNTS[this.#command[0]] ?? 0)) return;
    const [code, first, last] = this.#command.splice(0);
    if (code === 0x21) { this.#columns = [first, last]; this.#column = first; }
    if (code === 0x22) { this.#pages = [first & 7, last & 7]; this.#page = first & 7; }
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
