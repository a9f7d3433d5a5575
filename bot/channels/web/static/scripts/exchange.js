// Draws what the person said and the screens that answered it.

import { fetchPicture } from "./api.js";
import { drawButtons } from "./buttons.js";
import { drawCard } from "./card.js";
import { drawChart } from "./chart.js";
import { drawControl } from "./control.js";
import { drawCountdown } from "./countdown.js";
import { element, screenReaderText } from "./dom.js";
import { drawAttachment, drawFilePicker } from "./files.js";
import { drawScale } from "./scale.js";
import { drawCopyable, startLink } from "./sharing.js";
import { drawTable } from "./table.js";
import { drawWork, isProof } from "./work.js";

/** An exchange that is over is drawn with only its links and the buttons that last. */
export function drawExchange({ said, screens }, press, isOver) {
  const last = screens.at(-1);
  const drawn = screens.map((screen) => drawScreen(screen, press, screen === last && !isOver));
  return element(
    "div.exchange",
    { "data-seq": last.seq },
    said && drawUserMessage(said),
    element("article.reply", { tabindex: -1, "aria-label": "Crowdpick" }, drawn),
  );
}

export function drawUserMessage(said) {
  // The page sends these by itself, so a bubble would put words in the person's mouth.
  if (/^\/start( |$)/.test(said)) return element("p.divider", {}, "Start");
  if (isProof(said)) return element("p.divider", {}, "Calculation done");
  return element("p.said", { dir: "auto" }, screenReaderText("You: "), said);
}

function drawScreen(screen, press, isLive) {
  const rows = isLive ? screen.buttons : screen.buttons.map((row) => row.filter((button) => button.lasts || button.url));
  const steps = screen.blocks.some((block) => block.type === "scale") ? (rows[0] ?? []) : [];
  const buttonsOfBlock = (place) => rows.flat().filter((button) => button.card === place);
  const placed = new Set([...steps, ...rows.flat().filter((button) => button.card !== undefined)]);
  const others = rows.map((row) => row.filter((button) => !placed.has(button)));
  const link = isLive && screen.start_link && startLink(screen.start_link);

  function drawBlock(block, place) {
    switch (block.type) {
      case "card":
        return drawCard(block, buttonsOfBlock(place), press);
      case "chart":
        return drawChart(block, buttonsOfBlock(place), press);
      case "control":
        return isLive && drawControl(block, buttonsOfBlock(place), press);
      case "table":
        return drawTable(block);
      case "scale":
        return isLive && drawScale(block, steps, press);
      case "copy":
        return drawCopyable(block);
      case "attachment":
        return drawAttachment(block);
      case "lettering":
        return isLive && drawLettering(block);
      case "work":
        return isLive && drawWork(block, press);
      default:
        return element("p.aside", {}, block.text);
    }
  }

  return element(
    "div.screen",
    { "data-kind": screen.kind },
    screen.lead && drawLead(screen.lead, link),
    link && drawCopyable({ text: link }),
    screen.blocks.map(drawBlock),
    isLive && screen.countdown && drawCountdown(screen.countdown),
    isLive && screen.wants_file && drawFilePicker(press),
    drawButtons(others, press),
  );
}

/** A server that knows its public address names the link too, and once is enough. */
function drawLead(lead, link) {
  const paragraphs = lead.split("\n\n").filter((text) => !(link && text.endsWith(link)));
  return element("div.bubble", {}, paragraphs.map((text) => element("p", { dir: "auto" }, wrapBetweenParts(text))));
}

/** A line such as "Travel · Up to $900" wraps between its parts, not inside one. */
function wrapBetweenParts(paragraph) {
  return paragraph.split(/(\n)/).flatMap((line) => {
    if (!line.includes(" · ")) return line;
    return line.split(/(?<= ·) /).flatMap((part) => [element("span.part", {}, part), " "]);
  });
}

// The size is given so that the page does not jump when the picture arrives.
function drawLettering({ picture, alt }) {
  const image = element("img.lettering", { alt, width: 420, height: 140 });
  image.onload = () => URL.revokeObjectURL(image.src);
  fetchPicture(picture).then((address) => (image.src = address));
  return image;
}
