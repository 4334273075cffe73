/**
 * For server-rendered pages: turns each `<span data-picture="QS" data-badge="13">Q♠</span>` into a picture of the
 * card.
 */

import { cardPicture } from "./deck.js";

for (const holder of document.querySelectorAll("[data-picture]")) {
  const card = holder.getAttribute("data-picture") ?? "";
  if (/^[2-9TJQKA][CDHS]$/.test(card))
    holder.replaceChildren(cardPicture(card, Number(holder.getAttribute("data-badge"))));
}
