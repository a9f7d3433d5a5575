// Runs the conversation, by connecting the outbox and the live stream to the transcript.

import { announce, announceScreens } from "./announcer.js";
import { clearComposer, focusAfterReply, setPlaceholder } from "./composer.js";
import { showConnection } from "./connection.js";
import { byId } from "./dom.js";
import { EarlierButton } from "./earlier.js";
import { EndingWatch } from "./ending.js";
import { LiveStream } from "./live.js";
import { Outbox } from "./outbox.js";
import { seqOf, Transcript } from "./transcript.js";
import * as viewport from "./viewport.js";

export class Chat {
  // The stream also carries this tab's own exchanges, and may deliver one before its reply does.
  #deferred = [];
  #pressed = new Set();
  #transcript = new Transcript(byId("transcript"), {
    press: (button) => this.#press(button),
    dropped: (seq) => this.#earlier.offer(seq + 1),
  });
  #earlier = new EarlierButton((page) => this.#showEarlier(page));
  #outbox = new Outbox(byId("outbox"), {
    delivered: (said, screens) => this.#showReply({ said, screens }),
    changed: () => this.#showSending(),
    failed: (text) => {
      announce(text);
      if (this.#outbox.isEmpty) this.#showDeferred();
    },
  });
  #ending = new EndingWatch({ lastSeq: () => this.#transcript.seq, ended: (seq) => this.#forget(seq) });
  #live = new LiveStream({
    startsAfter: (seq) => this.#ending.note(seq),
    arrived: (exchange) => (this.#outbox.isEmpty ? this.#showIncoming(exchange) : this.#deferred.push(exchange)),
    connected: (isConnected) => {
      showConnection(isConnected);
      if (isConnected) this.#outbox.resume();
    },
  });

  restore({ exchanges, earlier }, startsAfter) {
    this.#earlier.offer(earlier);
    this.#ending.begin(startsAfter);
    if (!exchanges.length) return;
    for (const exchange of exchanges) this.#transcript.add(exchange);
    setPlaceholder(this.#transcript.currentScreen);
    viewport.showStartOf(this.#transcript.latestNode);
    this.#focusOnReply();
    this.#live.listenAfter(this.#transcript.seq);
  }

  say(text) {
    this.#outbox.add({ text }, text);
  }

  #press(button) {
    if (button.file) return this.#outbox.add({ file: button.file }, button.file.name);
    if (button.text) return this.say(button.text);
    const screen = this.#transcript.currentScreen;
    const isControl = Boolean(screen.panel) && button.card !== undefined && !button.lasts;
    // These buttons are about to be replaced, so a second press could only be refused, unless it is another tick.
    const mayBeTick = screen.kind === "question" && button.role === "answer" && !this.#pressed.has(button.id);
    if (this.#outbox.isEmpty) this.#pressed.clear();
    else if (!mayBeTick) return this.#outbox.resume();
    this.#pressed.add(button.id);
    this.#outbox.add({ press: button.id }, isControl ? null : button.label);
  }

  /** Removes all that the page holds of a conversation which ended with this screen. */
  #forget(seq) {
    this.#deferred = this.#deferred.filter((exchange) => seqOf(exchange) > seq);
    if (!this.#transcript.removeThrough(seq)) return;
    this.#earlier.offer(null);
    if (this.#transcript.seq) return;
    clearComposer();
    announce("This chat has been emptied.");
  }

  /** Puts older exchanges above the first one, which stays where it is and takes the focus. */
  #showEarlier({ exchanges, earlier }) {
    const first = this.#transcript.firstNode;
    viewport.keepingInPlace(first, () => {
      this.#transcript.addEarlier(exchanges);
      this.#earlier.offer(earlier);
    });
    first.querySelector(".reply").focus({ preventScroll: true });
    announce(exchanges.length ? "Earlier messages are shown above." : "There are no earlier messages.");
  }

  #showSending() {
    document.body.classList.toggle("sending", !this.#outbox.isEmpty);
    if (byId("outbox").hasChildNodes()) viewport.showEnd();
  }

  #showReply(exchange) {
    // Numbers that do not rise mean a new conversation: the cookie or the database is gone.
    if (seqOf(exchange) <= this.#transcript.seq) {
      this.#transcript.clear();
      this.#earlier.offer(null);
      this.#deferred = [];
    }
    if (!this.#transcript.seq) this.#live.listenAfter(seqOf(exchange));
    if (exchange.said === null && this.#transcript.isRedraw(exchange)) return this.#redraw(exchange);
    this.#transcript.add(exchange);
    const screen = exchange.screens.at(-1);
    setPlaceholder(this.#transcript.currentScreen);
    announceScreens(exchange.screens);
    viewport.showStartOf(this.#transcript.latestNode);
    focusAfterReply(screen, this.#transcript.latestNode.querySelector(".reply"));
    this.#showDeferred();
  }

  /** Redraws a panel so that the control in use keeps its position and the focus. */
  #redraw(exchange) {
    viewport.keepingFocusedControl(() => this.#transcript.add(exchange));
    announce(exchange.screens[0].lead);
    this.#showDeferred();
  }

  #showIncoming(exchange) {
    const before = this.#transcript.latestNode;
    const wasFollowing = !before || viewport.isInView(before);
    const hadFocus = before?.contains(document.activeElement);
    if (!this.#transcript.add(exchange)) return;
    setPlaceholder(this.#transcript.currentScreen);
    announceScreens(exchange.screens);
    if (exchange.said === null) viewport.markTitleIfHidden();
    if (wasFollowing) viewport.showStartOf(this.#transcript.latestNode);
    else viewport.offerToShow(this.#transcript.latestNode);
    if (hadFocus) this.#focusOnReply();
  }

  #showDeferred() {
    for (const exchange of this.#deferred.splice(0)) this.#showIncoming(exchange);
  }

  #focusOnReply() {
    this.#transcript.latestNode.querySelector(".reply").focus({ preventScroll: true });
  }
}
