// Modelled phones, which call a program that serves on the emulated Pico W.
import { Radio } from './radio.mjs';
import { Air } from './tcp.mjs';

const SERVING = '@@serving'; // from the program
const START_MS = 15_000;
const SETTLE_MS = 1500; // for the last connections to close
const FIRST_HOST = 16;

/** Makes one request as a browser does, which hangs up when it has the length that it was promised. */
function call(air, host, { request, patience_ms: patience }) {
  return new Promise((resolve) => {
    const began = air.ms;
    let heard = '', isOver = false;
    const end = (hangUp) => {
      if (isOver) return;
      isOver = true;
      hangUp();
      resolve({ ms: air.ms - began, heard });
    };
    const connection = air.connect(host, {
      onOpen: () => connection.write(Buffer.from(request, 'latin1')),
      onEnd: () => end(() => connection.close()),
      onData(data) {
        heard += data.toString('latin1');
        const bodyAt = heard.indexOf('\r\n\r\n') + 4;
        const length = Number(heard.slice(0, bodyAt).match(/Content-Length: (\d+)/)?.[1] ?? 0);
        if (bodyAt >= 4 && heard.length >= bodyAt + length) end(() => connection.close());
      },
    });
    air.after(patience, () => end(() => connection.abort()));
  });
}

/** Makes a phone's calls in turn, while there is time. A pause runs from the start of the last call. */
async function follow(air, host, calls, until) {
  const made = [];
  for (const one of calls) {
    const pause = Math.max(0, one.pause_ms - (made.at(-1)?.ms ?? 0));
    await new Promise((resolve) => { air.after(pause, resolve); });
    if (air.ms >= until) break;
    made.push(await call(air, host, one));
  }
  return made;
}

/** Boots, and yields what came of each spell: `{ms, phones}`, with a list of calls for each phone. */
export async function* runSpells(device, spells) {
  const { pico } = device, radio = new Radio(pico), air = new Air(radio, pico.clock);
  pico.chip.logger.error = (_, message) => { throw new Error(`the firmware has crashed: ${message}`); };
  let serial = '';
  while (!serial.includes(SERVING) && !device.stopped && pico.ms < START_MS) {
    pico.run(10);
    radio.raiseLink();
    serial += device.takeSerial();
  }
  for (const { ms, phones } of spells) {
    let calls = null;
    const began = pico.ms;
    radio.leastFree = radio.free;
    Promise.all(phones.map((own, index) => follow(air, FIRST_HOST + index, own, began + ms))).then((made) => { calls = made; });
    while (!calls && !device.stopped) {
      pico.run(1);
      await null; // the phones' turn
    }
    pico.run(SETTLE_MS);
    serial += device.takeSerial();
    yield { calls, serial, free: radio.free, least_free: radio.leastFree };
    if (device.stopped) return;
    serial = '';
  }
}
