// The limits, boards and words of `tallyho image`, which the build writes into the page.

export const RULES = JSON.parse(document.getElementById("rules").textContent);

/** An error whose message is for the user. */
export class Refusal extends Error {}

export function refusal(file, reason, blanks = {}) {
  const words = RULES.refusals[reason].replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
  return new Refusal(`${file.name}: ${words}`);
}
