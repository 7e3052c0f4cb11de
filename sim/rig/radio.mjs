// Takes the place of a Pico W's radio chip, beneath CircuitPython's own network stack, lwIP.
// Ethernet frames pass between that and the emulator's own process: no socket is opened.

// Places in the Pico W's CircuitPython 10.0.3.
const FLASH = 0x10000000, RAM = 0x20000000;
const CHIP_FUNCTIONS = [0x3c87c, 0x3cc34, 0x3d8c4, 0x3e308, 0x74a7c]; // which wake it, start it and command it
const SEND = 0x3cb34; // (driver, kind, length, buffer): hands the chip a command or a frame
const RECEIVE = 0x3f700; // (driver, interface, length, frame): hands lwIP a frame
const LOCK = 0x747cc, UNLOCK = 0x747e0; // which keep lwIP's timers out meanwhile
const COME_BACK = SEND + 6; // where our calls of those return to
const FLAGS_AT = 0x961, LINK_IS_UP = 4; // in the driver, of the access point's interface
const POOL = [0xc224, 0x3abfc]; // the first block of the memory that lwIP and the heap share, and its end

const FRAME = 2, FRAME_AT = 18, BUS_HEADER = 12, ACCESS_POINT = 1;
const RETURN_0 = [0x00, 0x20, 0x70, 0x47]; // movs r0, #0; bx lr
const SENT = 1, RETURNED = 2;
const breakpoint = (number) => [number, 0xbe];
const RETRY_MS = 0.25;

export class Radio {
  onFrame = () => {};
  leastFree = Infinity; // of the pool, whenever a frame was sent
  #driver = 0;
  #arrivals = [];
  #calls = []; // of the firmware's functions, each with its arguments
  #interrupted = null; // the processor's state, while lwIP is given a frame

  constructor(pico) {
    const { chip, clock } = pico;
    this.core = chip.core;
    this.ram = Buffer.from(chip.sram.buffer, chip.sram.byteOffset, chip.sram.length);
    for (const address of CHIP_FUNCTIONS) chip.flash.set(RETURN_0, address);
    chip.flash.set([...breakpoint(SENT), ...RETURN_0, ...breakpoint(RETURNED)], SEND);
    chip.onBreak = (number) => (number === SENT ? this.#takeFrame() : this.#callNext());
    this.alarm = clock.createAlarm(() => this.#giveFrame());
  }

  /** The bytes that the heap has not claimed and lwIP is not using. Each block starts with its size. */
  get free() {
    let free = 0;
    for (let at = POOL[0]; at < POOL[1];) {
      const word = this.ram.readUInt32LE(at), size = word & ~3;
      if (word & 1) free += size;
      at += size + 4;
    }
    return free;
  }

  /** Does as the chip would when its access point has started. */
  raiseLink() {
    if (this.#driver) this.ram[this.#driver - RAM + FLAGS_AT] |= LINK_IS_UP;
  }

  receive(frame) {
    this.#arrivals.push(frame);
    this.alarm.schedule(0);
  }

  #takeFrame() {
    const [driver, kind, length, buffer] = this.core.registers, at = buffer - RAM;
    this.#driver = driver;
    if (kind !== FRAME) return;
    this.leastFree = Math.min(this.leastFree, this.free);
    this.onFrame(Buffer.from(this.ram.subarray(at + FRAME_AT, at + BUS_HEADER + length)));
  }

  /** Gives lwIP the next frame once the processor sleeps, as then it is surely outside lwIP. */
  #giveFrame() {
    const { core } = this;
    if (!this.#arrivals.length) return;
    this.alarm.schedule(RETRY_MS * 1e6);
    if (!core.waiting || !core.PM) return;
    const frame = this.#arrivals.shift();
    this.#interrupted = { registers: [...core.registers], flags: core.APSR };
    core.SP = (core.SP - frame.length) & ~7;
    frame.copy(this.ram, core.SP - RAM);
    this.#calls = [[LOCK], [RECEIVE, this.#driver, ACCESS_POINT, frame.length, core.SP], [UNLOCK]];
    this.#callNext();
  }

  /** Enters the next function or, after the last, puts the processor back to sleep as it was. */
  #callNext() {
    const { core } = this;
    core.waiting = !this.#calls.length;
    if (core.waiting) {
      core.registers.set(this.#interrupted.registers);
      core.APSR = this.#interrupted.flags;
      return;
    }
    const [address, ...values] = this.#calls.shift();
    core.registers.set(values);
    core.LR = FLASH + COME_BACK + 1;
    core.PC = FLASH + address;
  }
}
