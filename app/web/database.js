// One IndexedDB object store, as promises.

export class Database {
  #connection = null;

  constructor(name, store) {
    this.name = name;
    this.store = store;
  }

  // Runs `work(store)` in one transaction, and resolves once that has completed.
  async transact(mode, work) {
    const transaction = await this.#begin(mode);
    return new Promise((resolve, reject) => {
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

  async #begin(mode) {
    const begin = async () => {
      this.#connection ??= this.#open();
      return (await this.#connection).transaction(this.store, mode, { durability: "strict" });
    };
    try {
      return await begin();
    } catch {
      // Browsers close the connections of a page that sleeps, or whose storage is cleared.
      this.#connection = null;
      return begin();
    }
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
