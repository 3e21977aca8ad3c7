// #/templates: draw a connection and its carrier, and the solver judges each change.

import { Board } from "../board/board.js";
import { button, choice, field, link, numberField, proved, stone } from "../controls.js";
import { assign, fill, h, stylesheet } from "../dom.js";
import { bench } from "../game/bench.js";
import { placeName } from "../game/words.js";
import { announce, cancelled, explain, report } from "../notices.js";
import { keepAddress } from "../router.js";
import { Latest, task } from "../socket.js";
import { catalogue, catalogueField, diagramDialog } from "./catalogue.js";
import {
  EXAMPLES,
  example,
  LADDERS,
  LARGEST,
  MOST_ENDS,
  question,
  readDesign,
  tidy,
  toggled,
  writeDesign,
} from "./design.js";
import drill from "./drill.js";
import { Finds } from "./finds.js";
import { History } from "./history.js";
import { t, templateName } from "./words.js";

/** @typedef {import("../models.js").TemplateVerdict} Verdict */

await stylesheet("css/templates.css");

/** @type {import("../router.js").View} */
export default function view(visit) {
  return visit.path[0] === "drill" ? drill(visit) : editor(visit);
}

/** @type {import("../router.js").View} */
function editor({ root, query, signal }) {
  const history = new History(readDesign(query));
  /** @type {Verdict | null} */
  let verdict = null;
  /** @type {"carrier" | "black" | "intrude"} */
  let tool = "carrier";
  /** A line of play on show: White's move first, then in turn. @type {string[]} */
  let line = [];
  let note = "";
  /** @type {import("../models.js").CatalogueEntry[]} */
  let entries = [];
  const judging = new Latest(signal);
  const finds = new Finds(signal, change);
  const board = new Board(history.design, { signal, onCell: use });
  const [actions, form, result] = [
    h("div", { class: "card stack tight" }),
    h("div", { class: "card stack" }),
    h("div", { class: "card stack tight verdict", tabindex: 0 }),
  ];

  /** @param {string} cell */
  function use(cell) {
    if (tool === "intrude") show([cell, verdict?.answers?.[cell] ?? []].flat());
    else change(toggled(history.design, tool, cell));
  }

  /** @param {string[]} moves */
  function show(moves) {
    line = String(moves) === String(line) ? [] : moves;
    if (line.length === 2) announce(t("answer", { move: line[0], reply: line[1] }));
    draw();
  }

  /** @param {import("./design.js").Design} next */
  function change(next) {
    history.edit(tidy(next));
    judge();
  }

  /** @param {number} cols @param {number} rows */
  function resize(cols, rows) {
    history.resize(cols, rows);
    judge();
  }

  /** @param {-1 | 1} step */
  function go(step) {
    history.go(step);
    judge();
  }

  /** @param {boolean} [minimise] whether the design is first cut down to a minimal carrier */
  async function judge(minimise = false) {
    const { design } = history;
    const lacking = !design.ladder && design.ends[0] === design.ends[1];
    const asking = judging.next();
    [verdict, line, note] = [null, [], t(lacking ? "twoEnds" : "judging")];
    redraw();
    if (lacking) return;
    try {
      verdict = await task("template", { ...question(design), minimise }, asking);
      if (minimise) history.edit({ ...design, carrier: verdict.carrier });
      announce(verdict.valid === null ? t("unknown") : headline(verdict));
    } catch (error) {
      if (cancelled(error)) return;
      note = explain(error);
    }
    redraw();
  }

  function redraw() {
    keepAddress(`/templates?${writeDesign(history.design)}`, signal);
    finds.follow(history.design);
    draw();
    drawForm();
  }

  /** @param {Verdict} verdict */
  function headline({ valid, distance }) {
    if (!history.design.ladder) return t(valid ? "holds" : "fails");
    return t(valid ? "escapesAll" : "escapeFails", { distance: distance ?? 0 });
  }

  function drawForm() {
    const { design } = history;
    const { cols, rows, black, ends } = design;
    const names = /** @type {(keyof typeof EXAMPLES)[]} */ (Object.keys(EXAMPLES));
    /** @typedef {{ currentTarget: HTMLSelectElement }} Chosen */
    const endField = (/** @type {number} */ index) => {
      const options = [...(index > 1 ? [""] : []), ...black, "south", "north"].map((value) =>
        h(
          "option",
          { value, selected: value === (ends[index] ?? "") },
          value ? placeName(value) : "–",
        ),
      );
      const onchange = (/** @type {Chosen} */ { currentTarget }) =>
        change({ ...design, ends: ends.toSpliced(index, 1, currentTarget.value) });
      const select = h("select", { "data-key": `end ${index}`, onchange }, options);
      return field(t(index > 1 ? "and" : index ? "to" : "from"), select);
    };
    const endCount = Math.min(MOST_ENDS, ends.length + Number(black.length > 1));
    const goals = [null, ...LADDERS].map((row) =>
      h(
        "option",
        { value: row ?? "", selected: row === (design.ladder ?? null) },
        row ? t("ladder", { row }) : t("connection"),
      ),
    );
    const setGoal = (/** @type {Chosen} */ { currentTarget }) =>
      change({ ...design, ladder: Number(currentTarget.value) });
    /** @type {[typeof tool, import("../dom.js").Child][]} */
    const tools = [
      ["carrier", [h("span", { class: "swatch tone-0" }), t("carrier")]],
      ["black", [stone("black"), t("stone")]],
      ["intrude", [stone("white"), t("intrude")]],
    ];
    const examples = names.map((name) => button(t(name), () => change(example(name))));
    fill(
      actions,
      choice(t("tool"), tools, tool, (value) => {
        tool = value;
        show([]);
      }),
      h(
        "div",
        { class: "row even" },
        button(t("minimise"), () => judge(true), { disabled: !verdict?.spare.length }),
        button(t("find"), () => void finds.start(design)),
        button(t("diagram"), () => diagramDialog(verdict?.diagram ?? "", change)),
      ),
      h(
        "div",
        { class: "row even" },
        button(t("undo"), () => go(-1), { disabled: !history.can(-1) }),
        button(t("redo"), () => go(1), { disabled: !history.can(1) }),
      ),
    );
    fill(
      form,
      h(
        "div",
        { class: "pairs" },
        catalogueField(entries, change),
        field(t("goal"), h("select", { "data-key": "goal", onchange: setGoal }, goals)),
        numberField(t("cols"), cols, [1, LARGEST], (value) => resize(value, rows)),
        numberField(t("rows"), rows, [1, LARGEST], (value) => resize(cols, value)),
        !design.ladder && Array.from({ length: endCount }, (_, index) => endField(index)),
      ),
      h(
        "div",
        { class: "field" },
        h("span", {}, t("examples")),
        h("div", { class: "chips" }, examples),
      ),
    );
  }

  function draw() {
    const { design } = history;
    const { carrier, ends } = design;
    /** @type {import("../board/overlays.js").Mark[]} */
    const marks = [
      ...(verdict?.spare ?? []).map(
        (cell) => /** @type {const} */ ({ cell, shape: "circle", tone: "proof" }),
      ),
      ...(verdict?.refutations ?? []).map(
        (cell) => /** @type {const} */ ({ cell, shape: "cross", tone: "proof" }),
      ),
    ];
    board.set({
      ...design,
      turn: tool === "carrier" ? null : tool === "black" ? "black" : "white",
      legal: tool === "intrude" ? carrier : undefined,
      zones: [{ cells: carrier, tone: 0 }],
      marks: [
        ...(design.ladder ? [] : ends).map((cell) => ({ cell })),
        ...(line.length ? [] : marks),
      ],
      ghosts: line.map((cell, index) => ({
        cell,
        color: index % 2 ? "black" : "white",
        text: `${index + 1}`,
      })),
    });
    fill(result, verdict ? verdictLines(verdict) : h("p", { class: "muted" }, note));
  }

  /** @param {Verdict} verdict */
  function verdictLines(verdict) {
    const { valid, minimal, name, complete, proof, distance, pairs_only } = verdict;
    const { answers = {}, refutations = [], counters = {} } = verdict;
    const { ladder } = history.design;
    if (valid === null) return h("p", {}, t("unknown"));
    const [breaker] = refutations;
    const chips = Object.entries(valid ? answers : counters).map(([move, reply]) => {
      const moves = valid ? [move, reply] : [breaker, move, reply];
      const chip = button(`${move} → ${reply}`, () => show(moves));
      return assign(chip, { "aria-pressed": String(moves) === String(line) });
    });
    const broken = breaker ? t("broken", { cells: refutations.join(", ") }) : t("noPath");
    return [
      h("p", {}, proved(headline(verdict))),
      h("p", {}, valid ? minimal !== null && t(minimal ? "minimal" : "spare") : !ladder && broken),
      (name || minimal) && h("p", {}, name ? t("known", { name: templateName(name) }) : t("new")),
      valid &&
        ladder &&
        h("p", { class: "muted small" }, t("induction", { distance: distance ?? 0 })),
      valid && pairs_only && h("p", { class: "muted small" }, t("pairsOnly")),
      !complete && h("p", { class: "muted small" }, t("partial")),
      proof && link(t("proof"), proof, { icon: "download", download: true }),
      chips.length > 0 && [
        h("p", { class: "muted small" }, valid ? t("answers") : t("counters", { cell: breaker })),
        h("div", { class: "chips" }, chips),
      ],
    ];
  }

  const head = h(
    "div",
    { class: "stack tight intro" },
    h("div", { class: "spread" }, h("h1", {}, t("title")), link(t("drill"), "#/templates/drill")),
    h("p", { class: "muted small" }, t("lead")),
  );
  drawForm();
  bench(root, board, { head, side: [actions, finds.element, result, form] });
  catalogue(signal).then((all) => {
    entries = all;
    drawForm();
  }, report);
  if (!signal.aborted) judge();
}
