// The whole table in one element: the match to watch, and the question to answer.

import { Asking } from "./panels/asking.js";
import { Board } from "./picture/board.js";
import { Card } from "./picture/card.js";
import { fill, html, isCalm, refill, say } from "./dom.js";
import { Follower } from "./follower.js";
import { Log } from "./panels/log.js";
import { Notices } from "./panels/notices.js";
import { Playhead } from "./playhead.js";
import { Question } from "./question.js";
import { Rewind } from "./panels/rewind.js";
import { oddsRow, roster } from "./panels/roster.js";
import { Sky } from "./picture/sky.js";
import { piecesAfter } from "./story.js";
import { icon } from "./symbols.js";
import LAYOUT from "./layout.css" with { type: "text" };
import PANELS from "./panels/panels.css" with { type: "text" };
import PICTURE from "./picture/picture.css" with { type: "text" };

const DOUBLED_TAP_MS = 350;
const BUZZ_MS = 60;

/**
 * Fill an element with the table, and follow the match that a link leads to.
 * With `shared`, one screen holds every seat. Return `{refresh, unmount}`.
 */
export function mountTable(element, link, { shared = false } = {}) {
  const table = new Table(link, shared), shadow = element.shadowRoot ?? element.attachShadow({ mode: "open" });
  const resizing = new ResizeObserver(table.draw), listening = new AbortController();
  let wakeLock = null;

  async function onReturn() {
    table.follower.refresh();
    if (!document.hidden && (wakeLock?.released ?? true)) wakeLock = await navigator.wakeLock?.request().catch(() => null);
  }

  fill(shadow, html("style", {}, LAYOUT + PANELS + PICTURE), table.node);
  resizing.observe(element);
  for (const event of ["visibilitychange", "pageshow", "online"]) addEventListener(event, onReturn, { signal: listening.signal });
  onReturn();
  table.follower.run();
  return {
    refresh: () => table.follower.refresh(),
    unmount() {
      table.follower.stop();
      resizing.disconnect();
      listening.abort();
      wakeLock?.release();
      fill(shadow);
    },
  };
}

class Table {
  draw = () => this.#draw();

  #isShared;
  #ground = null;
  #title = html("p.title");
  #you = html("p.you");
  #headline = html("h1");
  #detail = html("p.detail");
  #odds = html("ul.odds", { "aria-label": "Odds" });
  #roster = html("ul.roster", { "aria-label": "Players" });
  #stage = html("div.stage");
  #sideLog = html("div.past");
  #idle = html("div.idle", {}, icon("jet"), icon("biplane"), html("b", {}, "TALLYHO"));
  #lastAnswer = null;

  constructor(link, isShared) {
    this.#isShared = isShared;
    this.follower = new Follower(link, this.draw);
    this.playhead = new Playhead(this.draw);
    this.question = new Question(this.follower, isShared, this.draw);
    this.board = new Board(this.question, this.draw);
    this.asking = new Asking(this.question);
    this.rewind = new Rewind(this.playhead, this.draw);
    this.notices = new Notices(this.draw);
    this.log = new Log();
    this.side = html("div.side", {}, this.notices.tip, this.asking.node, this.#odds, this.#sideLog, this.#roster);
    this.node = html("div.table", { onclick: () => this.#endAnimation() },
      html("header", {}, this.#title, this.#you, html("div", { role: "status" }, this.#headline, this.#detail)),
      this.#stage, this.notices.alert, this.side);
  }

  #draw() {
    const { follower, question } = this, { match, scene, own } = follower;
    const ground = this.#groundFor(scene, match, this.#isShared ? 0 : own?.seat);
    question.follow(ground);
    this.playhead.follow(follower.steps, !ground || !follower.hasCaughtUp || isCalm() || document.hidden);
    const moment = match ? this.#moment() : {};
    const classes = {
      mapped: ground, card: ground?.card, idling: !match,
      asked: question.key, watching: !own && !this.#isShared, lost: follower.isLost,
    };
    for (const [name, isOn] of Object.entries(classes)) this.node.classList.toggle(name, Boolean(isOn));

    this.#drawHeader(moment);
    this.notices.draw(follower);
    if (this.asking.draw(moment, follower)) this.#callAttention();
    this.#ignoreDoubledTap();
    const odds = moment.isPresent && !question.ask && match.odds || [];
    refill(this.#odds, odds, () => odds.slice(0, 3).map(oddsRow));
    refill(this.#roster, [scene?.era, moment.pieces, moment.isPresent && match], () => match && roster(moment));
    refill(this.#sideLog, Boolean(ground), () => ground && this.log.node);
    refill(this.#stage, [!match, !ground, moment.isWhole], () =>
      match ? [ground ? this.board.node : this.log.node, moment.isWhole && this.rewind.node] : this.#idle);
    if (!match) return;
    this.rewind.draw(follower.steps);
    this.log.draw(moment);
    if (ground) this.board.draw(moment, ground, question);
  }

  #groundFor(scene, match, seat) {
    if (!match || match.tracked === false || !(scene.table || scene.card)) return null;
    if (this.#ground?.scene !== scene) this.#ground = scene.card ? new Card(scene) : new Sky(scene, seat);
    return this.#ground;
  }

  /** Return the match as far as the playhead has come. */
  #moment() {
    const { match, scene } = this.follower, { shown, playing, isAtEnd, isLookingBack } = this.playhead;
    const steps = this.follower.steps.slice(0, shown), isPresent = isAtEnd && !playing;
    return {
      scene, match, steps, playing, isPresent,
      pieces: isPresent ? match.pieces ?? [] : piecesAfter(scene, steps),
      isWhole: match.over && (isPresent || isLookingBack),
      colourOf: piece => scene.pieces?.[piece] ? `--own: ${scene.players[scene.pieces[piece].owner].colour}` : null,
    };
  }

  #drawHeader({ scene, match, steps, isPresent, isWhole }) {
    const { view, own } = this.follower, player = scene?.players[own?.seat];
    const round = isWhole && !isPresent ? steps.at(-1)?.round : match?.round;
    say(this.#title, match ? scene.title + (round ? ` · Round ${round}` + (scene.rounds ? ` of ${scene.rounds}` : "") : "") : "");
    refill(this.#you, [player, own?.letter, !view], () => player
      ? [html("span.tag", { style: `--own: ${player.colour}` }, player.letter), player.name]
      : own ? `Seat ${own.letter}` : view && !this.#isShared && "Watching");
    if (match?.over && !isWhole) return;  // the result waits for the last shot to land
    say(this.#headline, match?.headline ?? (view ? "No match in play" : "Calling the handheld"));
    say(this.#detail, match?.paused ? "The handheld is in a menu." : match ? match.detail : view && "Start or resume one on the handheld.");
  }

  #endAnimation() {
    if (!this.playhead.playing || this.playhead.isLookingBack) return;
    this.playhead.goTo(this.follower.steps.length);
    this.#draw();
  }

  #callAttention() {
    this.side.scrollTop = 0;
    const isUnprompted = Date.now() - (this.#lastAnswer?.at ?? 0) > 1000;
    if (isUnprompted && !this.#isShared && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  }

  /** Take no taps for a moment after an answer, lest the second of two lands on the next question. */
  #ignoreDoubledTap() {
    const { pending } = this.follower;
    if (!pending || pending === this.#lastAnswer?.pending) return;
    clearTimeout(this.#lastAnswer?.timer);
    this.node.classList.add("settling");
    this.#lastAnswer = { pending, at: Date.now(), timer: setTimeout(() => this.node.classList.remove("settling"), DOUBLED_TAP_MS) };
  }
}
