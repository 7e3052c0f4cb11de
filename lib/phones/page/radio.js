// The link to a handheld over the network. It signs and masks as docs/reference/protocol.md says.

import { hmac, toBytes, toHex } from "./hmac.js";
import { parsed, Refused } from "./links.js";
import { recall, remember } from "./storage.js";

const PATIENCE_MS = 3000;
const ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789";
const OUT_OF_DATE = "This address is no seat's, or is out of date. Scan the code on the handheld.";

const randomBytes = count => crypto.getRandomValues(new Uint8Array(count));

export const signature = (secret, ...words) => toHex(hmac(toBytes(secret), toBytes(words.join(" "))));

/** Mask bytes, or unmask them. */
function flipped(secret, use, nonce, bytes) {
  const stream = [0, 1].flatMap(block => [...hmac(toBytes(secret), toBytes(`${use} ${nonce} ${block}`))]);
  return stream.map((byte, index) => byte ^ bytes[index]);
}

export const masked = (secret, nonce, text) => toHex(flipped(secret, "pick", nonce, toBytes(text.padEnd(40))));

function unmasked(secret, { nonce, masked: hex }) {
  const bytes = hex.match(/../g).map(pair => parseInt(pair, 16));
  return String.fromCharCode(...flipped(secret, "set", nonce, bytes)).trim();
}

/** Return the name that marks this phone. Signatures cover it, so it need not be secret. */
function phoneName() {
  // A cookie outlasts a change of port, and storage a ban on cookies.
  const name = recall("localStorage", "phone") ?? /tallyho=(\w{13})/.exec(document.cookie)?.[1]
    ?? Array.from(randomBytes(13), byte => ALPHABET[byte % ALPHABET.length]).join("");
  document.cookie = `tallyho=${name}; path=/; max-age=31536000; samesite=strict`;
  remember("localStorage", "phone", name);
  return name;
}

async function request(method, target) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const reply = await fetch(target, { method, signal, cache: "no-store", credentials: "omit" });
  return parsed({ status: reply.status, text: await reply.text() });
}

/** Return a link for the seat that an address names. If it is refused that seat, it watches. */
export function radioLink({ hash, pathname }) {
  const [, letter, secret] = /^#([A-F])(\w{16})$/.exec(hash) ?? [];
  const phone = secret && phoneName(), caller = `seat=${letter}&phone=${phone}`;
  let wantsSeat = Boolean(hash) || pathname !== "/";

  async function asSeat(target, ...signed) {
    const view = await request("POST", `${target}&mac=${signature(secret, ...signed)}`);
    const standing = view?.own?.set && unmasked(secret, view.own.set);
    if (standing) view.own.standing = standing.split(",").map(Number);
    return view;
  }

  async function view(have) {
    if (!wantsSeat) return request("GET", "/view?have=" + have);
    try {
      if (!secret) throw new Refused(OUT_OF_DATE);
      return await asSeat(`/seat?${caller}&have=${have}`, "seat", letter, phone);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      wantsSeat = false;
      throw new Refused(error.message + " You can watch from here.");
    }
  }

  function answer({ ticket }, numbers) {
    const nonce = toHex(randomBytes(8)), pick = masked(secret, nonce, numbers.join());
    const target = `/answer?${caller}&ticket=${ticket}&nonce=${nonce}&pick=${pick}`;
    return asSeat(target, "answer", letter, phone, ticket, nonce, pick);
  }

  return { view, answer, get: target => request("GET", target) };
}
