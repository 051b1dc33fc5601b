// Keeps each Python zip together with the bytecode compiled for it on this device.
// A zip's address holds a hash of its content, so a kept copy is never out of date.

import { Database } from "./database.js";

// Not the records' database: all that is here can be made again.
const database = new Database("bones-bytecode", "zips");
const PATIENCE_MS = 10_000;

// The kept zips by address. Storage that fails or hangs only makes the start slower.
export async function recall(urls) {
  let requests;
  try {
    await Promise.race([
      database.transact("readonly", (store) => (requests = urls.map((url) => store.get(url)))),
      new Promise((_, reject) => setTimeout(reject, PATIENCE_MS)),
    ]);
    return new Map(urls.map((url, index) => [url, requests[index].result]).filter(([, zip]) => zip?.byteLength));
  } catch {
    return new Map();
  }
}

// Stores one zip, and drops those of this site's other versions.
export function keep(url, bytes, { site, current }) {
  return database.transact("readwrite", (store) => {
    store.getAllKeys().onsuccess = ({ target }) => {
      for (const key of target.result) if (key.startsWith(`${site}static/`) && !current.includes(key)) store.delete(key);
    };
    // Not as a Blob, which WebKit refuses to store in a private window.
    store.put(bytes.buffer, url);
  });
}

export function forget() {
  return database.transact("readwrite", (store) => store.clear());
}
