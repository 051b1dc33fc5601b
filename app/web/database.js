// One IndexedDB object store, as promises.

// Browsers close the connections of a page that sleeps, or whose storage is cleared. These errors follow.
const CONNECTION_LOST = ["InvalidStateError", "UnknownError", "AbortError"];
const RETRY_AFTER_MS = [0, 200, 1000];

export class Database {
  #connection = null;

  constructor(name, store) {
    this.name = name;
    this.store = store;
  }

  // Runs `work(store, isRetry)` in one transaction, and resolves once that has completed.
  // If the connection is lost, `work` runs again on a new one. The earlier try may or may not have been saved.
  async transact(mode, work) {
    for (let retries = 0; ; retries++) {
      const connection = (this.#connection ??= this.#open());
      try {
        return await this.#run(await connection, mode, (store) => work(store, retries > 0));
      } catch (error) {
        // The next try gets a new connection, unless another transaction has opened one already.
        if (this.#connection === connection) this.#connection = null;
        connection.then((opened) => opened.close()).catch(() => {});
        if (!CONNECTION_LOST.includes(error.name) || retries === RETRY_AFTER_MS.length) throw error;
        await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER_MS[retries]));
      }
    }
  }

  #run(connection, mode, work) {
    return new Promise((resolve, reject) => {
      const transaction = connection.transaction(this.store, mode, { durability: "strict" });
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error ?? new DOMException("The write was stopped", "AbortError"));
      try {
        work(transaction.objectStore(this.store));
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    });
  }

  #open() {
    return new Promise((resolve, reject) => {
      const request = indexedDB.open(this.name, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(this.store);
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        const connection = request.result;
        connection.onversionchange = () => connection.close();
        resolve(connection);
      };
    });
  }
}
