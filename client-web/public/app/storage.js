// What outlasts the page. Where the browser's storage is full or forbidden, nothing does.

/** @import { RoomId } from "wuzi-protocol" */

/** As many as a player may have unfinished. Past that, the oldest goes. */
const MOST_ROOMS = 100;

/** Kept through a reload, for this tab alone. */
export const inTab = jsonStorage("sessionStorage");
/** Kept for good, and shared by all tabs. */
export const onDevice = jsonStorage("localStorage");

/**
 * A value for each of a few rooms, kept on this device.
 * @template Value
 */
export class StoredByRoom {
  #name;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /**
   * Read afresh each time, since other tabs write too.
   * @returns {Map<RoomId, Value>}
   */
  all() {
    try {
      return new Map(onDevice.get(this.#name));
    } catch {
      return new Map();
    }
  }

  /**
   * @param {RoomId} room
   * @param {Value | null} value Null forgets the room.
   */
  set(room, value) {
    const values = this.all();
    if (value === null) values.delete(room);
    else values.set(room, value);
    onDevice.set(this.#name, [...values].slice(-MOST_ROOMS));
  }
}

/** @param {"sessionStorage" | "localStorage"} area By name, since even reading it can throw. */
function jsonStorage(area) {
  return {
    /**
     * @param {string} name
     * @returns {any} Null if nothing is kept, or it cannot be read.
     */
    get(name) {
      try {
        return JSON.parse(window[area].getItem(`wuzi.${name}`) ?? "null");
      } catch {
        return null;
      }
    },

    /**
     * @param {string} name
     * @param {unknown} value Null forgets.
     * @returns Whether it is kept. If not, what was kept before stays.
     */
    set(name, value) {
      try {
        if (value === null) window[area].removeItem(`wuzi.${name}`);
        else window[area].setItem(`wuzi.${name}`, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}
