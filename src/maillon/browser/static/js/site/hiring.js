// The page starts the workers that run jobs, when the pool asks. The pool cannot: in Firefox,
// a worker that starts another sometimes hangs for ever.

import { script } from "./scripts.js";

/**
 * @param {MessagePort} work the new worker's line to the pool
 * @param {MessagePort} control tells the pool of a failure, and hears when to end the worker
 */
export function hire(work, control) {
  const worker = new Worker(script("../workers/job.js", import.meta.url), { type: "module" });
  worker.postMessage(null, [work]);
  worker.onerror = (event) => {
    event.preventDefault();
    control.postMessage(event.message ?? "a worker did not start");
  };
  control.onmessage = () => {
    worker.terminate();
    control.close();
  };
}
