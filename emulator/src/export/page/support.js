// Starts the page's program if the browser can run it, and otherwise says what is missing.
// Old browsers must be able to parse this file, so it is a script of its own.

(function () {
  /** A module whose one function is a tail call to itself. */
  const TAIL_CALL = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 0, 18, 0, 11];
  const missing = ["WebAssembly", "OffscreenCanvas", "ResizeObserver", "DecompressionStream"].filter(function (name) {
    return typeof Reflect.get(window, name) === "undefined";
  });
  if (missing.indexOf("WebAssembly") < 0 && !WebAssembly.validate(new Uint8Array(TAIL_CALL))) {
    missing.push("WebAssembly tail calls");
  }

  if (missing.length > 0) {
    /** @type {HTMLElement} */ (document.getElementById("problem")).textContent =
      "This game cannot start, as this browser lacks " + missing.join(" and ") +
      ". It plays in Chrome and Edge 112, Firefox 121 and Safari 18.2, or later ones.";
    return;
  }
  const program = document.createElement("script");
  program.type = "module";
  program.text = /** @type {HTMLScriptElement} */ (document.getElementById("program")).text;
  document.body.appendChild(program);
})();
