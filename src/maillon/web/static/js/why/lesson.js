// The lesson on the 4x4 and 5x5 strategies. Its steps are read off the proofs themselves.

import { Board } from "../board/board.js";
import { button, link } from "../controls.js";
import { fill, h } from "../dom.js";
import { overlaid, showAtOnce } from "../game/bench.js";
import { kept } from "../kept.js";
import { announce, report } from "../notices.js";
import { Duel } from "./duel.js";
import { t } from "./words.js";
import { zoneLayer, zoneRule, zoneTitle } from "./zones.js";

/** @typedef {{ picture: import("../board/board.js").Picture, title?: Node, text: string }} Step */

const OPENINGS = /** @type {const} */ ([
  [4, "b3"],
  [5, "c3"],
]);
const LARGER = [6, 7, 8, 9];

/** @param {number} cols @param {string} cell @returns {import("../models.js").Setup} */
const after = (cols, cell) => ({ cols, black: [cell], to_move: "white" });

/** @param {import("../router.js").Visit} visit */
export async function lesson({ root, signal }) {
  const walks = await Promise.all(OPENINGS.map(([size, cell]) => walkThrough(size, cell, signal)));
  const onward = LARGER.map((size) => link(`${size}×${size}`, `#/why?size=${size}`));
  fill(
    root,
    h(
      "article",
      { class: "page walks" },
      h(
        "div",
        { class: "spread" },
        h("h1", {}, t("lesson")),
        button(t("print"), async () => print(), { icon: "print", kind: "quiet" }),
      ),
      h("p", {}, t("lessonLead")),
      walks,
      h("h2", { class: "no-print" }, t("larger")),
      h("p", { class: "no-print" }, t("largerLead")),
      h("div", { class: "row no-print" }, onward),
    ),
  );
}

/** Each zone in turn, and an attack on each of its colours. @param {Duel} duel @param {string} cell */
async function stepsOf(duel, cell) {
  const [first] = duel.turns;
  const { zones } = first;
  /** @type {Step[]} */
  const steps = [{ picture: duel.picture(first), text: t("firstStone", { cell }) }];
  for (const zone of zones.toSorted((one, other) => one.cells.length - other.cells.length)) {
    const title = () => zoneTitle(zone);
    steps.push({
      picture: overlaid(duel.picture(first), zoneLayer([zone])),
      title: title(),
      text: zoneRule(zone),
    });
    for (const { key } of zone.cells.length > 2 ? zone.options : []) {
      const turn = await duel.suppose(key, first);
      const left = turn.zones.filter(({ cells }) => zone.cells.includes(cells[0]));
      const text = t("example", { move: key, reply: turn.reply ?? "" });
      steps.push({ picture: overlaid(duel.picture(turn), zoneLayer(left)), title: title(), text });
    }
  }
  return steps;
}

/** @param {number} size @param {string} cell @param {AbortSignal} signal */
async function walkThrough(size, cell, signal) {
  const state = kept(`walk${size}`, { index: 0, moves: /** @type {string[]} */ ([]) });
  const duel = await Duel.open(after(size, cell), state.moves, signal);
  const steps = await stepsOf(duel, cell);
  const board = new Board(steps[0].picture, { signal, onCell: play });
  const [words, controls] = [
    h("div", { class: "stack tight words" }),
    h("div", { class: "row no-print" }),
  ];

  /** @param {string} move */
  async function play(move) {
    showAtOnce(board, move);
    await duel.play(move).catch(report);
    announce(draw());
  }

  /** @param {number} step */
  function turnTo(step) {
    state.index = step;
    duel.rewind(0);
    announce(draw());
  }

  /** After the prepared steps comes the game. Returns what the step says. */
  function draw() {
    state.moves = duel.moves;
    const { index } = state;
    const playing = duel.moves.length > 0;
    const { picture, title, text } = steps[index] ?? {
      picture: overlaid(duel.picture(), zoneLayer(duel.turn.zones)),
      text: playing ? duel.story() : t("together"),
    };
    if (!duel.pending) board.set(index < steps.length ? { ...picture, legal: [] } : picture);
    const counter = h(
      "p",
      { class: "muted small" },
      t("step", { step: index + 1, steps: steps.length + 1 }),
    );
    fill(words, counter, title, h("p", {}, text));
    fill(
      controls,
      button(t("previous"), () => turnTo(index - 1), { icon: "back", disabled: index === 0 }),
      button(t("next"), () => turnTo(index + 1), {
        icon: "next",
        kind: "primary",
        disabled: index === steps.length,
      }),
      button(t("restart"), () => turnTo(index), { disabled: !playing }),
    );
    return text;
  }

  draw();
  const heading = h("h2", {}, t("from", { size, cell }));
  const screen = h(
    "div",
    { class: "walk no-print" },
    board.element,
    h("div", { class: "stack" }, words, controls),
  );
  // On paper there is nothing to click, so every step is laid out.
  const [first] = duel.turns;
  const whole = {
    picture: overlaid(duel.picture(first), zoneLayer(first.zones)),
    text: t("whole"),
  };
  const figures = [whole, ...steps].map(({ picture, text }) =>
    h("figure", {}, new Board(picture).element, h("figcaption", { class: "small" }, text)),
  );
  return h(
    "section",
    { class: "card stack" },
    heading,
    screen,
    h("div", { class: "on-paper" }, figures),
  );
}
