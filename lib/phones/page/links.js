// The ways to a match that need no network. docs/dev/page.md says what a link is.

import { piecesAfter } from "./story.js";

const TOO_SLOW = 408;

/** The handheld said no, in words for the player. */
export class Refused extends Error {}

/** Return a reply's JSON, or null if it has nothing new. */
export function parsed({ status, text }) {
  if (status >= 500 || status === TOO_SLOW) throw new Error(text);
  if (status >= 400) throw new Refused(text);
  return status === 204 ? null : JSON.parse(text);
}

/** Return a link to firmware in this page, as whoever must decide. `call` gives `{status, text}`. */
export function sharedLink(call) {
  const request = async (method, target) => parsed(await call(method, target));
  async function view(have) {
    const watched = await request("GET", "/view?have=" + have), seat = watched?.match?.asked[0];
    return seat === undefined ? watched : request("POST", "/seat?seat=" + "ABCDEF"[seat]);
  }
  async function answer({ letter, ticket }, numbers) {
    await request("POST", `/answer?seat=${letter}&ticket=${ticket}&pick=${numbers}`);
    return view("");
  }
  return { view, answer, get: target => request("GET", target) };
}

/** Return a link to a finished match, from the replies that `/scene` and `/history` gave for it. */
export function pastLink(scene, chapters) {
  const steps = chapters.flatMap(chapter => chapter.steps), length = chapters.at(-1)?.to ?? 0;
  const match = {
    era: scene.era, length, over: true, round: steps.at(-1)?.round, asked: [],
    headline: steps.flatMap(step => step.calls ?? []).at(-1)?.text ?? "Game over",
    pieces: piecesAfter(scene, steps),
  };
  return {
    view: async have => have ? null : { version: "past", match },
    get: async target => target === "/scene" ? scene : { era: scene.era, to: length, steps },
  };
}
