// Skips whole laps of the firmware's two busy waits: for the timer, and for a byte to leave on I2C.
// Each lap takes the same time and leaves nothing behind, so no cycle count changes.

const TIMER_LOW = 0x40054028, I2C_STATUS = 0x40044034, TX_EMPTY = 16;
const LOAD = 13, COMPARE = 0x10a, BRANCH_BACK_IF_LOWER = 0x1a7; // the top bits of each opcode
const LONGEST_LAP_NANOS = 1000;

/** Recognises a loop: one instruction, reached at even intervals. */
class Laps {
  #pc = 0; #at = 0; #length = 0;

  /** The time of as many whole laps as fit in `room`; none until two in a row have been alike. */
  within(room, pc, now) {
    const length = now - this.#at;
    const steady = pc === this.#pc && length === this.#length && length < LONGEST_LAP_NANOS;
    const skipped = steady ? Math.max(0, Math.ceil(room / length) - 1) * length : 0;
    this.#pc = pc; this.#at = now + skipped; this.#length = length;
    return skipped;
  }
}

export class Spins {
  #timer = new Laps();
  #bus = new Laps();

  constructor(chip, clock) { this.chip = chip; this.clock = clock; }

  /** The nanoseconds that may pass before the next instruction, if nothing happens for `calm`. */
  skippable(calm) {
    const { chip, clock: { nanos } } = this, { registers, PC: pc } = chip.core, op = chip.readUint16(pc);
    if (op >> 11 !== LOAD) return 0;
    const address = registers[(op >> 3) & 7] + ((op >> 6) & 31) * 4;
    if (address === I2C_STATUS) return chip.readUint32(address) & TX_EMPTY ? 0 : this.#bus.within(calm, pc, nanos);
    if (address !== TIMER_LOW) return 0;
    const next = chip.readUint16(pc + 2);
    if (next >> 6 !== COMPARE || (next & 7) !== (op & 7) || chip.readUint16(pc + 4) >> 7 !== BRANCH_BACK_IF_LOWER) return 0;
    return this.#timer.within(Math.min(calm, registers[(next >> 3) & 7] * 1000 - nanos), pc, nanos);
  }
}
