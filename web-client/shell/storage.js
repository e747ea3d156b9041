// The browser's storage where it is allowed, and this page's memory where it is not.

const PREFIX = "tickproof.";

/** @param {() => Storage} area a function, as even naming a forbidden one throws */
function shelf(area) {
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

    /** @type {(key: string, value: unknown) => void} null forgets */
    remember(key, value) {
      try {
        if (value === null) area().removeItem(PREFIX + key);
        else area().setItem(PREFIX + key, JSON.stringify(value));
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}

export const { recall, remember } = shelf(() => localStorage);

/** For what must not outlast the tab. */
export const thisTab = shelf(() => sessionStorage);
