const menu = /** @type {HTMLDetailsElement} */ (document.querySelector(".account"));

addEventListener("click", (event) => {
  if (!event.composedPath().includes(menu)) menu.open = false;
});
menu.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary")?.focus();
});

// Plain HTTP on a local network has no service workers. The query changes with each release, which renews the worker.
navigator.serviceWorker?.register(`/worker.js?${new URL(".", import.meta.url).pathname}`);
