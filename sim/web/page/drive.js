// The handheld's drive, kept in IndexedDB: its store, its past, and the players' own files.

const FILES = "files";

const outcome = request => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

export class Drive {
  files = new Map();

  #onTrouble;
  #database = null;
  #turn = null;
  #unstored = new Map();

  /** `onTrouble` is told whether the browser is refusing to store, after each attempt. */
  constructor(onTrouble) {
    this.#onTrouble = onTrouble;
  }

  get isRefusing() { return this.#unstored.size > 0; }

  /** Wait until no other tab has the drive, and read it. If that fails, it lasts only as long as the page. */
  async open() {
    try {
      while (!this.#turn) this.#turn = await takeTurn();
      const opening = indexedDB.open("tallyho", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
      const database = await outcome(opening), store = database.transaction(FILES).objectStore(FILES);
      const [names, contents] = await Promise.all([outcome(store.getAllKeys()), outcome(store.getAll())]);
      this.files = new Map(names.map((name, at) => [name, contents[at]]));
      this.#database = database;  // only now: what could not be read must not be written over
    } catch {
      this.#onTrouble(true);
    }
  }

  /** Store pairs of a name and bytes (or `null`), all or none. What is refused goes with the next. */
  async write(changes) {
    for (const [name, bytes] of changes) {
      if (bytes) this.files.set(name, bytes);
      else this.files.delete(name);
      this.#unstored.set(name, bytes);
    }
    try {
      await this.#commit();
      this.#unstored.clear();
    } catch (error) {
      console.warn(error);
    }
    this.#onTrouble(this.isRefusing);
  }

  #commit() {
    return new Promise((resolve, reject) => {
      const transaction = this.#database.transaction(FILES, "readwrite", { durability: "strict" });
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      for (const [name, bytes] of this.#unstored) {
        if (bytes) transaction.objectStore(FILES).put(bytes, name);
        else transaction.objectStore(FILES).delete(name);
      }
    });
  }
}

/**
 * Return a connection that keeps other tabs waiting, or null if another tab got in first.
 * A database cannot be deleted while it is open. Unlike `navigator.locks`, this works over plain HTTP too.
 */
async function takeTurn() {
  indexedDB.deleteDatabase("tallyho turn");
  const opening = indexedDB.open("tallyho turn");
  let isOurs = false;
  opening.onupgradeneeded = () => { isOurs = true; };
  const connection = await outcome(opening);
  if (!isOurs) connection.close();
  return isOurs ? connection : null;
}
