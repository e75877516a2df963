/** @file What this browser remembers. Where storage is forbidden, it lasts as long as the tab. */

/** Libraries under different paths of one host are kept apart. */
const prefix = `endpaper:${new URL(".", location.href).pathname}:`;

/** @type {Map<string, string | null>} */
const unsaved = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(prefix + name);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string | null} value `null` forgets it.
 */
export function remember(name, value) {
  unsaved.delete(name);
  try {
    if (value === null) localStorage.removeItem(prefix + name);
    else localStorage.setItem(prefix + name, value);
  } catch {
    unsaved.set(name, value);
  }
}

/**
 * Keeps something for this tab alone, until it is closed or `takeBack` is called.
 * @param {string} name
 * @param {unknown} value
 */
export function putBy(name, value) {
  try {
    sessionStorage.setItem(prefix + name, JSON.stringify(value));
  } catch {
    // It was only a convenience.
  }
}

/** @param {string} name */
export function takeBack(name) {
  try {
    const kept = sessionStorage.getItem(prefix + name);
    sessionStorage.removeItem(prefix + name);
    return JSON.parse(kept ?? "null");
  } catch {
    return null;
  }
}
