const menu = /** @type {HTMLDetailsElement} */ (document.querySelector(".account"));

addEventListener("click", (event) => {
  if (!event.composedPath().includes(menu)) menu.open = false;
});
menu.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary")?.focus();
});
