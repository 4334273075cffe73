/** The upper half of each court card's figure, on a card of 100 by 140. The deck turns it about for the lower. */

const GOLD = "#e0a92e";
const SKIN = "#fbe3c4";
const INK = "#1b1e30";

const FACE = `<ellipse cx="50" cy="37" rx="7.5" ry="8.5" fill="${SKIN}"/>`;
const EYES = `<path d="M45.3 36.2q1.5 1.4 3 0m3.4 0q1.5 1.4 3 0" fill="none" stroke="${INK}" stroke-linecap="round"/>`;
const ROBE = `<path d="M30 70.2V62c0-8 7-12.5 14-14.5h12c7 2 14 6.5 14 14.5v8.2z"/>`;

/** @type {Record<string, string>} */
export const FIGURES = {
  K: `${ROBE}
    <path d="M33.5 55.5 43 47h14l9.5 8.5-3 3.5-13.5-6-13.5 6z" fill="${GOLD}"/>
    <path d="M41 29h18l2.5 15q-1 3-4.5 3H43q-3.5 0-4.5-3z" fill="#aeb4c8"/>${FACE}
    <path d="M42.5 39q3 3 7.5 1 4.5 2 7.5-1c.5 7-3 12-7.5 15.5C45.5 51 42 46 42.5 39z" fill="#d9dce8"/>
    <path d="M48 43.7h4" stroke="${INK}" stroke-linecap="round"/>${EYES}
    <path d="M41 31.5 37.5 17l7 6L50 14.5l5.5 8.5 7-6L59 31.5z" fill="${GOLD}"/>
    <path d="m50 23.5 2.2 3-2.2 3-2.2-3z"/>
    <g fill="${GOLD}"><circle cx="37.5" cy="16.5" r="1.7"/><circle cx="50" cy="14" r="1.9"/><circle cx="62.5" cy="16.5" r="1.7"/></g>`,
  Q: `<path d="M50 25c-10 0-12 8-11.5 15 .3 5-3.5 7-3.5 13h30c0-6-3.8-8-3.5-13C62 33 60 25 50 25z" fill="#7a4426" class="hair"/>${ROBE}
    <path d="M47 43h6v4l5 1.5Q55 55 50 55t-8-6.5l5-1.5z" fill="${SKIN}"/>
    <path d="M41 48.5Q44 55.5 50 55.5t9-7" fill="none" stroke="${GOLD}" stroke-width="2.2" stroke-linecap="round" stroke-dasharray="0 3"/>
    ${FACE}${EYES}<path d="M47.8 41.4q2.2-.9 4.4 0-2.2 2.6-4.4 0z" fill="#c41e3a"/>
    <path d="M42 31.5 39.5 22q4.5 3.5 6.5 3 2.5-1.5 4-6.5 1.5 5 4 6.5 2 .5 6.5-3L58 31.5q-8-3-16 0z" fill="${GOLD}"/>
    <path d="M51.5 10.5a4.3 4.3 0 1 0 2.7 5.5 3.3 3.3 0 0 1-2.7-5.5z" fill="${GOLD}"/>`,
  J: `${ROBE}
    <path d="M41 30h18l1.5 12q-1 3-5 2.5h-11q-4 .5-5-2.5z" fill="#c98a35"/>
    <path d="m47 43-8 6.5 6 4.5 5-4 5 4 6-4.5-8-6.5z" fill="#fff"/>${FACE}${EYES}
    <path d="M47.7 41.3q2.3 1.6 4.6 0" fill="none" stroke="${INK}" stroke-linecap="round"/>
    <path d="M53 26c0-7 5-12 14-12.5C66 21 61 26 53 26z" fill="${GOLD}"/>
    <path d="M41.5 32C34 30 36 22.5 46 21.5c9-1 17 2.5 16 6.5q-.7 2.7-3.5 4z"/>
    <path d="M41.5 31.2h17" stroke="${GOLD}" stroke-width="2" stroke-linecap="round"/>
    <path d="M36 54v16m28-16v16" stroke="${GOLD}" stroke-width="1.6"/>`,
};
