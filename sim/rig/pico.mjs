// A Raspberry Pi Pico: rp2040js, and the parts that it lacks for CircuitPython.
import { BasePeripheral, Simulator } from 'rp2040js';
import { Spins } from './spins.mjs';
import { Thumb } from './thumb.mjs';

export const NVM_BYTES = 4096;
export const FLASH_BYTES = 2 << 20;

export class Pico {
  erases = 0;
  operations = []; // on the flash: an address, and the bytes programmed in hex or null for an erase
  busResets = 0;
  asleepNanos = 0;
  flashSelected = false; // for a command: an erase or a write
  profiler = null;

  constructor(bootrom, flash, random, plain) {
    ({ rp2040: this.chip, clock: this.clock } = new Simulator());
    const { chip } = this;
    chip.logger = { debug() {}, info() {}, warn() {}, error() {} };
    this.thumb = plain ? null : new Thumb(chip);
    this.spins = plain ? null : new Spins(chip, this.clock);
    chip.loadBootrom(new Uint32Array(new Uint8Array(bootrom).buffer));
    chip.flash.set(flash);
    this.#addFlashChip();
    this.#addResets();
    chip.qspi[1].padValue = 0x5a; // BOOTSEL is not pressed
    chip.qspi[1].setInputValue(true);
    // The ring oscillator's random bit, from which os.urandom draws.
    chip.peripherals[0x40060].readUint32 = (offset) => (offset === 0x1c ? +(random() < 0.5) : 0xffffffff);
    chip.core.PC = 0x10000000;
  }

  get ms() { return this.clock.nanos / 1e6; }

  run(ms) {
    const { clock, chip, thumb, spins, profiler } = this, { core } = chip, end = clock.nanos + ms * 1e6;
    while (clock.nanos < end) {
      const stride = profiler?.sample() ?? 1e6;
      // rp2040js would sleep for ever on an interrupt that was pending before the WFI.
      if (core.pendingInterrupts & core.enabledInterrupts) core.waiting = false;
      const calm = Math.min(clock.nextAlarm ? clock.nanosToNextAlarm : 1e6, end - clock.nanos, stride);
      if (core.waiting) {
        this.asleepNanos += calm;
        clock.tick(calm);
      } else {
        const cycle = 1e9 / chip.clkSys, budget = Math.max(1, Math.ceil(calm / cycle)) | 0;
        const quick = thumb && !core.interruptsUpdated ? thumb.run(budget) : 0;
        if (quick) clock.tick(quick * cycle);
        if (quick < budget) {
          const skipped = spins && !core.interruptsUpdated ? spins.skippable(calm - quick * cycle) : 0;
          if (skipped) clock.tick(skipped);
          clock.tick(core.executeInstruction() * cycle);
        }
      }
    }
  }

  /** rp2040js resets nothing, so after a reload a bus would still seem to be in use. */
  #addResets() {
    const { chip } = this, resets = chip.peripherals[0x4000c], write = resets.writeUint32.bind(resets);
    const buses = [[chip.i2c[0], 3], [chip.i2c[1], 4], [chip.spi[0], 16], [chip.spi[1], 17]]; // with their bits
    resets.writeUint32 = (offset, value) => {
      write(offset, value);
      for (const [bus, bit] of buses) {
        if (offset !== 0 || !(value & (1 << bit))) continue;
        this.busResets++;
        const fresh = Object.entries(new bus.constructor(chip, bus.name, bus.irq, bus.dreq));
        // Its callbacks are the wires to the display, and stay.
        Object.assign(bus, Object.fromEntries(fresh.filter(([, field]) => typeof field !== 'function')));
      }
    };
  }

  /** NOR flash behind the SSI, with a W25Q16JV's typical erase and program times. */
  #addFlashChip() {
    const pico = this, { chip, clock } = this, ssi = chip.peripherals[0x18000];
    const read = ssi.readUint32.bind(ssi), write = ssi.writeUint32.bind(ssi);
    const [ENABLE, RX_LEVEL, STATUS, DATA] = [0x08, 0x24, 0x28, 0x60];
    let selected = false, sent = [], replies = [], busyUntil = 0, selectControl = 0;

    const reply = (command, index) => {
      if (command === 0x05 && busyUntil > clock.nanos) clock.tick(busyUntil - clock.nanos);
      if (command === 0x9f) return [0xef, 0x40, 0x15][index - 1] ?? 0; // JEDEC id
      if (command === 0x35) return 2; // quad mode is on
      return command === 0x4b ? (index * 17) & 255 : 0; // unique id
    };
    const carryOut = ([command, high, middle, low, ...bytes]) => {
      const address = (high << 16) | (middle << 8) | low, size = { 0x20: 4096, 0xd8: 65536 }[command];
      if (size) {
        chip.flash.fill(255, address & -size, (address & -size) + size);
        pico.erases++;
        for (let at = 0; at < size; at += NVM_BYTES) pico.operations.push([(address & -size) + at, null]);
        busyUntil = clock.nanos + (size === 4096 ? 45e6 : 150e6);
      } else if (command === 0x02) {
        bytes.forEach((byte, i) => { chip.flash[address + i] &= byte; });
        pico.operations.push([address, Buffer.from(bytes).toString('hex')]);
        busyUntil = clock.nanos + 4e5;
      }
    };

    ssi.readUint32 = (offset) => {
      if (offset === RX_LEVEL) return replies.length;
      if (offset === STATUS) return 6 | (replies.length ? 8 : 0);
      return offset === DATA ? replies.shift() ?? 0 : read(offset);
    };
    ssi.writeUint32 = (offset, value) => {
      if (offset === ENABLE && !value) replies = [];
      if (offset !== DATA) { write(offset, value); return; }
      if (!selected) { // the second-stage loader reads the status without driving chip select
        replies.push(value === 0x35 || sent[0] === 0x35 ? 2 : 0);
        sent = value === 0x35 ? [value] : [];
        return;
      }
      const index = sent.push(value & 255) - 1;
      replies.push(index ? reply(sent[0], index) : 0);
    };
    chip.peripherals[0x40018] = new (class ChipSelect extends BasePeripheral {
      readUint32(offset) { return { 0x0c: selectControl, 0x08: 1 << 17 }[offset] ?? 0; }

      writeUint32(offset, value) {
        if (offset !== 0x0c) return;
        selectControl = value;
        const drivenLow = ((value >> 8) & 3) === 2;
        if (drivenLow === selected) return;
        if (!drivenLow && sent.length >= 4) carryOut(sent);
        pico.flashSelected = selected = drivenLow;
        sent = [];
      }
    })(chip, 'IO_QSPI');
  }
}
