/** Events in words, for screen readers and for captions. */

import { inPoints, spoken } from "./cards.js";

/** @import { TableEvent } from "./protocol" */

const list = new Intl.ListFormat("en-GB");

/** "Ada, Ben and Cy" @param {string[]} words */
export const listed = (words) => list.format(words);

/**
 * One sentence, or none for an event that changes nothing to be seen.
 * @param {TableEvent} event
 * @param {string[]} names by seat, as they were before the event
 * @param {number | null} you the listener's seat
 */
export function narrate(event, names, you) {
  const does = (/** @type {number} */ seat, /** @type {string} */ verb) =>
    seat === you ? `You ${verb}` : `${names[seat]} ${verb}s`;
  switch (event.kind) {
    case "hand_dealt":
      return `Hand ${event.hand} is dealt. ${event.direction === "hold" ? "No cards are passed." : `Pass ${event.direction}.`}`;
    case "passes_exchanged":
      return you === null ? "The passes are exchanged." : `You receive the ${listed(event.received[you].map(spoken))}.`;
    case "card_played":
      return event.by === "playout" ? "" : `${does(event.seat, "play")} the ${spoken(event.card)}.`;
    case "trick_taken":
      return `${does(event.seat, "take")} the trick${event.counted.length ? ` and ${inPoints(event.points)}` : ""}.`;
    case "rest_claimed":
      return `${does(event.seat, "take")} the rest.`;
    case "hand_ended": {
      const moon = event.moon === null ? "" : `${does(event.moon, "shoot")} the moon! `;
      return `${moon}Hand ${event.hand} is over. ${names.map((name, seat) => `${name} ${inPoints(event.totals[seat])}`).join(", ")}.`;
    }
    case "match_ended":
      return event.winners.length === 1
        ? `${does(event.winners[0], "win")} the match.`
        : `${listed(event.winners.map((seat) => names[seat]))} share the match.`;
    case "time_ran_out":
      return event.seat === you ? "Your time ran out, so a bot moves for you." : "";
    case "went_away":
      return event.seat === you ? "" : `${names[event.seat]} is away. A bot plays the seat for now.`;
    case "returned":
      return event.seat === you ? "Welcome back." : `${names[event.seat]} is back.`;
    case "seat_left":
      return `${names[event.seat]} ${event.reason === "removed" ? "was removed by a moderator" : "has left"}. A bot plays on.`;
    case "resumed":
      return "Play goes on.";
    default:
      return "";
  }
}
