// Just enough HTTP, server-sent events and WebSocket, on bare sockets, for the clients to stay light.
// Text is read as Latin-1, so that a character is a byte.
const net = require("node:net");

const traffic = { bytes: 0 };
const inbox = Buffer.alloc(1 << 16);

/** Calls `take(text)` for as long as it consumes something; it returns how much. */
function connect(port, take) {
  let text = "";
  function callback(size) {
    traffic.bytes += size;
    text += inbox.latin1Slice(0, size);
    for (let used; text && (used = take(text)); ) text = text.slice(used);
  }
  return net.connect({ host: "127.0.0.1", port, noDelay: true, onread: { buffer: inbox, callback } });
}

function write(socket, text) {
  traffic.bytes += text.length;
  socket.write(text, "latin1");
}

/** A connection that stays open: `take` gets all that follows the response's head. */
function hold(port, path, headers, status, take) {
  let opened = false;
  const socket = connect(port, (text) => {
    if (opened) return take(text);
    const end = text.indexOf("\r\n\r\n");
    if (end < 0) return 0;
    if (!text.startsWith(`HTTP/1.1 ${status}`)) throw new Error(`GET ${path} got ${text}`);
    opened = true;
    return end + 4;
  });
  socket.on("close", () => {
    throw new Error(`The server closed ${path}`);
  });
  write(socket, `GET ${path} HTTP/1.1\r\nHost: 127.0.0.1:${port}\r\n${headers}\r\n`);
  return socket;
}

/** Posts one request at a time on a kept connection, and opens another if the server has closed it. */
class Poster {
  #socket = null;
  #queue = [];

  constructor(port) {
    this.port = port;
  }

  /** Resolves to the reply's body. Any refusal ends the run. */
  post(path, body, headers = "") {
    const json = JSON.stringify(body);
    const request =
      `POST ${path} HTTP/1.1\r\nHost: 127.0.0.1:${this.port}\r\n${headers}` +
      `Content-Type: application/json\r\nContent-Length: ${json.length}\r\n\r\n${json}`;
    return new Promise((resolve) => {
      if (this.#queue.push({ path, request, resolve, tries: 0 }) === 1) this.#send();
    });
  }

  #send() {
    const [next] = this.#queue;
    if (++next.tries > 2) throw new Error(`POST ${next.path} got no reply`);
    this.#socket ??= connect(this.port, (text) => this.#take(text))
      .on("error", () => {}) // "close" follows.
      .on("close", () => {
        this.#socket = null;
        if (this.#queue.length) this.#send();
      });
    write(this.#socket, next.request);
  }

  #take(text) {
    const start = text.indexOf("\r\n\r\n") + 4;
    if (start < 4) return 0;
    const end = start + Number(/content-length: (\d+)/i.exec(text.slice(0, start))?.[1] ?? 0);
    if (text.length < end) return 0;
    const { path, resolve } = this.#queue.shift();
    if (!text.startsWith("HTTP/1.1 2")) throw new Error(`POST ${path} got ${text}`);
    resolve(text.slice(start, end));
    if (this.#queue.length) this.#send();
    return end;
  }
}

/** Calls `onData` with the data of each unnamed event. */
function followEvents(port, path, headers, onData) {
  let events = "";
  hold(port, path, headers, 200, (text) => {
    const start = text.indexOf("\r\n") + 2;
    const end = start + parseInt(text, 16);
    if (start < 2 || text.length < end + 2) return 0;
    const whole = (events + text.slice(start, end)).split("\n\n");
    events = whole.pop();
    for (const event of whole) if (event.startsWith("data: ")) onData(event.slice(6));
    return end + 2;
  });
}

/** Calls `onMessage` with each text frame, and returns a function that sends one. */
function openWebSocket(port, path, onMessage) {
  const headers =
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n" +
    `Sec-WebSocket-Key: ${Buffer.alloc(16).toString("base64")}\r\n`;
  const socket = hold(port, path, headers, 101, (text) => {
    if (text.length < 2) return 0;
    const short = text.charCodeAt(1);
    if (text[0] !== "\x81" || short > 126) throw new Error("Expected a whole text frame of under 64 kB");
    const start = short < 126 ? 2 : 4;
    const end = start + (short < 126 ? short : text.charCodeAt(2) * 256 + text.charCodeAt(3));
    if (text.length < start || text.length < end) return 0;
    onMessage(text.slice(start, end));
    return end;
  });
  return (message) => {
    const size = message.length;
    const length = size < 126 ? [0x80 + size] : [0x80 + 126, size >> 8, size & 255];
    // A mask of zeros leaves the message as it is.
    write(socket, String.fromCharCode(0x81, ...length, 0, 0, 0, 0) + message);
  };
}

module.exports = { Poster, followEvents, openWebSocket, traffic };
