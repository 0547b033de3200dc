// What is too large for an address stays in this browser, under a key that the address holds.

const DAYS_KEPT = 180;
const MS_A_DAY = 24 * 60 * 60 * 1000;

const values = new Map();
const keys = new WeakMap();

/** Null where the browser allows no storage. What is kept then lasts until the next reload. */
const database = new Promise((resolve) => {
  const opening = indexedDB.open("stopic");
  opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
  opening.onsuccess = () => resolve(opening.result);
  opening.onerror = () => resolve(null);
});

async function transact(mode, work) {
  const transaction = (await database)?.transaction("kept", mode);
  if (!transaction) return undefined;
  const request = work(transaction.objectStore("kept"));
  return new Promise((resolve) => {
    transaction.oncomplete = transaction.onabort = () => resolve(request.result);
  });
}

function hold(key, value) {
  values.set(key, value);
  keys.set(value, key);
}

/** The key of an object that will not change. Keys sort by age. */
export function keep(value) {
  if (!keys.has(value)) {
    const key = `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;
    hold(key, value);
    transact("readwrite", (store) => store.put(value, key));
  }
  return keys.get(value);
}

/** What `keep` was given, once it has been kept or recalled on this page. */
export const kept = (key) => values.get(key);

export async function recall(key) {
  if (key && !values.has(key)) {
    const value = await transact("readonly", (store) => store.get(key));
    if (value) hold(key, value);
  }
  return kept(key);
}

const oldest = (Date.now() - DAYS_KEPT * MS_A_DAY).toString(36);
transact("readwrite", (store) => store.delete(IDBKeyRange.upperBound(oldest)));
