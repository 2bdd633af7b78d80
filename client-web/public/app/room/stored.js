// A value for each of a few rooms, kept on this device so that it outlasts the page.

/** @import { RoomId } from "wuzi-protocol" */

/** As many as a player may have unfinished. Past that, the oldest goes. */
const MOST_ROOMS = 100;

/** @template Value */
export class StoredByRoom {
  #key;

  /** @param {string} name */
  constructor(name) {
    this.#key = `wuzi.${name}`;
  }

  /**
   * Read afresh each time, since other tabs write too.
   * @returns {Map<RoomId, Value>}
   */
  all() {
    try {
      return new Map(JSON.parse(localStorage.getItem(this.#key) ?? "[]"));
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
    try {
      localStorage.setItem(this.#key, JSON.stringify([...values].slice(-MOST_ROOMS)));
    } catch {
      // Without storage, nothing outlasts the page.
    }
  }
}
