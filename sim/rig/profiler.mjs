// Samples the Python call stack by reading the chip's memory, so the program cannot notice.
// The addresses and layouts are those of CircuitPython 10.0.3 for the Pico.

const SAMPLE_NANOS = 1e5;
const STATE = 0x200091a8; // mp_state_ctx
const STATE_LITERAL = 0x10000d18; // where nlr_push keeps that address
const GC_LOCK = STATE + 20, TOP_HANDLER = STATE + 32, LAST_POOL = STATE + 52;
const IN_INTERPRETER = 0x20007329; // where nlr_push returns to in mp_execute_bytecode
const IMPORT_NAME = 0x1b;
const DEEPEST = 100;

export class Profiler {
  #pico; #chip; #clock; #oled;
  #sampledAt = 0;
  #asleep = 0;
  #kept = {};
  #recent = [];

  constructor(pico, oled) {
    const { chip, clock } = pico;
    if (chip.readUint32(STATE_LITERAL) !== STATE) throw 'the profiler does not know this build of CircuitPython';
    [this.#pico, this.#chip, this.#clock, this.#oled] = [pico, chip, clock, oled];
  }

  start() {
    [this.#kept, this.#recent, this.#sampledAt, this.#asleep] = [{}, [], this.#clock.nanos, this.#pico.asleepNanos];
  }

  /**
   * Gives the time since the last sample to the stack of this moment, and returns when the next is due.
   * A late one would fall where the quick path stops, which is mostly in the allocator.
   */
  sample() {
    const { asleepNanos } = this.#pico;
    const passed = this.#clock.nanos - this.#sampledAt, slept = asleepNanos - this.#asleep;
    if (passed < SAMPLE_NANOS) return SAMPLE_NANOS - passed;
    if (slept) this.#recent.push(['(asleep)', slept]);
    if (passed > slept) this.#recent.push([this.#stack().join(';'), passed - slept]);
    [this.#sampledAt, this.#asleep] = [this.#clock.nanos, asleepNanos];
    return SAMPLE_NANOS;
  }

  /** Called at each pixel: what follows the last one is never kept. */
  keep() {
    for (const [stack, nanos] of this.#recent.splice(0)) this.#kept[stack] = (this.#kept[stack] ?? 0) + nanos / 1e6;
  }

  /** Milliseconds by stack, outermost function first. */
  get samples() { return this.#kept; }

  /** Each running function has an exception handler, which saved its frame in r5. */
  #stack() {
    const names = [];
    let handler = this.#word(TOP_HANDLER);
    for (let depth = 0; handler && depth < DEEPEST; depth++, handler = this.#word(handler)) {
      if (this.#word(handler + 8) !== IN_INTERPRETER) continue;
      const frame = this.#word(handler + 16);
      if (this.#byte(this.#word(frame + 4)) === IMPORT_NAME) names.push('(import)');
      names.push(this.#functionName(this.#word(frame)));
    }
    names.reverse();
    if (this.#word(GC_LOCK) & 0xffff) names.push('(gc)');
    else if (this.#oled.listening) names.push('(i2c)');
    else if (this.#pico.flashSelected) names.push('(flash)');
    return names.length ? names : ['(system)'];
  }

  #functionName(fun) {
    const table = this.#word(this.#word(fun + 4) + 8); // its module's names; the first is the file
    const name = (index) => this.#interned(this.#byte(table + 2 * index) | (this.#byte(table + 2 * index + 1) << 8));
    let at = this.#word(fun + 12), index = 0;
    for (let skipped = 0; skipped < 2;) skipped += this.#byte(at++) < 128; // signature and sizes
    do index = (index << 7) | (this.#byte(at) & 127); while (this.#byte(at++) > 127);
    return `${name(0).replace(/^\/?(lib\/)?/, '')}:${name(index)}`;
  }

  #interned(id) {
    for (let pool = this.#word(LAST_POOL); pool; pool = this.#word(pool)) {
      const index = id - (this.#word(pool + 4) & 0x7fffffff);
      if (index < 0) continue;
      const text = this.#word(pool + 24 + 4 * index), length = this.#byte(this.#word(pool + 20) + index);
      return String.fromCharCode(...Array.from({ length }, (_, at) => this.#byte(text + at)));
    }
    return '?';
  }

  // Not through the bus, where a stray address could disturb a peripheral.
  #byte(address) { return (address >>> 28 === 2 ? this.#chip.sram : this.#chip.flash)[address & 0xffffff] ?? 0; }

  #word(at) { return this.#byte(at) | (this.#byte(at + 1) << 8) | (this.#byte(at + 2) << 16) | (this.#byte(at + 3) << 24); }
}
