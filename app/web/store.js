// The player's records: strings by key, for `app/device/indexed_db.py`.

import { Database } from "./database.js";

const database = new Database("bones", "records");
const otherTabs = new BroadcastChannel("bones-records");

// A value that isn't ours reads as text too, so that the app can report it and keep it.
function asText(value) {
  if (value === undefined) return null;
  if (typeof value === "string") return value;
  try {
    return JSON.stringify(value);
  } catch {
    return String(value);
  }
}

// Binary keys sort after every string, so the empty one bounds the empty prefix.
const startingWith = (prefix) =>
  IDBKeyRange.bound(prefix, prefix ? prefix.slice(0, -1) + nextLetter(prefix) : new ArrayBuffer(0), false, true);
const nextLetter = (text) => String.fromCharCode(text.charCodeAt(text.length - 1) + 1);

async function read(ask) {
  let requests;
  await database.transact("readonly", (store) => (requests = ask(store)));
  return requests.map((request) => request.result);
}

const OPERATIONS = {
  async get(key) {
    const [value] = await read((store) => [store.get(key)]);
    return asText(value);
  },

  async keys(prefix) {
    const [keys] = await read((store) => [store.getAllKeys(startingWith(prefix))]);
    return keys;
  },

  async items(prefix) {
    const range = startingWith(prefix);
    const [keys, values] = await read((store) => [store.getAllKeys(range), store.getAll(range)]);
    return keys.map((key, index) => [key, asText(values[index]) ?? "null"]);
  },

  async commit(expected, writes) {
    let matched = true;
    await database.transact("readwrite", (store) => {
      const write = () => writes.forEach(([key, value]) => (value === null ? store.delete(key) : store.put(value, key)));
      const reads = expected.map(([key]) => store.get(key));
      if (!reads.length) return write();
      // Requests finish in order, so the last one's success means that all have their results.
      reads.at(-1).onsuccess = () => {
        matched = expected.every(([, value], index) => asText(reads[index].result) === value);
        if (matched) write();
      };
    });
    if (matched && writes.length) otherTabs.postMessage(writes.map(([key]) => key));
    return matched;
  },
};

export async function run(operation, values) {
  try {
    return JSON.stringify({ value: await OPERATIONS[operation](...JSON.parse(values)) });
  } catch (error) {
    return JSON.stringify({ name: error.name, error: String(error) });
  }
}

export function onChange(callback) {
  otherTabs.onmessage = ({ data }) => callback(data);
}
