// Runs before the first paint, in any browser, and so is no module and uses no newer syntax. It sets
// the theme, and starts the script that `data-main` names, or says that the browser is too old.

(function () {
  var root = document.documentElement;
  var own = /** @type {HTMLScriptElement} */ (document.currentScript);
  var darkDevice = matchMedia("(prefers-color-scheme: dark)");

  function chosenTheme() {
    try {
      return JSON.parse(localStorage.getItem("wuzi.theme") || "null");
    } catch (forbidden) {
      return null;
    }
  }

  function applyTheme() {
    var wish = root.getAttribute("data-theme-wish");
    var dark = wish === "dark" || (wish !== "light" && darkDevice.matches);
    var browserBar = document.querySelector("meta[name=theme-color]");
    root.setAttribute("data-theme", dark ? "dark" : "light");
    if (browserBar) browserBar.setAttribute("content", dark ? "#181512" : "#f7f2e8");
  }

  /** @param {string} name */
  function run(name) {
    var script = document.createElement("script");
    script.type = "module";
    script.src = own.src.replace("start.js", name);
    return document.head.appendChild(script);
  }

  function start() {
    run(own.getAttribute("data-main") || "");
  }

  function giveUp() {
    location.replace(own.src.replace("app/start.js", "old-browser.html"));
  }

  /** Whoever has these two has the syntax of the modules too, except that Firefox 89 lacks private methods. */
  function isOf2021() {
    var takesSignal = false;
    var probe = Object.defineProperty({}, "signal", {
      get: function () {
        takesSignal = true;
        return undefined;
      },
    });
    addEventListener("probe", start, probe);
    return (
      takesSignal && CSS.supports("aspect-ratio", "1") && !/Firefox\/89/.test(navigator.userAgent)
    );
  }

  if (!window.CSS || !isOf2021()) return giveUp();
  root.setAttribute("data-theme-wish", chosenTheme() || "auto");
  applyTheme();
  darkDevice.addEventListener("change", applyTheme);
  new MutationObserver(applyTheme).observe(root, { attributeFilter: ["data-theme-wish"] });

  addEventListener("DOMContentLoaded", function () {
    // Of all that `polyfills.js` supplies, every browser gained this last.
    if ("showPopover" in root) start();
    else run("polyfills.js").onload = start;
  });
})();
