// Keeps the exchanges on the page, each once and in order. Only buttons that work are shown.

import { drawExchange } from "./exchange.js";

const MOST_SHOWN = 100;

export const seqOf = (exchange) => exchange.screens.at(-1).seq;

/** A reply that has only plain notices brings no screen, and leaves the earlier one in force. */
export function bringsScreen({ screens }) {
  const last = screens.at(-1);
  return last.kind !== "notice" || last.buttons.length > 0;
}

export class Transcript {
  #shown = [];
  #node;
  #listener;

  /** The listener has `press(button)`, and `dropped(seq)` for an old exchange that made room. */
  constructor(node, listener) {
    this.#node = node;
    this.#listener = listener;
  }

  get seq() {
    return this.#shown.at(-1)?.seq ?? 0;
  }

  get firstNode() {
    return this.#shown[0]?.node;
  }

  get latestNode() {
    return this.#shown.at(-1)?.node;
  }

  /** Returns the screen whose buttons work. Notices may stand below it. */
  get currentScreen() {
    return this.#current?.exchange.screens.at(-1);
  }

  get #current() {
    return this.#shown.findLast((entry) => bringsScreen(entry.exchange));
  }

  /** Returns whether the exchange only changes the panel at the end of the page. */
  isRedraw({ screens }) {
    const panel = this.#shown.at(-1)?.exchange.screens.at(-1).panel;
    return screens.length === 1 && Boolean(panel) && screens[0].panel === panel;
  }

  /** Returns whether the exchange is now the latest one. A push may be overtaken by a reply. */
  add(exchange) {
    const seq = seqOf(exchange);
    if (this.#shown.some((entry) => entry.seq === seq)) return false;
    const isLatest = seq > this.seq;
    if (isLatest && this.isRedraw(exchange)) {
      const redrawn = this.#shown.pop();
      redrawn.node.remove();
      exchange = { ...exchange, said: redrawn.exchange.said };
    }
    this.#insert(exchange, bringsScreen(exchange) && seq > (this.#current?.seq ?? 0));
    this.#retireOthers();
    if (this.#shown.length > MOST_SHOWN) this.#dropOldest();
    return isLatest;
  }

  /** Adds exchanges from the history that the person has asked for, however many are shown. */
  addEarlier(exchanges) {
    for (const exchange of exchanges) this.#insert(exchange, false);
  }

  /** Removes the exchanges up to this number, and returns whether there were any. */
  removeThrough(seq) {
    const removed = this.#shown.splice(0, this.#shown.findLastIndex((entry) => entry.seq <= seq) + 1);
    for (const { node } of removed) node.remove();
    return removed.length > 0;
  }

  clear() {
    this.#shown = [];
    this.#node.replaceChildren();
  }

  #insert(exchange, isLive) {
    const seq = seqOf(exchange);
    const node = drawExchange(exchange, this.#listener.press, !isLive);
    const place = this.#shown.findLastIndex((entry) => entry.seq < seq) + 1;
    this.#node.insertBefore(node, this.#shown[place]?.node ?? null);
    this.#shown.splice(place, 0, { seq, exchange, node, isLive });
  }

  #dropOldest() {
    const { seq, node } = this.#shown.shift();
    node.remove();
    this.#listener.dropped(seq);
  }

  /** Leaves all buttons only on the current screen, and on the one that a push has covered. */
  #retireOthers() {
    const current = this.#current;
    const isCovered = ({ exchange }) => exchange.screens.at(-1).buttons.flat().some(({ id }) => id?.startsWith(`${this.currentScreen.keeps}.`));
    const covered = this.currentScreen?.keeps && this.#shown.findLast(isCovered);
    for (const entry of this.#shown.filter((one) => one.isLive && one !== current && one !== covered)) {
      const node = drawExchange(entry.exchange, this.#listener.press, true);
      entry.node.replaceWith(node);
      Object.assign(entry, { node, isLive: false });
    }
  }
}
