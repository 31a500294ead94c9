// A short message below the page, perhaps with one thing to do about it.

import { button, byId, setText } from "./dom.js";

/** @typedef {{label: string, run: () => void}} Offer */

const SHOWN_MS = 3500;
/** A longer text, or an offer, stays longer. */
const [MS_PER_CHARACTER, OFFER_MS] = [30, 5000];

let timer = 0;

/** An empty text takes the notice away. @param {string} text @param {Offer} [offer] */
export function notify(text, offer) {
  byId("toast").classList.toggle("shown", text !== "");
  setText(byId("notice"), text);
  button("offer").hidden = !offer;
  setText(button("offer"), offer?.label ?? "");
  button("offer").onclick = () => {
    notify("");
    offer?.run();
  };
  clearTimeout(timer);
  const ms = SHOWN_MS + MS_PER_CHARACTER * text.length + (offer ? OFFER_MS : 0);
  if (text) timer = window.setTimeout(() => notify(""), ms);
}
