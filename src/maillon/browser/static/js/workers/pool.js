// Sharing a few workers among a tab's jobs. Each worker is a whole Python, so there is one for the
// short jobs, and one more for each long job only while it is needed.

const MOST_LONG_JOBS = 2;
/** How long a job may take to heed its stop, before its worker is replaced. */
const GRACE_MS = 3000;
const SPARE_KEPT_MS = 30_000;
/** WebAssembly never gives memory back, so a worker that has grown this large is replaced. */
const MOST_IDLE_BYTES = 128 * 2 ** 20;

/**
 * @typedef {object} Job
 * @property {number} number
 * @property {Uint8Array} job
 * @property {boolean} long
 * @property {number} rank 0 runs to its end; a higher one gives way to a lower
 * @property {(progress: Uint8Array) => void} hear
 * @property {(outcome: Uint8Array | null) => void} resolve
 * @property {(error: Error) => void} reject
 */
/** @typedef {{ work: MessagePort, control: MessagePort, ready: boolean, job?: Job, ticket: string, timer?: number }} Hand */

export class Pool {
  /** @type {Job[]} */
  #waiting = [];
  /** @type {Set<Hand>} */
  #hands = new Set();

  /**
   * @param {import("./python.js").Parts} parts
   * @param {(suffix: string, file: Uint8Array) => Promise<void>} keep stores a file of a job's
   */
  constructor(parts, keep) {
    this.parts = parts;
    this.keep = keep;
  }

  /** How many jobs are running, and how many are waiting. */
  get load() {
    return [this.#busy.length, this.#waiting.length];
  }

  /** @param {Omit<Job, "resolve" | "reject">} job @returns {Promise<Uint8Array | null>} */
  run(job) {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ ...job, resolve, reject });
      this.#waiting.sort((one, other) => one.rank - other.rank);
      this.#share();
    });
  }

  /** Nobody wants this job's outcome any more. @param {number} number */
  cancel(number) {
    this.#waiting.find((job) => job.number === number)?.resolve(null);
    this.#waiting = this.#waiting.filter((job) => job.number !== number);
    for (const hand of this.#busy.filter(({ job }) => job?.number === number)) {
      URL.revokeObjectURL(hand.ticket);
      hand.timer = setTimeout(() => this.#replace(hand), GRACE_MS);
    }
  }

  /** Start a worker ahead of its first job. */
  prepare() {
    if (this.#hands.size === 0) this.#hire();
  }

  get #busy() {
    return [...this.#hands].filter(({ job }) => job);
  }

  #share() {
    // A long job that has been cancelled, and so has a timer, is about to free its worker.
    const long = () => this.#busy.filter(({ job, timer }) => job?.long && !timer).length;
    const next = () => this.#waiting.find((job) => !job.long || long() < MOST_LONG_JOBS);
    for (const hand of this.#hands) {
      const job = hand.ready && !hand.job && next();
      if (job) this.#start(hand, job);
    }
    const job = next();
    if (!job) return;
    if (this.#hands.size <= long()) this.#hire();
    const lesser = this.#busy.find((hand) => (hand.job?.rank ?? 0) > job.rank);
    if (lesser) URL.revokeObjectURL(lesser.ticket);
  }

  /** @param {Hand} hand @param {Job} job */
  #start(hand, job) {
    this.#waiting.splice(this.#waiting.indexOf(job), 1);
    clearTimeout(hand.timer);
    Object.assign(hand, { job, timer: undefined, ticket: URL.createObjectURL(new Blob()) });
    hand.work.postMessage({ job: job.job, ticket: hand.ticket });
  }

  #hire() {
    const [work, control] = [new MessageChannel(), new MessageChannel()];
    postMessage({ hire: true }, { transfer: [work.port2, control.port2] });
    /** @type {Hand} */
    const hand = { work: work.port1, control: control.port1, ready: false, ticket: "" };
    this.#hands.add(hand);
    hand.work.postMessage(this.parts);
    hand.work.onmessage = ({ data }) => {
      if (data.progress) hand.job?.hear(data.progress);
      // Whoever hears of this file asks for it in a later transaction than this one.
      else if (data.file) this.keep(data.suffix, data.file);
      else this.#free(hand, data.outcome, data.memory);
    };
    hand.control.onmessage = ({ data: failure }) => {
      const error = new Error(failure);
      // If it cannot start, another would fail too.
      for (const job of hand.ready ? [hand.job] : this.#waiting.splice(0)) job?.reject(error);
      this.#dismiss(hand);
    };
  }

  /** @param {Hand} hand @param {Uint8Array} outcome @param {number} memory */
  #free(hand, outcome, memory) {
    hand.job?.resolve(outcome);
    if (memory > MOST_IDLE_BYTES) return this.#replace(hand);
    URL.revokeObjectURL(hand.ticket);
    clearTimeout(hand.timer);
    const retire = () => [...this.#hands].some(isOther) && this.#dismiss(hand);
    const isOther = (/** @type {Hand} */ other) => other !== hand && !other.job?.long;
    Object.assign(hand, { ready: true, job: undefined, timer: setTimeout(retire, SPARE_KEPT_MS) });
    this.#share();
  }

  /** @param {Hand} hand */
  #replace(hand) {
    this.#dismiss(hand);
    this.prepare();
  }

  /** @param {Hand} hand */
  #dismiss(hand) {
    hand.work.onmessage = hand.control.onmessage = null; // it may yet speak before it is ended
    hand.work.close();
    hand.control.postMessage("end");
    hand.job?.resolve(null);
    URL.revokeObjectURL(hand.ticket);
    clearTimeout(hand.timer);
    this.#hands.delete(hand);
    this.#share();
  }
}
