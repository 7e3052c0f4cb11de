// A computer that mounts CIRCUITPY over USB, and so takes from the board the right to write to it.
const INTERFACE = 4, ENDPOINT = 5, MASS_STORAGE = 8; // in USB's descriptors
const TEST_UNIT_READY = [0, 0, 0, 0, 0, 0], MODE_SENSE = [0x1a, 0, 0x3f, 0, 4, 0];
const WRITE_PROTECTED = 0x80, STATUS_BYTES = 13, PATIENCE_MS = 9000;

/** The mass-storage interface's two endpoints, once the serial port has read the descriptors. */
function endpoints({ descriptors }) {
  const found = {};
  for (let at = 0, isOurs = false; descriptors[at]; at += descriptors[at]) {
    const [, kind, address] = descriptors.slice(at, at + 3);
    if (kind === INTERFACE) isOurs = descriptors[at + 5] === MASS_STORAGE;
    if (kind === ENDPOINT && isOurs) found[address & 0x80 ? 'in' : 'out'] = address & 15;
  }
  return found;
}

/** Runs the Pico until its drive is mounted for writing. */
export function mountDrive(pico, port) {
  const usb = pico.chip.usbCtrl, { onEndpointRead, onEndpointWrite } = usb;
  let isListening = false, reply = [];
  usb.onEndpointRead = (endpoint, size) => {
    if (endpoint === endpoints(port).out) isListening = true; else onEndpointRead(endpoint, size);
  };
  usb.onEndpointWrite = (endpoint, bytes) => {
    if (endpoint === endpoints(port).in) reply.push(...bytes); else onEndpointWrite(endpoint, bytes);
  };
  const waitFor = (done) => {
    while (!done()) {
      if (pico.ms > PATIENCE_MS) throw new Error('the drive did not answer');
      pico.run(1);
    }
  };
  const ask = (command, replyBytes) => {
    const wrapper = Buffer.alloc(31);
    wrapper.write('USBC');
    wrapper.writeUInt32LE(replyBytes, 8);
    wrapper.set([replyBytes ? 0x80 : 0, 0, command.length, ...command], 12);
    waitFor(() => isListening);
    [isListening, reply] = [false, []];
    usb.endpointReadDone(endpoints(port).out, wrapper);
    waitFor(() => reply.length >= replyBytes + STATUS_BYTES);
    return reply;
  };
  ask(TEST_UNIT_READY, 0);
  if (ask(MODE_SENSE, 4)[2] & WRITE_PROTECTED) throw new Error('the drive is read-only');
}
