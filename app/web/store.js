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

// Requests finish in order, so the last one's success means that all have their results.
function afterAll(requests, then) {
  if (requests.length) requests.at(-1).onsuccess = then;
  else then();
}

// A connection can be lost after a commit is saved and before we hear so. The commit's receipt, saved with it,
// tells the retry which happened, whatever another tab has written since. Array keys sort after all of the app's.
const RECEIPT_LIFE_MS = 24 * 60 * 60 * 1000;
const newReceipt = () => ["receipt", Date.now(), Math.random()];

function keepReceipt(store, receipt) {
  store.delete(IDBKeyRange.bound(["receipt"], ["receipt", Date.now() - RECEIPT_LIFE_MS]));
  store.put("", receipt);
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
    // A commit that only deletes leaves no receipt, since it must work when storage is full.
    const receipt = writes.some(([, value]) => value !== null) ? newReceipt() : null;
    let matched;
    await database.transact("readwrite", (store, isRetry) => {
      const found = expected.map(([key]) => store.get(key));
      const traces = !isRetry ? [] : receipt ? [store.count(receipt)] : writes.map(([key]) => store.count(key));
      afterAll([...found, ...traces], () => {
        const savedAlready = traces.length > 0 && traces.every(({ result }) => result === (receipt ? 1 : 0));
        matched = savedAlready || expected.every(([, value], index) => asText(found[index].result) === value);
        if (savedAlready || !matched) return;
        for (const [key, value] of writes) value === null ? store.delete(key) : store.put(value, key);
        if (receipt) keepReceipt(store, receipt);
      });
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
