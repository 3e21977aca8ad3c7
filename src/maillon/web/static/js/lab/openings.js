// Lesson 6: the winning first moves, and the games that forbid or punish them.

import { get, post } from "../api.js";
import { Board } from "../board/board.js";
import { button, choice, link, stone, toggle } from "../controls.js";
import { fill, h } from "../dom.js";
import { colorName } from "../i18n.js";
import { kept } from "../kept.js";
import { Experiment, once } from "./experiment.js";
import {
  bench,
  figure,
  paragraph,
  prose,
  questions,
  section,
  sizeChoice,
  theorem,
  tools,
  verdict,
} from "./parts.js";
import { t as common } from "./words/common.js";
import { t } from "./words/openings.js";

/** @typedef {import("../models.js").Variant} Variant */
/** @typedef {import("./parts.js").Result} Result */
/** @typedef {import("../models.js").Frontier} Frontier */
/** @typedef {import("../models.js").OpeningMap} OpeningMap */

/** The sizes that are solved as the reader waits. @type {Record<Variant, number[]>} */
const SIZES = { hex: [1, 2, 3, 4, 5, 6], y: [2, 3, 4, 5, 6, 7], torus: [3, 4] };

/** @type {import("./view.js").Lesson} */
export default async function lesson(signal) {
  /** @type {OpeningMap[]} */
  const shipped = await once("atlas", () => get("/lab/openings", signal));
  /** @type {Frontier} */
  const frontier = await once("frontier", () => get("/lab/frontier", signal));
  const atlas = h("div", { class: "figures atlas" });
  const drawAtlas = (/** @type {number | null} */ veiled) =>
    fill(
      atlas,
      shipped.map((map, index) => atlasFigure(index + 1, index + 1 === veiled ? null : map)),
      frontierFigure(frontier),
    );
  const explorer = await explorerBench(shipped, drawAtlas, signal);
  return [
    section(t("guess"), prose(t("guessText")), explorer),
    section(t("atlas"), prose(t("atlasText")), atlas, prose(t("frontierText"))),
    section(
      t("swap"),
      prose(t("swapText")),
      theorem(t("swapTheorem")),
      tools(link(common("swap"), "#/play?opening=swap&size=5")),
    ),
    section(
      t("noCentre"),
      prose(t("noCentreText")),
      table(shipped),
      tools(link(common("no-centre"), "#/play?opening=no-centre&size=5")),
    ),
    questions([t("q1"), t("a1")], [t("q2"), t("a2")], [t("q3"), t("a3")]),
  ];
}

/**
 * Each cell takes the colour of whoever wins if the game opens there.
 * @param {OpeningMap} map
 * @param {(cell: string) => boolean} [shown]
 */
function painted({ winning, drawing, losing }, shown = () => true) {
  const labels = Object.fromEntries(drawing.filter(shown).map((cell) => [cell, "="]));
  return { black: winning.filter(shown), white: losing.filter(shown), labels };
}

/** @param {OpeningMap[]} shipped */
function table(shipped) {
  const heads = [common("size"), t("free"), t("withSwap"), t("withoutCentre")];
  const rows = shipped.map(({ winner, swap, no_centre }, index) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, `${index + 1}×${index + 1}`),
      [winner, swap, no_centre].map((result) =>
        h("td", {}, result && result !== "draw" ? [stone(result), " ", colorName(result)] : "–"),
      ),
    ),
  );
  return h(
    "table",
    {},
    h("caption", {}, t("whoWins")),
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        heads.map((head) => h("th", { scope: "col" }, head)),
      ),
    ),
    h("tbody", {}, rows),
  );
}

/** @param {number} cols @param {OpeningMap | null} map null for the one that the exercise asks for */
function atlasFigure(cols, map) {
  const board = new Board({ cols, ...(map && painted(map)) }, { coordinates: false });
  const words = { size: cols, n: map?.winning.length ?? 0, all: cols * cols };
  return figure(board, t(map ? "caption" : "veiled", words));
}

/** @param {Frontier} frontier */
function frontierFigure({ cols, winning, losing }) {
  const board = new Board({ cols, black: winning, white: losing }, { coordinates: false });
  const open = cols * cols - winning.length - losing.length;
  return figure(board, t("frontier", { size: cols, open }));
}

/** @param {OpeningMap} map @param {string} cell */
function judged({ final, winning, drawing }, cell) {
  if (final.includes(cell)) return t("final", { cell });
  return t(winning.includes(cell) ? "winning" : drawing.includes(cell) ? "drawing" : "losing", {
    cell,
  });
}

/**
 * @param {OpeningMap[]} shipped
 * @param {(size: number | null) => unknown} veil hides the map of this size, which is the answer
 * @param {AbortSignal} signal
 */
async function explorerBench(shipped, veil, signal) {
  const offered = {
    ...SIZES,
    hex: [...new Set([...SIZES.hex, ...shipped.map((_, index) => index + 1)])],
  };
  const sizes = h("div");
  const shown = kept("lab.whole-map", { all: false });
  const board = new Board({ cols: 1 }, { onCell: guess, signal });
  /** @type {Experiment<{ game: Variant, cols: number }, { map: OpeningMap | null, tried: string[] }>} */
  const experiment = new Experiment("map", signal, {
    first: { game: "hex", cols: 4 },
    async solve(shape, signal) {
      const quick = SIZES[shape.game].includes(shape.cols);
      return {
        map: quick ? await post("/lab/openings", shape, signal) : shipped[shape.cols - 1],
        tried: [],
      };
    },
    pose(shape) {
      frame(shown.all);
      board.set({ ...shape, legal: [] });
    },
    show({ map, tried }, shape) {
      frame(shown.all || Boolean(map?.winning.every((cell) => tried.includes(cell))));
      if (map) return draw(map, tried);
      board.set({ ...shape, legal: [] });
      fill(experiment.status, paragraph(common("unsolved")));
    },
  });

  /** @param {string} cell */
  function guess(cell) {
    experiment.answer?.tried.push(cell);
    experiment.draw();
  }

  /** What follows the choice of a board. @param {boolean} known whether its map is no secret */
  function frame(known) {
    const { game, cols } = experiment.question;
    fill(
      sizes,
      sizeChoice(offered[game], cols, (size) => experiment.ask({ cols: size })),
    );
    veil(game === "hex" && !known ? cols : null);
  }

  /** @param {OpeningMap} map @param {string[]} tried */
  function draw(map, tried) {
    const { question: shape, status } = experiment;
    const { all } = shown;
    const cell = tried.at(-1);
    board.set({
      ...shape,
      ...painted(map, (other) => all || tried.includes(other)),
      marks: (all ? map.centre : []).map((at) => ({ cell: at, shape: "cross" })),
    });
    /** @type {[string, Result | null][]} */
    const games = [
      [t("free"), map.winner],
      [t("withSwap"), map.swap],
      [t("withoutCentre"), map.no_centre],
    ];
    const complete = map.winning.length > 0 && map.winning.every((one) => tried.includes(one));
    const source = SIZES[shape.game].includes(shape.cols) ? "fresh" : "shipped";
    fill(
      status,
      cell ? paragraph(judged(map, cell)) : h("p", { class: "no-print" }, t("pick")),
      complete && h("p", { class: "good" }, t("complete")),
      all &&
        games.map(([name, result]) => result && h("p", { class: "spread" }, name, verdict(result))),
      all && map.centre.length > 0 && h("p", { class: "muted small" }, t("crosses")),
      h("p", { class: "muted small no-print" }, t(source)),
    );
  }

  await experiment.start();
  /** @type {[Variant, string][]} */
  const games = [
    ["hex", "Hex"],
    ["y", "Y"],
    ["torus", common("torusGame")],
  ];
  const showAll = toggle(t("showAll"), shown.all, (on) => {
    shown.all = on;
    experiment.draw();
  });
  return bench("map", {
    controls: [
      tools(
        showAll,
        button(common("again"), () => experiment.ask({}), { icon: "rotate" }),
      ),
      tools(
        choice(t("game"), games, experiment.question.game, (game) =>
          experiment.ask({ game, cols: 4 }),
        ),
      ),
      tools(sizes),
    ],
    stage: board.element,
    results: experiment.status,
  });
}
