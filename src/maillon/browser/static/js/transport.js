// The way to the workbench: on the static site, a worker. This takes the server's file's place.

import { INFO } from "./site/build.js";
import { hire } from "./site/hiring.js";
import { rasterised } from "./site/pictures.js";
import { script } from "./site/scripts.js";
import { showFailure, showLoading, showReady, showStanding } from "./site/status.js";
import { keepUpToDate } from "./site/updates.js";
import { t } from "./site/words.js";

/** @typedef {{ method: string, headers: Record<string, string>, body?: Blob | string, signal?: AbortSignal }} Sent */

/** Copying the site for use offline waits this long, so as not to delay the first move. */
const FIRST_MOVE_MS = 5000;

/** The calls that wait for their answers. @type {Map<number, (response: Response) => void>} */
const calls = new Map();
let lastNumber = 0;
let ready = false;
/** Why the workbench is out of action, if it is. @type {string | undefined} */
let failure;
/** @type {(text: string) => void} */
let hearTask = () => {};

const worker = new Worker(script("workers/bench.js", import.meta.url), { type: "module" });
worker.onerror = (event) => fail(event.message ?? "bench.js");
worker.onmessage = ({ data, ports }) => {
  if (data.said) hearTask(data.said);
  else if (data.answer) {
    const { number, status, name, type, content } = data.answer;
    if (status !== 200) console.error(`Failed to load resource: a status of ${status}`);
    calls.get(number)?.(response(content, name, type, status));
  } else if (data.loading) showLoading(data.loading);
  else if (data.standing) showStanding(data.standing);
  else if (data.hire) hire(ports[0], ports[1]);
  else if (data.failed) fail(data.failed);
  else {
    ready = true;
    showReady();
    setTimeout(keepUpToDate, FIRST_MOVE_MS);
  }
};
showLoading({ done: 0, total: 0 });

/** @param {string} reason */
function fail(reason) {
  failure = reason;
  showFailure(reason);
  keepUpToDate();
  for (const answer of calls.values()) answer(outOfAction());
}

function outOfAction() {
  return new Response(JSON.stringify({ error: t("stopped") }), { status: 503 });
}

/** @param {BodyInit} content @param {string} name @param {string} type */
function response(content, name, type, status = 200) {
  const headers = { "Content-Type": type, "Content-Disposition": `filename="${name}"` };
  return new Response(content, { status, headers });
}

/** Make a call. @param {string} path under /api @param {Sent} sent @returns {Promise<Response>} */
export async function exchange(path, sent) {
  if (path === "/info" && !ready) return new Response(JSON.stringify(INFO));
  const picture = /^\/games\/(\w+)\/export\/png\b/.exec(path);
  if (!picture) return call(path, sent);
  const drawn = await call(path.replace("/png", "/svg"), sent);
  if (!drawn.ok) return drawn;
  return response(await rasterised(await drawn.blob()), `maillon-${picture[1]}.png`, "image/png");
}

/** @param {string} path @param {Sent} sent @returns {Promise<Response>} */
async function call(path, { method, headers, body, signal }) {
  const bytes = body instanceof Blob ? await body.arrayBuffer() : new TextEncoder().encode(body);
  signal?.throwIfAborted();
  if (failure) return outOfAction();
  const number = ++lastNumber;
  const [language, colours] = [headers["Maillon-Language"], headers["Maillon-Colours"]];
  worker.postMessage({ call: { number, method, path, body: bytes, language, colours } });
  const over = new AbortController();
  return new Promise((resolve, reject) => {
    calls.set(number, resolve);
    const abort = () => {
      worker.postMessage({ abort: number });
      reject(signal?.reason);
    };
    signal?.addEventListener("abort", abort, { signal: over.signal });
  }).finally(() => {
    calls.delete(number);
    over.abort();
  });
}

/**
 * Open the channel of the tasks. It never breaks.
 * @param {() => void} opened
 * @param {(text: string) => void} hear
 * @returns {(text: string) => void} what sends a message
 */
export function channel(opened, hear) {
  let open = false;
  hearTask = hear;
  queueMicrotask(() => {
    open = true;
    opened();
  });
  return (task) => open && worker.postMessage({ task });
}

/**
 * Open a book or a sheet in a tab of its own. Call it during the click, or the tab is blocked.
 * @param {string} path under /api
 * @param {Record<string, string>} headers
 */
export async function showDocument(path, headers) {
  const tab = open("document.html");
  if (!tab) throw new Error(t("blocked"));
  const listening = new Promise((resolve) => {
    addEventListener("message", ({ source }) => source === tab && resolve(null));
  });
  const answer = await call(path, { method: "GET", headers });
  if (!answer.ok) {
    tab.close();
    throw new Error((await answer.json()).error);
  }
  await listening;
  tab.postMessage(await answer.text(), location.origin);
}
