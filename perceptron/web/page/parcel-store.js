// Sealed parcels, which are too large for the tab's own storage. A copy of a tab shares them, so each visit
// leases those that it needs, and a parcel goes only when no lease names it.

const LEASE_MILLISECONDS = 7 * 24 * 60 * 60 * 1000;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @template T @param {(parcels: IDBObjectStore, leases: IDBObjectStore) => T} act @returns {Promise<Awaited<T>>} */
async function withStores(act) {
  const opening = indexedDB.open("perceptron-lab-parcels");
  opening.onupgradeneeded = () => {
    for (const name of ["parcels", "leases"]) opening.result.createObjectStore(name);
  };
  const database = await answer(opening);
  const transaction = database.transaction(["parcels", "leases"], "readwrite");
  const written = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const result = act(transaction.objectStore("parcels"), transaction.objectStore("leases"));
  return (await Promise.all([result, written]).finally(() => database.close()))[0];
}

export class ParcelStore {
  #visit = Math.random();
  /** Those that aren't on the disk yet, or can't be. @type {Map<string, string>} */
  #unwritten = new Map();

  /** @param {string[]} names those that the tab's work refers to */
  constructor(names) {
    this.names = new Set(names);
    this.keep({}, names)
      .then(() => withStores(forgetUnleased))
      .catch(() => {});
  }

  /** Fails if the disk is full or forbidden. @param {Record<string, string>} sealed @param {string[]} needed */
  async keep(sealed, needed) {
    for (const [name, text] of Object.entries(sealed)) this.#unwritten.set(name, text);
    this.names = new Set(needed);
    const writing = [...this.#unwritten];
    await withStores((parcels, leases) => {
      for (const [name, text] of writing) parcels.put(text, name);
      leases.put({ needed, until: Date.now() + LEASE_MILLISECONDS }, this.#visit);
    });
    for (const [name] of writing) this.#unwritten.delete(name);
  }

  /** @param {string} name @returns {Promise<string | undefined>} */
  async fetch(name) {
    return this.#unwritten.get(name) ?? withStores((parcels) => answer(parcels.get(name))).catch(() => {});
  }
}

/** @param {IDBObjectStore} parcels @param {IDBObjectStore} leases */
async function forgetUnleased(parcels, leases) {
  const [visits, all] = await Promise.all([answer(leases.getAllKeys()), answer(leases.getAll())]);
  const needed = new Set(all.flatMap((lease) => (lease.until > Date.now() ? lease.needed : [])));
  for (const [index, visit] of visits.entries()) if (all[index].until <= Date.now()) leases.delete(visit);
  for (const name of await answer(parcels.getAllKeys())) if (!needed.has(name)) parcels.delete(name);
}
