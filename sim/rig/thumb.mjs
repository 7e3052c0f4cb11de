// A quick path for the common Thumb instructions, when they touch only memory or the divider.
// It counts cycles as rp2040js does, and leaves it every other instruction. `--plain` turns it off.

const REGION = 2 << 20; // ROM, flash and RAM each get this much of one buffer
const RAM_BYTES = 768 << 10; // the chip has 264 KB; only `Rig.with_more_memory` uses the rest
const SP = 13, LR = 14, PC = 15;
// How each load or store with a register offset, by bits 9-11, moves data.
const STR = 0, STRH = 1, STRB = 2, LDRSB = 3, LDR = 4, LDRH = 5, LDRB = 6, LDRSH = 7;
const ALIGNMENT = Uint8Array.of(3, 1, 0, 0, 3, 1, 0, 1);

const indexOf = (address) => ((address >> 7) & (3 * REGION)) | (address & (REGION - 1));
const isMemory = (address) => (address & 0xcfe00000) === 0;
const isDivider = (address) => (address & ~0x1c) === (0xd0000060 | 0);
const isRam = (address) => address >= 0x20000000 && address < 0x20000000 + RAM_BYTES;

function countBits(bits) {
  let count = 0;
  for (; bits; bits &= bits - 1) count++;
  return count;
}

/** Whether a branch's condition holds. `n` and `z` are results: negative, and zero. */
function holds(condition, n, z, c, v) {
  switch (condition >> 1) {
    case 0: return (z === 0) !== ((condition & 1) === 1);
    case 1: return c !== (condition & 1);
    case 2: return n >>> 31 !== (condition & 1);
    case 3: return v !== (condition & 1);
    case 4: return (c === 1 && z !== 0) !== ((condition & 1) === 1);
    case 5: return (n >>> 31 === v) !== ((condition & 1) === 1);
    default: return (n >>> 31 === v && z !== 0) !== ((condition & 1) === 1);
  }
}

export class Thumb {
  /** Moves the chip's memories into one buffer, so call it before they are filled. */
  constructor(chip) {
    const memory = new ArrayBuffer(4 * REGION);
    chip.bootrom = new Uint32Array(memory, 0, chip.bootrom.length);
    chip.flash = new Uint8Array(memory, REGION, REGION);
    chip.flashView = new DataView(memory, REGION, REGION);
    chip.sram = new Uint8Array(memory, 2 * REGION, RAM_BYTES);
    chip.sramView = new DataView(memory, 2 * REGION, RAM_BYTES);
    this.core = chip.core;
    this.sio = chip.sio;
    this.registers = new Int32Array(chip.core.registers.buffer);
    this.bytes = new Uint8Array(memory);
    this.halves = new Uint16Array(memory);
    this.words = new Int32Array(memory);
  }

  /** Runs until `budget` cycles are spent or an instruction is not ours; returns those spent. */
  run(budget) {
    const { core, registers: r, bytes, halves, words } = this;
    let pc = r[PC] & ~1, cycles = 0;
    let n = core.N ? -1 : 0, z = core.Z ? 0 : 1, c = core.C ? 1 : 0, v = core.V ? 1 : 0;

    // Every `break quick` comes before its instruction has changed anything.
    quick: while (cycles < budget && isMemory(pc)) {
      const op = halves[indexOf(pc) >> 1];
      const low = op & 7, middle = (op >> 3) & 7, high = (op >> 8) & 7, imm5 = (op >> 6) & 31;
      let next = pc + 2;
      let carry = -1, left = 0, right = 0, into = -1; // a sum, finished below
      let access = -1, address = 0, data = low; // a load or store, likewise

      switch (op >> 11) {
        case 0: // LSLS
          if (imm5) c = (r[middle] >> (32 - imm5)) & 1;
          n = z = r[low] = r[middle] << imm5;
          break;
        case 1: // LSRS
          if (!imm5) break quick;
          c = (r[middle] >> (imm5 - 1)) & 1;
          n = z = r[low] = (r[middle] >>> imm5) | 0;
          break;
        case 2: // ASRS
          if (!imm5) break quick;
          c = (r[middle] >> (imm5 - 1)) & 1;
          n = z = r[low] = r[middle] >> imm5;
          break;
        case 3: // ADDS, SUBS
          carry = (op >> 9) & 1; into = low; left = r[middle];
          right = (op & 0x400 ? imm5 & 7 : r[imm5 & 7]) ^ -carry;
          break;
        case 4: n = z = r[high] = op & 255; break; // MOVS
        case 5: left = r[high]; right = ~(op & 255); carry = 1; break; // CMP
        case 6: left = r[high]; right = op & 255; carry = 0; into = high; break; // ADDS
        case 7: left = r[high]; right = ~(op & 255); carry = 1; into = high; break; // SUBS
        case 8:
          if (op & 0x400) { // any two registers
            const to = ((op >> 4) & 8) | low, from = (op >> 3) & 15, kind = high & 3;
            if (from === PC || (kind !== 3 && to === SP)) break quick;
            if (kind === 3) { // BX, BLX
              if (!isMemory(r[from])) break quick; // the return from an interrupt
              next = r[from] & ~1; cycles++;
              if (op & 0x80) r[LR] = (pc + 2) | 1;
            } else if (to === PC) {
              if (kind !== 2) break quick;
              next = r[from] & ~1; cycles++;
            } else if (kind === 1) { // CMP
              left = r[to]; right = ~r[from]; carry = 1;
            } else { // MOV, ADD
              r[to] = kind ? r[from] : r[to] + r[from];
            }
            break;
          }
          left = r[low]; right = r[middle];
          switch (imm5 & 15) {
            case 0: n = z = r[low] = left & right; break; // ANDS
            case 1: n = z = r[low] = left ^ right; break; // EORS
            case 2: // LSLS
              if (right & ~31) break quick;
              if (right) c = (left >> (32 - right)) & 1;
              n = z = r[low] = left << right;
              break;
            case 3: case 4: // LSRS, ASRS
              if (right & ~31) break quick;
              if (right) c = (left >> (right - 1)) & 1;
              n = z = r[low] = imm5 & 1 ? (left >>> right) | 0 : left >> right;
              break;
            case 5: carry = c; into = low; break; // ADCS
            case 6: right = ~right; carry = c; into = low; break; // SBCS
            case 8: n = z = left & right; break; // TST
            case 9: left = 0; right = ~right; carry = 1; into = low; break; // RSBS
            case 10: right = ~right; carry = 1; break; // CMP
            case 11: carry = 0; break; // CMN
            case 12: n = z = r[low] = left | right; break; // ORRS
            case 13: n = z = r[low] = Math.imul(left, right); break; // MULS
            case 14: n = z = r[low] = left & ~right; break; // BICS
            case 15: n = z = r[low] = ~right; break; // MVNS
            default: break quick;
          }
          break;
        case 9: access = LDR; data = high; address = ((pc + 4) & ~3) + (op & 255) * 4; break;
        case 10: case 11: access = (op >> 9) & 7; address = (r[middle] + r[imm5 & 7]) | 0; break;
        case 12: access = STR; address = (r[middle] + imm5 * 4) | 0; break;
        case 13: access = LDR; address = (r[middle] + imm5 * 4) | 0; break;
        case 14: access = STRB; address = (r[middle] + imm5) | 0; break;
        case 15: access = LDRB; address = (r[middle] + imm5) | 0; break;
        case 16: access = STRH; address = (r[middle] + imm5 * 2) | 0; break;
        case 17: access = LDRH; address = (r[middle] + imm5 * 2) | 0; break;
        case 18: access = STR; data = high; address = (r[SP] + (op & 255) * 4) | 0; break;
        case 19: access = LDR; data = high; address = (r[SP] + (op & 255) * 4) | 0; break;
        case 20: r[high] = ((pc + 4) & ~3) + (op & 255) * 4; break; // ADR
        case 21: r[high] = r[SP] + (op & 255) * 4; break; // ADD
        case 22:
          if (high === 0) { // ADD, SUB
            r[SP] += (op & 0x80 ? -4 : 4) * (op & 127);
          } else if (high === 2) { // SXTH, SXTB, UXTH, UXTB
            const spare = op & 0x40 ? 24 : 16;
            r[low] = op & 0x80 ? (r[middle] << spare) >>> spare : (r[middle] << spare) >> spare;
          } else if (high >> 1 === 2 && isRam(r[SP] - 36) && isRam(r[SP] - 4)) { // PUSH
            let at = indexOf(r[SP] -= 4 * countBits(op & 0x1ff)) >> 2;
            for (let bits = op & 255; bits; bits &= bits - 1, cycles++) {
              words[at++] = r[31 - Math.clz32(bits & -bits)];
            }
            if (op & 0x100) words[at] = r[LR];
          } else break quick;
          break;
        case 23: { // POP
          if (high >> 1 !== 2 || !isRam(r[SP])) break quick;
          let at = indexOf(r[SP]) >> 2;
          const count = countBits(op & 0x1ff);
          if (op & 0x100) {
            if (!isMemory(words[at + count - 1])) break quick; // the return from an interrupt
            next = words[at + count - 1] & ~1; cycles += 2;
          }
          for (let bits = op & 255; bits; bits &= bits - 1, cycles++) {
            r[31 - Math.clz32(bits & -bits)] = words[at++];
          }
          r[SP] += 4 * count;
          break;
        }
        case 24: case 25: { // STMIA, LDMIA
          const base = r[high], end = (base + 4 * countBits(op & 255)) | 0;
          if (base & 3 || !isRam(base) || !isRam(end)) break quick;
          let at = indexOf(base) >> 2;
          for (let bits = op & 255; bits; bits &= bits - 1, at++, cycles++) {
            const register = 31 - Math.clz32(bits & -bits);
            if (op & 0x800) r[register] = words[at]; else words[at] = r[register];
          }
          if (!((op >> high) & 1)) r[high] = end;
          break;
        }
        case 26: case 27: // B, on a condition
          if (((op >> 8) & 15) >= 14) break quick;
          if (holds((op >> 8) & 15, n, z, c, v)) { next += 2 + ((op << 24) >> 23); cycles++; }
          break;
        case 28: next += 2 + ((op << 21) >> 20); cycles++; break; // B
        case 30: { // BL, within 4 MB
          const rest = halves[(indexOf(pc) >> 1) + 1];
          if (rest >> 11 !== 31) break quick;
          r[LR] = (pc + 4) | 1;
          next += 2 + (((op << 21) >> 9) | ((rest & 0x7ff) << 1)); cycles += 2;
          break;
        }
        default: break quick;
      }

      if ((access === LDR || access === STR) && isDivider(address)) { // the clock divides all the time
        if (access === LDR) r[data] = this.sio.readUint32(address & 0xff);
        else this.sio.writeUint32(address & 0xff, r[data] >>> 0);
      } else if (access >= 0) {
        if (address & ALIGNMENT[access] || !(access <= STRB ? isRam(address) : isMemory(address))) break;
        const at = indexOf(address);
        switch (access) {
          case LDR: r[data] = words[at >> 2]; break;
          case STR: words[at >> 2] = r[data]; break;
          case LDRB: r[data] = bytes[at]; break;
          case STRB: bytes[at] = r[data]; break;
          case LDRH: r[data] = halves[at >> 1]; break;
          case STRH: halves[at >> 1] = r[data]; break;
          case LDRSB: r[data] = (bytes[at] << 24) >> 24; break;
          case LDRSH: r[data] = (halves[at >> 1] << 16) >> 16; break;
        }
        cycles++;
      } else if (carry >= 0) { // a subtraction is a sum with the complement, and a carry
        const sum = n = z = (left + right + carry) | 0;
        c = ((left & right) | ((left | right) & ~sum)) >>> 31;
        v = ((left ^ sum) & (right ^ sum)) >>> 31;
        if (into >= 0) r[into] = sum;
      }
      pc = next;
      cycles++;
    }

    r[PC] = pc;
    core.N = n < 0; core.Z = z === 0; core.C = c === 1; core.V = v === 1;
    return cycles;
  }
}
