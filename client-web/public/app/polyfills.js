// What browsers from 2021 on may lack, as far as the page uses it. Only those that do load this.

/**
 * @param {object} owner
 * @param {string} name
 * @param {(this: any, ...values: any[]) => unknown} value
 */
function supply(owner, name, value) {
  if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true });
}

supply(Array.prototype, "at", function (index) {
  return this[index < 0 ? this.length + index : index];
});
supply(Array.prototype, "findLastIndex", function (fits) {
  return this.map((/** @type {unknown} */ item) => !!fits(item)).lastIndexOf(true);
});
supply(Array.prototype, "findLast", function (fits) {
  return this[this.findLastIndex(fits)];
});
supply(AbortSignal, "timeout", (ms) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
});
supply(AbortSignal.prototype, "throwIfAborted", function () {
  if (this.aborted) throw new DOMException("", "AbortError");
});
supply(HTMLElement.prototype, "showPopover", function () {
  Object.assign(this.style, { position: "fixed", zIndex: 101 });
});
supply(window, "reportError", (error) => console.error(error));
// Other tabs then learn of a block when they are next loaded.
supply(window, "BroadcastChannel", function () {
  this.postMessage = () => {};
});

if (!CSS.supports("height", "1dvh")) {
  // `100vh` would include what lies behind a phone's address bar.
  const measure = () => document.documentElement.style.setProperty("--screen", `${innerHeight}px`);
  measure();
  addEventListener("resize", measure);
}

if (!("showModal" in document.createElement("dialog"))) {
  document.documentElement.classList.add("without-dialogs");
  supply(HTMLElement.prototype, "showModal", function () {
    const opener = document.activeElement;
    const backdrop = Object.assign(document.createElement("div"), { className: "backdrop" });
    backdrop.onclick = () => this.close();
    const open = new AbortController();
    const focusFirst = () =>
      (this.querySelector("[autofocus]") ?? this.querySelector("button")).focus();
    const isOnTop = () => [...document.querySelectorAll("dialog[open]")].at(-1) === this;
    addEventListener("keydown", ({ key }) => key === "Escape" && isOnTop() && this.close(), open);
    addEventListener(
      "focusin",
      ({ target }) => this.contains(target) || (isOnTop() && focusFirst()),
      open,
    );
    this.close = (returnValue = "") => {
      if (open.signal.aborted) return;
      Object.assign(this, { returnValue, open: false });
      open.abort();
      backdrop.remove();
      this.dispatchEvent(new Event("close"));
      if (opener instanceof HTMLElement) opener.focus();
    };
    this.open = true;
    this.before(backdrop);
    for (const [name, value] of Object.entries({ open: "", role: "dialog", "aria-modal": "true" }))
      this.setAttribute(name, value);
    focusFirst();
  });
}
