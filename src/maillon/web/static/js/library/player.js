// #/library/player?name=NAME: one player's results and habits.

import { get, post } from "../api.js";
import { Board } from "../board/board.js";
import { button, choice, link, stone } from "../controls.js";
import { fill, h } from "../dom.js";
import { exploreWith } from "../explorer/panel.js";
import { boardName } from "../game/words.js";
import { colorName, number, percent } from "../i18n.js";
import { go } from "../router.js";
import { address, figures, scoreBar, shownName } from "./parts.js";
import { t } from "./words.js";

/** @typedef {import("../models.js").OpeningScore} OpeningScore */
/** @typedef {import("../dom.js").Child} Child */

const ROWS = 8;

/** @type {import("../router.js").View} */
export default async function player({ root, query, signal }) {
  const asked = new URLSearchParams({ name: query.get("name") ?? "" });
  /** @type {import("../models.js").Profile} */
  const profile = await get(`/library/player?${asked}`, signal);
  const name = shownName(profile.name);
  const shapes = new Map(profile.boards.map((each) => [boardName(each), each]));
  let [shape] = shapes.keys();
  /** The tables that show all their rows. @type {Set<string>} */
  const unfolded = new Set();
  const [page, habits] = [h("div", { class: "stack" }), h("div", { class: "halves" })];

  /** Open the explorer on this player's games. @param {string[]} moves @param {boolean} opens */
  async function explore(moves, opens) {
    const { game, cols, rows } = shapes.get(shape) ?? {};
    const setup = { game, cols, rows, opening: "swap", moves };
    const { id } = await post("/games", { setup });
    exploreWith(name, opens ? "black" : "white");
    go(`/analyse/${id}?tab=explorer`, signal);
  }

  /** @param {string} title @param {string[]} head @param {Child[][]} rows @param {Node} [picture] */
  function section(title, head, rows, picture) {
    const unfold = () => {
      unfolded.add(title);
      draw();
      drawHabits();
    };
    const some = unfolded.has(title) ? rows : rows.slice(0, ROWS);
    return h(
      "section",
      { class: "card stack tight" },
      h("h2", {}, title),
      picture,
      rows.length > 0 ? figures(head, some) : h("p", { class: "muted" }, t("nothingYet")),
      some.length < rows.length &&
        button(t("showAll", { count: rows.length }), unfold, { kind: "quiet", key: title }),
    );
  }

  /** @param {OpeningScore[]} all @param {boolean} own whether the player opened, or replied */
  function openings(all, own) {
    const title = t(own ? "openings" : "replies");
    const scores = all.filter((each) => boardName(each) === shape);
    const tints = scores.map(({ move, games, answered, swapped }) => ({
      cell: move,
      tone: /** @type {import("../board/overlays.js").Tone} */ (
        own ? "accent" : 2 * swapped > answered ? "warn" : "muted"
      ),
      strength: 0.2 + (0.6 * games) / scores[0].games,
    }));
    const labels = Object.fromEntries(scores.map(({ move, games }) => [move, games]));
    const { game, cols = 1, rows } = shapes.get(shape) ?? {};
    return section(
      title,
      [t("firstMove"), t("games"), t("score"), t(own ? "wasSwapped" : "swaps")],
      scores.map((each) => [
        button(each.move, () => explore([each.move], own), {
          kind: "quiet",
          key: `${title} ${each.move}`,
        }),
        number(each.games),
        scoreBar(each),
        each.answered ? percent(each.swapped / each.answered) : "–",
      ]),
      new Board({ game, cols, rows, tints, labels: own ? labels : swapShares(scores) }).element,
    );
  }

  function drawHabits() {
    fill(habits);
    if (shape) fill(habits, openings(profile.openings, true), openings(profile.replies, false));
  }

  function draw() {
    const boards = profile.boards.map((each) => [
      [stone(each.color), ` ${boardName(each)}, ${colorName(each.color)}`],
      number(each.games),
      scoreBar(each),
    ]);
    const opponents = profile.opponents.map((each) => [
      h(
        "a",
        { href: address("", { player: name, opponent: shownName(each.name) }) },
        shownName(each.name),
      ),
      number(each.games),
      scoreBar(each),
    ]);
    const choose = (/** @type {string} */ chosen) => {
      shape = chosen;
      drawHabits();
    };
    const { games, wins, losses } = profile;
    fill(
      page,
      h(
        "div",
        { class: "spread library-head" },
        h(
          "div",
          {},
          h("h1", { class: "written" }, name),
          h("p", { class: "muted" }, t("record", { games, wins, losses })),
        ),
        h(
          "div",
          { class: "row" },
          link(t("theirGames"), address("", { player: name }), { icon: "folder" }),
          button(t("explore"), () => explore([], true), { icon: "search", disabled: !shape }),
          link(t("theirMistakes"), address("mistakes", { name }), { icon: "graph" }),
        ),
      ),
      h(
        "div",
        { class: "halves" },
        section(t("byBoard"), [t("board"), t("games"), t("score")], boards),
        section(t("headToHead"), [t("opponent"), t("games"), t("score")], opponents),
      ),
      shapes.size > 1 &&
        choice(
          t("board"),
          [...shapes.keys()].map((each) => [each, each]),
          shape,
          choose,
        ),
    );
  }

  draw();
  drawHabits();
  fill(
    root,
    h("div", { class: "page" }, page, habits, h("p", { class: "muted small" }, t("halfTurn"))),
  );
}

/** How often each first stone was swapped, in per cent. @param {OpeningScore[]} scores */
function swapShares(scores) {
  return Object.fromEntries(
    scores.map(({ move, answered, swapped }) => [
      move,
      `${Math.round((100 * swapped) / answered)}%`,
    ]),
  );
}
