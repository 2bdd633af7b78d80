// What a tab keeps through a reload. Without storage, things last as long as the page.

/**
 * @param {string} name
 * @param {unknown} value Null forgets.
 */
export function remember(name, value) {
  try {
    if (value === null) sessionStorage.removeItem(`wuzi.${name}`);
    else sessionStorage.setItem(`wuzi.${name}`, JSON.stringify(value));
  } catch {
    // Storage is full or forbidden.
  }
}

/**
 * @param {string} name
 * @returns {any} Null if nothing is kept.
 */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`wuzi.${name}`) ?? "null");
  } catch {
    return null;
  }
}
