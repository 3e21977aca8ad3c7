// A worker that runs jobs. The page hands it a line to the pool, on which the first message is
// Python's parts, and each of the others a job.

import { copied, startPython } from "./python.js";

/** @type {MessagePort} */
let pool;
let ticket = "";

const host = {
  // A busy worker hears no message, and plain hosts allow no shared memory. But it can ask for an
  // address, and whoever made that address can revoke it at any time.
  stopped() {
    try {
      const request = new XMLHttpRequest();
      request.open("GET", ticket, false);
      request.send();
      return request.status !== 200;
    } catch {
      return true;
    }
  },
  /** @param {unknown} progress */
  report: (progress) => pool.postMessage({ progress: copied(progress) }),
  /** @param {string} suffix @param {unknown} content */
  keep: (suffix, content) => pool.postMessage({ suffix, file: copied(content) }),
};

self.onmessage = ({ ports }) => {
  [pool] = ports;
  pool.onmessage = start;
};

/** @param {MessageEvent} message */
async function start({ data: parts }) {
  try {
    const python = await startPython(parts);
    const worker = python.pyimport("maillon.browser.worker").Worker(host, "/downloads");
    pool.onmessage = ({ data }) => {
      ticket = data.ticket;
      const pickled = worker.run(data.job);
      pool.postMessage({ outcome: copied(pickled), memory: python._module.HEAPU8.length });
      pickled.destroy();
    };
    pool.postMessage({ ready: true });
  } catch (error) {
    reportError(error);
  }
}
