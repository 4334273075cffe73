// A classic script that blocks the first paint, so that a chosen theme never flashes.
// Any radio or select named "theme" (values "light", "dark" and "system") shows and changes the choice.
{
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const show = () => {
    const theme = localStorage.getItem("theme") ?? "system";
    const systemTheme = systemIsDark.matches ? "dark" : "light";
    document.documentElement.dataset.theme = theme === "system" ? systemTheme : theme;
    for (const control of document.querySelectorAll("[name=theme]")) {
      if (control instanceof HTMLInputElement) control.checked = control.value === theme;
      if (control instanceof HTMLSelectElement) control.value = theme;
    }
  };
  show();
  addEventListener("DOMContentLoaded", show);
  addEventListener("storage", show);
  systemIsDark.addEventListener("change", show);
  addEventListener("change", ({ target }) => {
    if ((target instanceof HTMLInputElement || target instanceof HTMLSelectElement) && target.name === "theme") {
      localStorage.setItem("theme", target.value);
      show();
    }
  });
}
