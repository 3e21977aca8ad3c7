// Addresses that hold a position or a whole game, so that they work in anybody's browser.
//   #/open?size=5&black=c3&to_move=white      a position, which can be written by hand
//   #/open/eJzT8HX3zcz...?node=3              a record, deflated, and the node to show

import { getFile, post } from "./api.js";
import { fromQuery, toQuery } from "./game/address.js";
import { words } from "./i18n.js";
import { redirect } from "./router.js";

const MOST_BYTES = 5 * 2 ** 20;

const t = words({
  broken: {
    en: "This link is damaged. It may have been cut short when it was sent.",
    fr: "Ce lien est abîmé. Il a peut-être été tronqué à l’envoi.",
  },
});

/** @param {string} rest */
function address(rest) {
  return `${location.origin}${location.pathname}#/open${rest}`;
}

/** @param {import("./api.js").Position} position */
export function positionLink(position) {
  /** @type {Record<string, string>} */
  const variant = position.game === "hex" ? {} : { game: position.game };
  return address(`?${toQuery(position, variant)}`);
}

/** A saved game, with its variations and comments. @param {string} id @param {number} node */
export async function gameLink(id, node) {
  const record = await getFile(`/games/${id}/export/sgf`);
  const packed = new Response(record.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return address(
    `/${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}?node=${node}`,
  );
}

/** @param {string} text */
async function recordIn(text) {
  try {
    const letters = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))]);
    const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    const chunks = [];
    for (let size = 0; size <= MOST_BYTES; ) {
      const { value } = await reader.read();
      if (!value) return new Blob(chunks);
      chunks.push(value);
      size += value.length;
    }
  } catch {
    // It is told below, as one that unpacks without end is.
  }
  throw new Error(t("broken"));
}

/** Saves what the address holds as a game of the reader's own. @type {import("./router.js").View} */
export default async function view({ path: [packed], query, signal }) {
  const setup = { ...fromQuery(query), game: query.get("game") ?? "hex" };
  const id = packed
    ? (await post("/import", await recordIn(packed), signal)).games[0]
    : (await post("/games", { setup }, signal)).id;
  const node = /^\d+$/.exec(query.get("node") ?? "");
  redirect(`/analyse/${id}${node ? `/${node}` : ""}`, signal);
}
