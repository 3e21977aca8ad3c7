// A reviewed game: how it was lost, its graph, its mistakes, and a second try at each.

import { Board } from "../board/board.js";
import { button, link, proved, stone } from "../controls.js";
import { assign, fill, h } from "../dom.js";
import { announceMove, bench, overlaid, pictureOf, titleOf } from "../game/bench.js";
import { verdictOn } from "../game/judgement.js";
import { shareButton } from "../game/share.js";
import { MoveTree } from "../game/tree.js";
import { moveName } from "../game/words.js";
import { colorName, percent } from "../i18n.js";
import { icon } from "../icons.js";
import { announce, cancelled, explain, report } from "../notices.js";
import { keepAddress } from "../router.js";
import { Latest, task } from "../socket.js";
import { Graph } from "./graph.js";
import { errorLayers, isError, LINE_LENGTH, SIGNS } from "./pictures.js";
import { Retry } from "./retry.js";
import { t } from "./words.js";

/** @typedef {import("../models.js").Ply} Ply */
/** @typedef {"own" | "outside"} Which */

const DEEPER_SECONDS = 2;
const TONES = { found: "good", likely: "good", missed: "bad", unsure: "warn", judging: "muted" };

export class Report {
  /** @type {import("../models.js").Reviewed | null} */
  #review = null;
  /** @type {Retry | null} */
  #retry = null;
  /** @type {Which} */
  #engine = "own";
  #working = false;
  #status = h("div", { class: "card stack tight status verdict" });
  #summary = h("div", { class: "stack tight" });
  #list = h("ul", { "aria-label": t("mistakes") });
  #onward = h("div", { class: "row even" });

  /**
   * @param {HTMLElement} root
   * @param {import("../game/session.js").Session} session
   * @param {string | null} outside the outside engine's name
   * @param {boolean} placed whether the address asks for a move, which is then the one to show
   */
  constructor(root, session, outside, placed) {
    const { signal, state } = session;
    this.session = session;
    this.board = new Board(pictureOf(state), {
      main: true,
      signal,
      onCell: (cell) => this.#try(cell),
    });
    this.tree = new MoveTree(session);
    this.tree.followWheel(this.board.svg);
    this.graph = new Graph((node) => node !== session.wanted && session.goTo(node));
    this.reviewing = new Latest(signal);
    this.judging = new Latest(signal);
    session.onChange = (now, before) => {
      if (this.#retry && now.node !== now.nodes[this.#retry.ply.node]?.parent) this.#retry = null;
      if (now.revision !== before.revision) this.#load({}, false);
      announceMove(now, before);
      this.#draw();
    };
    bench(root, this.board, {
      kind: "reviewed",
      head: h("h1", { class: "title stacked" }, titleOf(state)),
      foot: this.graph.element,
      side: [
        this.#status,
        h("section", { class: "card stack tight mistakes" }, this.#summary, this.#list),
        h("div", { class: "card record tall" }, this.tree.list, this.tree.buttons),
        this.#onward,
        outside && button(t("withEngine", { name: outside }), () => this.#again("outside")),
      ],
    });
    this.#load({}, !placed);
  }

  /** @param {Which} engine @param {number} [seconds] */
  #again(engine, seconds) {
    this.#engine = engine;
    this.#load({ again: true, engine, seconds }, true);
  }

  /**
   * @param {{ again?: boolean, engine?: Which, seconds?: number }} options
   * @param {boolean} turn whether to turn to the move that lost, even if the review was saved
   */
  async #load(options, turn) {
    const { session } = this;
    const { id, node } = session.state;
    const label = h("p", { class: "muted" }, t("queued"));
    const bar = h("progress", { "aria-label": t("title") });
    this.#review = this.#retry = null;
    this.#working = true;
    this.graph.set(null);
    fill(this.#summary, label, bar);
    this.#draw();
    try {
      const signal = this.reviewing.next();
      this.#review = await task("review", { game: id, ...options }, signal, ({ done, total }) => {
        turn = true;
        fill(label, t("working", { done, total }));
        bar.value = done / (total || 1);
      });
    } catch (error) {
      if (cancelled(error)) return;
      const again = button(t("startAgain"), () => void this.#load(options, turn));
      fill(this.#summary, h("p", { class: "bad", role: "alert" }, explain(error)), again);
    }
    this.#working = false;
    const review = this.#review;
    if (review) {
      this.graph.set(review);
      fill(
        this.#summary,
        h("h2", { class: "unseen" }, t("mistakes")),
        review.conclusion.map(remark),
        review.exchanged && h("p", { class: "muted small" }, t("exchanged")),
        !review.current && h("p", { class: "warn small" }, t("outdated")),
        !this.#errors.length && h("p", { class: "muted small" }, t("none")),
      );
      announce(review.conclusion.map(({ text }) => text).join(" "));
      const turning = review.plies.find(({ ply }) => ply === review.turning_ply);
      // A reader who has begun to look through the game is left where they are.
      if (turn && turning && session.wanted === node) session.goTo(turning.node);
    }
    this.#draw();
  }

  get #errors() {
    return this.#review?.plies.filter(isError) ?? [];
  }

  /** @param {Ply} ply */
  #lost(ply) {
    return ply.ply === this.#review?.losing_ply;
  }

  #draw() {
    const { state, signal } = this.session;
    if (signal.aborted) return;
    const ply = this.#review?.plies.find(({ node }) => node === state.node);
    keepAddress(`/review/${state.id}/${state.node}`, signal);
    const layers = ply && isError(ply) ? errorLayers(ply) : [];
    this.board.set(
      this.#retry?.picture(state) ?? overlaid({ ...pictureOf(state), legal: [] }, ...layers),
    );
    const signs = this.#errors.map((error) => {
      const kind = `${error.verdict} ${this.#lost(error) ? "losing" : ""}`;
      return /** @type {const} */ ([error.node, { sign: SIGNS[error.verdict], kind }]);
    });
    this.tree.draw(new Map(signs));
    this.graph.point(state.node);
    fill(this.#status, this.#retry ? this.#retryLines(this.#retry) : this.#verdictLines(ply));
    fill(
      this.#list,
      this.#errors.map((error) => this.#mistakeRow(error)),
    );
    const current = this.#list.querySelector("[aria-current]");
    if (current instanceof HTMLElement) reveal(current, this.#list);
    const disabled = this.#working;
    const page = link(t("report"), `/api/games/${state.id}/review`, { download: true });
    fill(
      this.#onward,
      link(t("analyse"), `#/analyse/${state.id}/${state.node}`),
      button(t("deeper"), () => this.#again(this.#engine, DEEPER_SECONDS), { disabled }),
      this.#review ? page : button(t("report"), () => {}, { disabled: true, key: "no report" }),
      shareButton(this.session, true),
    );
  }

  /** @param {Ply | undefined} ply */
  #verdictLines(ply) {
    const { nodes, node, comment } = this.session.state;
    const { move, color, ply: number } = nodes[node];
    if (!move || !color) return h("h2", {}, t("start"));
    const heading = h("h2", {}, stone(color), ` ${number}. ${moveName(move)}`);
    if (!ply) return [heading, this.#review && h("p", { class: "muted" }, t("variation"))];
    const verdict = ply.verdict_proved
      ? proved(t(ply.verdict))
      : h("strong", { class: ply.verdict }, t(ply.verdict));
    const gaveUp = move === "resign" || move === "forfeit";
    const line = ply.line.slice(0, LINE_LENGTH).map(moveName).join(" ");
    const expected = isError(ply) && ply.reason?.kind === "other" && ply.line.length > 1;
    const retry = { kind: "primary", icon: /** @type {const} */ ("undo") };
    return [
      h("div", { class: "spread" }, heading, verdict),
      h(
        "div",
        { class: "stack tight remarks", tabindex: 0, "data-key": "remarks" },
        !ply.explanation.length && h("p", {}, verdictOn(gaveUp ? ply.before : ply.after)),
        ply.explanation.map(remark),
        expected && remark({ text: t("expected", { line }), proved: false }),
        comment && h("p", { class: "written small" }, comment),
      ),
      button(t("retry"), () => this.#startRetry(ply), { ...retry, disabled: !isError(ply) }),
    ];
  }

  /** @param {Ply} ply */
  #mistakeRow(ply) {
    const name = `${ply.ply}. ${moveName(ply.move)}`;
    const open = button(name, () => this.#leaveRetry(ply.node), { kind: "quiet" });
    open.prepend(stone(ply.color));
    open.append(
      this.#lost(ply)
        ? h("span", { class: "small losing" }, t("losing"))
        : h("span", { class: `small ${ply.verdict}` }, t(ply.verdict)),
      ply.verdict_proved
        ? proved(t("provedPart"))
        : h("span", { class: "muted small digits" }, `≈ −${percent(ply.loss ?? 0)}`),
    );
    const retry = button(`${t("retry")}: ${name}`, () => this.#startRetry(ply), {
      icon: "undo",
      bare: true,
      kind: "quiet",
    });
    const current = this.#retry ? ply === this.#retry.ply : ply.node === this.session.state.node;
    return assign(h("li", { "data-key": name }, open, retry), {
      "aria-current": current ? "true" : null,
    });
  }

  /** @param {Ply} ply */
  async #startRetry(ply) {
    this.judging.cancel();
    const before = this.session.state.nodes[ply.node].parent ?? 0;
    await this.session.goTo(before);
    if (this.session.state.node !== before) return;
    this.#retry = new Retry(ply);
    announce(t("challenge", { move: moveName(ply.move), color: colorName(ply.color) }));
    this.#draw();
  }

  /** @param {number} node */
  #leaveRetry(node) {
    this.#retry = null;
    return this.session.goTo(node);
  }

  /** @param {string} move */
  async #try(move) {
    const retry = this.#retry;
    if (!retry || retry.outcome === "judging") return;
    Object.assign(retry, { move, outcome: "judging" });
    this.#draw();
    try {
      const signal = this.judging.next();
      retry.outcome = await retry.judge(move, this.session.state, this.#engine, signal);
      announce(t(retry.outcome, { move: moveName(move) }));
    } catch (error) {
      retry.outcome = null;
      report(error);
    }
    this.#draw();
  }

  /** @param {Retry} retry */
  #retryLines({ ply, move, outcome, succeeded }) {
    const { swap } = this.session.state;
    const next = this.#errors.find(({ node }) => node > ply.node);
    return [
      h("h2", {}, t("challenge", { move: moveName(ply.move), color: colorName(ply.color) })),
      h(
        "p",
        { class: `remarks ${outcome ? TONES[outcome] : ""}` },
        outcome && t(outcome, { move: moveName(move ?? "") }),
      ),
      h(
        "div",
        { class: "row even" },
        swap && button(t("swap"), () => this.#try(swap), { icon: "swap", disabled: succeeded }),
        button(t(succeeded ? "back" : "answer"), () => this.#leaveRetry(ply.node), {
          key: "leave",
        }),
        next &&
          button(t("nextMistake"), () => this.#startRetry(next), {
            kind: succeeded ? "primary" : "",
          }),
      ),
    ];
  }
}

/** A sentence, which wears the sign of a proof only if it is one. @param {import("../models.js").Remark} said */
function remark({ text, proved: certain }) {
  const sign = certain && [icon("proved"), h("span", { class: "unseen" }, `${t("provedPart")}: `)];
  return h("p", { class: `remark small ${certain ? "certain" : ""}` }, sign, text);
}

/** Only the list scrolls, and only if it must. @param {HTMLElement} row @param {HTMLElement} list */
function reveal(row, list) {
  const least = row.offsetTop + row.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(row.offsetTop, Math.max(least, list.scrollTop));
}
