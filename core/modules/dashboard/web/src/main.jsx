import "./styles/base.css";
import "./styles/shell.css";
import "./styles/parts.css";
import "./styles/panels.css";

import { render } from "preact";

import { App } from "./app.jsx";
import { connection, listen, signIn } from "./lib/server.js";

// The page's policy refuses all markup made from strings. The charts empty elements that way.
Reflect.get(window, "trustedTypes")?.createPolicy("default", {
  createHTML: (/** @type {string} */ html) => (html === "" ? html : null),
});

// A double-click is one action. Its second click would meet whatever the first has put in that place.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target instanceof Element && event.target.closest("a, button, summary")) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });

if (await signIn()) listen();
else connection.set("locked");
render(<App />, /** @type {HTMLElement} */ (document.getElementById("app")));
