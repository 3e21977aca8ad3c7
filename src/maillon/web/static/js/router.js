// Addresses such as #/play/3fa9 choose a view. A view is a module's default export.

import { byId, fill, h } from "./dom.js";
import { explain } from "./notices.js";
import { t } from "./shell/words.js";

/**
 * @typedef {object} Visit
 * @property {HTMLElement} root where the view draws itself, with one h1
 * @property {string[]} path the parts of the address after the section's name
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal fires when the user leaves: pass it to requests and listeners
 */
/** @typedef {(visit: Visit) => void | Promise<void>} View */
/**
 * @typedef {object} Section
 * @property {string} name
 * @property {() => string} title
 * @property {() => Promise<{ default: View }>} load
 * @property {boolean} [unlisted] whether it is left out of the top bar
 */

/** @type {Section[]} */
let sections = [];
let current = new AbortController();
/** The address of the view on screen. */
let drawn = "";

/** @param {Section[]} all the first is the home page */
export function startRouter(all) {
  sections = all;
  addEventListener("hashchange", () => {
    byId("view").focus({ preventScroll: true });
    scrollTo(0, 0);
    showRoute();
  });
  return showRoute();
}

/** The name of the section in the address. */
export function sectionName() {
  return location.hash.split(/[/?]/)[1] || sections[0]?.name;
}

/**
 * Whether the user has left a view, which may then no longer change the address. Its signal alone
 * does not tell: the address changes a moment before "hashchange" comes.
 * @param {AbortSignal} signal
 */
function hasLeft(signal) {
  return signal.aborted || location.hash !== drawn;
}

/**
 * Open another address, such as "/lab/bridge".
 * @param {string} address
 * @param {AbortSignal} [signal] that of the view that asks, if it is a view
 */
export function go(address, signal) {
  if (!(signal && hasLeft(signal))) location.hash = address;
}

/** Open another address in place of this one, which Back then skips. @param {string} address @param {AbortSignal} signal */
export function redirect(address, signal) {
  if (!hasLeft(signal)) location.replace(`#${address}`);
}

/** Rewrite the address without redrawing, so that a reload returns here. @param {string} address @param {AbortSignal} signal */
export function keepAddress(address, signal) {
  if (hasLeft(signal) || location.hash === `#${address}`) return;
  try {
    history.replaceState(null, "", `#${address}`);
    drawn = location.hash;
  } catch {
    // Some browsers ration this call, and a held arrow key can use the ration up.
  }
}

/** Draw the view of the present address afresh. */
export async function showRoute() {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  drawn = location.hash;
  const [address, query] = drawn.split("?");
  const section = sections.find(({ name }) => name === sectionName());
  const root = h("div", { class: "view", "aria-busy": true });
  fill(byId("view"), root);
  document.title = `${section?.title() ?? t("lost")} · Maillon`;
  try {
    if (!section) throw new Error(t("noPage"));
    const { default: view } = await section.load();
    const path = address.split("/").slice(2).filter(Boolean);
    if (!signal.aborted) await view({ root, path, query: new URLSearchParams(query), signal });
  } catch (error) {
    const home = h("a", { class: "button primary", href: "#/" }, t("home"));
    const reason = h("p", {}, explain(error));
    fill(root, h("div", { class: "page empty" }, h("h1", {}, t("lost")), reason, home));
  }
  root.setAttribute("aria-busy", "false");
}
