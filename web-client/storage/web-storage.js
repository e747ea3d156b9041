// The browser's storage where it is allowed, and this page's memory where it is not.

const PREFIX = "tickproof.";

/** @param {() => Storage} area a function, as even naming a forbidden one throws */
function storeIn(area) {
  /** @type {Map<string, unknown>} */
  const unsaved = new Map();
  return {
    /** @type {(key: string) => any} null if there is nothing readable */
    recall(key) {
      if (unsaved.has(key)) return unsaved.get(key);
      try {
        return JSON.parse(area().getItem(PREFIX + key) ?? "null");
      } catch {
        return null;
      }
    },

    /** @type {(key: string, value: unknown) => boolean} null forgets; false if it is refused */
    remember(key, value) {
      try {
        if (value === null) area().removeItem(PREFIX + key);
        else area().setItem(PREFIX + key, JSON.stringify(value));
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
      return !unsaved.has(key);
    },

    /** @param {string} start */
    keysFrom(start) {
      const keys = [...unsaved.keys()];
      try {
        const own = Object.keys(area()).filter((key) => key.startsWith(PREFIX));
        keys.push(...own.map((key) => key.slice(PREFIX.length)));
      } catch {
        // This page's memory is all that there is.
      }
      return keys.filter((key) => key.startsWith(start));
    },
  };
}

export const { recall, remember, keysFrom } = storeIn(() => localStorage);

/** For what must not outlast the tab. */
export const thisTab = storeIn(() => sessionStorage);
