// SHA-1 (RFC 3174) and HMAC (RFC 2104), as a page on plain HTTP has no `crypto.subtle`.

const BLOCK = 64;  // bytes
const turned = (word, bits) => word << bits | word >>> 32 - bits;

function joined(first, second) {
  const bytes = new Uint8Array(first.length + second.length);
  bytes.set(first);
  bytes.set(second, first.length);
  return bytes;
}

function padded(bytes) {
  const padding = new Uint8Array(BLOCK - (bytes.length + 8) % BLOCK + 8);
  padding[0] = 0x80;
  const message = new DataView(joined(bytes, padding).buffer);
  message.setUint32(message.byteLength - 4, bytes.length * 8);
  return message;
}

export function sha1(bytes) {
  const message = padded(bytes), words = new Int32Array(80);
  const state = Int32Array.of(0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0);
  for (let block = 0; block < message.byteLength; block += BLOCK) {
    let [a, b, c, d, e] = state;
    for (let step = 0; step < 80; step++) {
      words[step] = step < 16
        ? message.getInt32(block + 4 * step)
        : turned(words[step - 3] ^ words[step - 8] ^ words[step - 14] ^ words[step - 16], 1);
      const mix = step < 20 ? (b & c | ~b & d) + 0x5a827999
        : step < 40 ? (b ^ c ^ d) + 0x6ed9eba1
        : step < 60 ? (b & c | b & d | c & d) + 0x8f1bbcdc
        : (b ^ c ^ d) + 0xca62c1d6;
      [a, b, c, d, e] = [turned(a, 5) + mix + e + words[step] | 0, a, turned(b, 30), c, d];
    }
    [a, b, c, d, e].forEach((word, index) => { state[index] += word; });
  }
  return Uint8Array.from({ length: 20 }, (_, index) => state[index >> 2] >>> 24 - index % 4 * 8);
}

export function hmac(key, bytes) {
  const short = key.length > BLOCK ? sha1(key) : key;
  const pad = filler => Uint8Array.from({ length: BLOCK }, (_, index) => filler ^ (short[index] ?? 0));
  return sha1(joined(pad(0x5c), sha1(joined(pad(0x36), bytes))));
}

export const toBytes = text => new TextEncoder().encode(text);
export const toHex = bytes => Array.from(bytes, byte => byte.toString(16).padStart(2, "0")).join("");
