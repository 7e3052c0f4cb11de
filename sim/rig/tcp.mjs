// As much of Ethernet, ARP, IP and TCP as a modelled phone needs to call the board.

const BOARD = 1, WEB_PORT = 80; // the board is 192.168.4.1
const ARP = 0x806, IP = 0x800, TCP = 6;
const FIN = 1, SYN = 2, RESET = 4, ACK = 16;
const ETHERNET_BYTES = 14, IP_BYTES = 20, TCP_BYTES = 20;
const SEGMENTS_OF_1460 = [2, 4, 0x05, 0xb4]; // an option of a SYN
const AIR_MS = 5; // each way
const ACK_MS = 100; // a phone holds back its acknowledgement of a lone segment
const RESEND_MS = 400, MOST_RESENDS = 8;
const NOTHING = Buffer.alloc(0);

const macOf = (host) => [2, 0, 0, 0, 0, host];
const addressOf = (host) => [192, 168, 4, host];
const bytesOf = (short) => [short >> 8, short & 255];

function checksum(bytes) {
  let sum = 0;
  for (let at = 0; at < bytes.length; at += 2) sum += (bytes[at] << 8) + (bytes[at + 1] ?? 0);
  while (sum >> 16) sum = (sum & 0xffff) + (sum >> 16);
  return ~sum & 0xffff;
}

/** The access point's network. It loses no frame, and keeps them in order. */
export class Air {
  #boardMac = Array(6).fill(0);
  #onTheWay = [];
  #connections = new Map(); // by the phone's port

  constructor(radio, clock) {
    this.radio = radio;
    this.clock = clock;
    radio.onFrame = (frame) => this.#carry(() => this.#hear(frame));
  }

  get ms() { return this.clock.nanos / 1e6; }

  after(ms, act) { this.clock.createAlarm(act).schedule(ms * 1e6); }

  connect(host, listener) {
    const port = 32768 + this.#connections.size, connection = new Connection(this, host, port, listener);
    this.#connections.set(port, connection);
    return connection;
  }

  sendSegment(host, segment) {
    const addresses = [...addressOf(host), ...addressOf(BOARD)];
    segment.writeUInt16BE(checksum([...addresses, 0, TCP, ...bytesOf(segment.length), ...segment]), 16);
    const head = Buffer.from([0x45, 0, ...bytesOf(IP_BYTES + segment.length), 0, 0, 0, 0, 64, TCP, 0, 0, ...addresses]);
    head.writeUInt16BE(checksum(head), 10);
    this.#send(host, IP, [...head, ...segment]);
  }

  #send(host, kind, payload) {
    const frame = Buffer.from([...this.#boardMac, ...macOf(host), ...bytesOf(kind), ...payload]);
    this.#carry(() => this.radio.receive(frame));
  }

  /** The clock rings alarms of the same time in reverse, so the order is kept here. */
  #carry(arrive) {
    this.#onTheWay.push(arrive);
    this.after(AIR_MS, () => this.#onTheWay.shift()());
  }

  #hear(frame) {
    const kind = frame.readUInt16BE(12), packet = frame.subarray(ETHERNET_BYTES);
    this.#boardMac = [...frame.subarray(6, 12)];
    if (kind === ARP && packet[27] !== BOARD) {
      const host = packet[27], reply = [0, 1, ...bytesOf(IP), 6, 4, 0, 2];
      this.#send(host, ARP, [...reply, ...macOf(host), ...addressOf(host), ...this.#boardMac, ...addressOf(BOARD)]);
    } else if (kind === IP && packet[9] === TCP) {
      const segment = packet.subarray(IP_BYTES, packet.readUInt16BE(2));
      this.#connections.get(segment.readUInt16BE(2))?.hear(segment);
    }
  }
}

/** A phone's end of a connection. Its `listener` has `onOpen`, `onData` and `onEnd`. */
class Connection {
  #sent = 0; // sequence numbers: our next, the first that is not acknowledged, and the board's next
  #acknowledged = 0;
  #expected = null;
  #owesAck = false;
  #isReset = false;

  constructor(air, host, port, listener) {
    Object.assign(this, { air, host, port, listener });
    this.#sendSurely(SYN);
  }

  write(data) { this.#sendSurely(ACK, data); }

  close() { this.#sendSurely(FIN | ACK); }

  abort() {
    this.#send(RESET | ACK);
    this.#isReset = true;
  }

  hear(segment) {
    const flags = segment[13], sequence = segment.readUInt32BE(4), data = segment.subarray(segment[12] >> 2);
    if (this.#isReset) {
      if (!(flags & RESET)) this.#send(RESET | ACK);
      return;
    }
    if (flags & RESET) {
      this.#isReset = true;
      this.listener.onEnd();
      return;
    }
    this.#acknowledged = Math.max(this.#acknowledged, segment.readUInt32BE(8));
    if (flags & SYN && this.#expected === null) {
      this.#expected = (sequence + 1) >>> 0;
      this.#send(ACK);
      this.listener.onOpen();
    } else if (data.length || flags & (SYN | FIN)) {
      if (sequence === this.#expected) this.#take(data, flags & FIN);
      else this.#send(ACK);
    }
  }

  #take(data, isLast) {
    const expected = this.#expected = (this.#expected + data.length + isLast) >>> 0;
    if (this.#owesAck || isLast) this.#send(ACK);
    else {
      this.#owesAck = true;
      this.air.after(ACK_MS, () => this.#owesAck && this.#expected === expected && this.#send(ACK));
    }
    if (data.length) this.listener.onData(data);
    if (isLast) this.listener.onEnd();
  }

  /** Sends something that counts in the sequence, again and again until it is acknowledged. */
  #sendSurely(flags, data = NOTHING) {
    const sequence = this.#sent, end = this.#sent += data.length || 1;
    const attempt = (left) => {
      if (this.#isReset || this.#acknowledged >= end) return;
      this.#send(flags, data, sequence);
      if (left) this.air.after(RESEND_MS, () => attempt(left - 1));
    };
    attempt(MOST_RESENDS);
  }

  #send(flags, data = NOTHING, sequence = this.#sent) {
    const head = Buffer.from([...Array(TCP_BYTES).fill(0), ...(flags & SYN ? SEGMENTS_OF_1460 : [])]);
    head.writeUInt16BE(this.port, 0);
    head.writeUInt16BE(WEB_PORT, 2);
    head.writeUInt32BE(sequence, 4);
    head.writeUInt32BE(this.#expected ?? 0, 8);
    head.set([head.length << 2, flags, ...bytesOf(0xffff)], 12);
    this.#owesAck = false;
    this.air.sendSegment(this.host, Buffer.concat([head, data]));
  }
}
