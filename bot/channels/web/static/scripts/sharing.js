// Draws a link or other text to copy. Behind a proxy, only the page may know the address that it has.

import { announce } from "./announcer.js";
import { element, isWebAddress } from "./dom.js";

const COPIED_MS = 2500;
const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

export const startLink = (payload) => `${location.origin}/?${new URLSearchParams({ start: payload })}`;

export function drawCopyable({ label, text: url }) {
  const isLink = isWebAddress(url);
  const link = element(isLink ? "p.address.link" : "p.address", {}, url);
  const copyLabel = isLink ? "Copy link" : "Copy";
  const copyButton = element("button.choice", { type: "button", "data-role": "continue", onclick: copy }, copyLabel);
  // A phone has a sheet of its own for sending a link. Closing that sheet is reported as a failure.
  const send = () => navigator.share({ url }).catch(() => {});
  const sendButton = isLink && navigator.share && element("button.choice", { type: "button", onclick: send }, "Send to…");

  async function copy() {
    getSelection().selectAllChildren(link);
    try {
      await navigator.clipboard.writeText(url);
    } catch {
      // Plain HTTP and other sites' frames have no clipboard but this older one.
      if (!document.execCommand("copy")) return;
    }
    copyButton.textContent = "Copied";
    announce("Copied");
    // Otherwise each of two links would go on claiming to be in the clipboard.
    setTimeout(() => (copyButton.textContent = copyLabel), COPIED_MS);
  }

  return element(
    "div.card.start-link",
    {},
    label && element("p.subtitle", {}, label),
    link,
    isLoopback && url.startsWith(location.origin) && element("p.subtitle", {}, "This address works only on this computer, in another browser or a private window."),
    element("div.actions", {}, copyButton, sendButton),
  );
}
