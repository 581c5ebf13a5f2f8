// The browser tab's own storage: it outlives a reload or a server restart, and goes when the tab is closed.

// Frames of one page share the tab's storage, so each keeps to its own place.
const frame = Array.from({ length: parent.length }, (_, index) => parent[index]).indexOf(window);

/** @param {string} name */
const place = (name) => `perceptron-lab:${frame < 0 ? "" : frame}:${name}`;

/** @param {string} name */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(place(name)) ?? "null") ?? undefined;
  } catch {
    return undefined; // storage is switched off, as in a sandboxed frame
  }
}

/** @param {string} name @param {unknown} value @returns {boolean} whether it fitted */
export function remember(name, value) {
  try {
    sessionStorage.setItem(place(name), JSON.stringify(value ?? null));
    return true;
  } catch {
    return false;
  }
}
