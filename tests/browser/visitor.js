// One person at one page, who sees and does only what a person could.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** Generous, since only a failing test ever waits this long. */
export const PATIENCE_MS = 30_000;

export class Visitor {
  #console = [];
  #expected = [];

  constructor(page) {
    this.page = page;
    page.on("console", (message) => this.#console.push(message.text()));
    page.on("pageerror", (error) => this.#console.push(error.stack));
  }

  /** The browser itself logs a refused request or a failed socket, which some tests bring about. */
  expectInConsole(pattern) {
    this.#expected.push(pattern);
  }

  complaints() {
    return this.#console.filter((text) => !this.#expected.some((pattern) => pattern.test(text)));
  }

  async newTab(path) {
    const tab = new Visitor(await this.page.context().newPage());
    tab.#console = this.#console;
    await tab.page.goto(path);
    return tab;
  }

  /** Makes an account without the form, and opens the lobby with it. */
  async register(origin, name, password) {
    await this.page.request.post("/api/register", {
      headers: { Origin: origin },
      data: { name, password },
    });
    await this.page.goto("/");
    await this.sees(name, "header");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  click(name) {
    return this.button(name).click();
  }

  /** Waits for a text in the part of the page that `within` selects. */
  sees(text, within = "main") {
    return this.page.locator(within).getByText(text).filter({ visible: true }).first().waitFor();
  }

  isTold(text) {
    return this.sees(text, ".toast");
  }

  point(at) {
    return this.page.locator(`[data-point="${at}"]`);
  }

  /** Waits for what a screen reader says of a point. */
  seesAt(at, fact) {
    return this.page.locator(`[data-point="${at}"][aria-label*="${fact}"]`).waitFor();
  }

  /** Accepts the invitation on show, in any language. */
  takeSeat() {
    return this.page.locator(".prompt .primary").click();
  }

  awaitTurn() {
    return this.page.locator(".prompt.turn, .prompt.question").waitFor();
  }

  /** Waits for the turn, clicks, and waits for the server to confirm the stone. */
  async play(...points) {
    for (const at of points) {
      await this.awaitTurn();
      await this.point(at).click();
      await this.page
        .locator(".move-list")
        .getByText(new RegExp(` ${at}$`))
        .waitFor({ state: "attached" });
    }
  }

  /** The colour of each stone, by point. */
  stones() {
    return this.page.locator("[data-point]").evaluateAll((cells) => {
      const facts = cells.map((cell) => cell.getAttribute("aria-label").split(", "));
      return Object.fromEntries(facts.filter(([, colour]) => /Black|White/.test(colour)));
    });
  }

  /** Waits until the board holds exactly these moves. */
  seesMoves(moves) {
    const expected = Object.fromEntries(moves.map((at, ply) => [at, ply % 2 ? "White" : "Black"]));
    return eventually(async () => assert.deepEqual(await this.stones(), expected));
  }

  /** The canvas's red, green and blue at a point, or `right` cells beside it. */
  colourAt(at, right = 0) {
    return this.point(at).evaluate((cell, shift) => {
      const canvas = document.querySelector(".board canvas");
      const [board, box] = [canvas, cell].map((element) => element.getBoundingClientRect());
      const scale = canvas.width / board.width;
      const x = (box.left + box.width * (0.5 + shift) - board.left) * scale;
      const y = (box.top + box.height / 2 - board.top) * scale;
      // Reading a copy keeps the browser from advising on how to read the original.
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy.drawImage(canvas, Math.floor(x), Math.floor(y), 1, 1, 0, 0, 1, 1);
      return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    }, right);
  }

  async roomId() {
    await this.page.locator(".seat").first().waitFor();
    return new URL(this.page.url()).pathname.split("/").at(-1);
  }

  async clockSeconds(seat) {
    const [minutes, seconds] = (await this.page.locator(".clock").nth(seat).textContent()).split(
      ":",
    );
    return minutes * 60 + Number(seconds);
  }
}

/** Repeats a check until it passes, for what has no event to wait for. */
export async function eventually(check) {
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

/** Two players, each a visitor or a script, play the moves in turn. */
export async function alternate(first, second, moves) {
  for (const [ply, at] of moves.entries()) await (ply % 2 ? second : first).play(at);
}

/** Black makes five along row 8. */
export const BLACK_WINS = "h8 h9 i8 i9 j8 j9 k8 a1 l8".split(" ");
