// #/puzzles: positions with exactly one winning move, found and proved while the user waits.

import { Board } from "../board/board.js";
import { button, choice, link, proved, stone } from "../controls.js";
import { assign, fill, h, stylesheet } from "../dom.js";
import { toQuery } from "../game/address.js";
import { bench } from "../game/bench.js";
import { colorName, opponent } from "../i18n.js";
import { announce, report } from "../notices.js";
import { keepAddress } from "../router.js";
import { recall, remember } from "../settings.js";
import { consult } from "../why/duel.js";
import { Batch, MY_GAMES, SIZES } from "./batch.js";
import { t } from "./words.js";

/** @typedef {import("../models.js").PosedPuzzle} Puzzle */

/** @type {import("../router.js").View} */
export default async function view({ root, query, signal }) {
  await stylesheet("css/why.css");
  if (signal.aborted) return;
  const batch = new Batch(signal, draw);
  const { state } = batch;
  const board = new Board({ cols: SIZES[0] }, { main: true, signal, onCell: play });
  const [status, form, files] = ["card stack tight status puzzle", "card stack", "row even"].map(
    (kind) => h("div", { class: kind }),
  );

  /** @param {string} move @param {boolean} [shown] */
  async function play(move, shown = false) {
    batch.attempt(move, shown);
    await refute();
    if (state.attempt) announce(comment());
  }

  async function refute() {
    const { puzzle } = batch;
    const { attempt } = state;
    if (!puzzle || !attempt || attempt.reply || attempt.move === puzzle.answer) return;
    const game = { ...puzzle.position, moves: [attempt.move] };
    attempt.reply = (await consult(puzzle.strategy, game, signal).catch(report))?.reply;
    draw();
  }

  function comment() {
    if (!state.attempt) return "";
    const { move, reply, shown } = state.attempt;
    if (move !== batch.puzzle?.answer)
      return reply ? t("wrong", { move, reply }) : t("loses", { move });
    const { played } = batch.puzzle;
    const inGame = played && played !== move ? ` ${t("played", { move: played })}` : "";
    return t(shown ? "shown" : "right", { move }) + inGame;
  }

  /** @param {Puzzle} puzzle @returns {import("../board/board.js").Picture} */
  function picture({ position, answer }) {
    const { to_move } = position;
    if (!state.attempt) return { ...position, turn: to_move };
    const { move, reply } = state.attempt;
    const other = opponent(to_move);
    return {
      ...position,
      [to_move]: [...position[to_move], move],
      [other]: [...position[other], ...(reply ? [reply] : [])],
      legal: [],
      last: reply ?? move,
      zones: [{ cells: [move], tone: move === answer ? "good" : "bad" }],
    };
  }

  /** The four buttons keep their places whatever has been played. @param {Puzzle} puzzle */
  function puzzleLines({ position, answer, difficulty }) {
    const solved = state.attempt?.move === answer;
    const wrong = Boolean(state.attempt) && !solved;
    const stars = {
      role: "img",
      class: "warn",
      "aria-label": t("difficulty", { level: difficulty }),
    };
    const why = solved
      ? assign(link(t("why"), `#/why?${toQuery(position)}`, { icon: "help" }), { target: "_blank" })
      : button(t("why"), () => {}, { icon: "help", disabled: true });
    return [
      h("h2", {}, stone(position.to_move), " ", t("task", { color: colorName(position.to_move) })),
      h(
        "div",
        { class: "spread small" },
        proved(t("unique")),
        h("span", stars, "★".repeat(difficulty).padEnd(5, "☆")),
      ),
      h("p", { class: `story ${solved ? "good" : "bad"}` }, comment()),
      h(
        "div",
        { class: "actions" },
        button(t("retry"), () => batch.retry(), {
          icon: "undo",
          kind: wrong ? "primary" : "",
          disabled: !state.attempt,
        }),
        button(t("answer"), () => play(answer, true), { icon: "hint", disabled: solved }),
        why,
        button(t("next"), async () => batch.next(), {
          icon: "next",
          kind: solved ? "primary" : "",
        }),
      ),
    ];
  }

  /** With no puzzle to show: why not, and what to try. */
  function waitingLines() {
    if (batch.error) {
      const retry = button(t("retry"), () => batch.resume());
      return [h("p", { class: "bad", role: "alert" }, batch.error), retry];
    }
    if (!state.complete) return h("p", { class: "muted" }, t("searching"));
    const { size, difficulty } = state.choice;
    /** @type {(label: string, change: Partial<typeof state.choice>) => Node} */
    const instead = (label, change) => button(label, async () => choose(change));
    if (size === MY_GAMES) {
      return [
        h("p", {}, t(state.puzzles.length ? "allMine" : "noneMine")),
        instead(t("trySize", { size: SIZES[0] }), { size: SIZES[0] }),
        link(t("toLibrary"), "#/library"),
      ];
    }
    const larger = SIZES.find((side) => side > size);
    return [
      h("p", {}, t(difficulty ? "noneSoHard" : "none")),
      difficulty > 0 && instead(t("tryAny"), { difficulty: 0 }),
      larger && instead(t("trySize", { size: larger }), { size: larger }),
      instead(t("searchAgain"), {}),
    ];
  }

  /** @param {Partial<typeof state.choice>} change */
  function choose(change) {
    const chosen = { ...state.choice, ...change };
    remember("puzzles", chosen);
    batch.begin(chosen);
  }

  function draw() {
    const { puzzle } = batch;
    const { size, difficulty } = state.choice;
    board.set(
      puzzle ? picture(puzzle) : { cols: SIZES.includes(size) ? size : SIZES[0], legal: [] },
    );
    fill(status, puzzle ? puzzleLines(puzzle) : waitingLines());
    /** @type {[number, string][]} */
    const sizes = SIZES.map((side) => [side, `${side}×${side}`]);
    /** @type {[number, string][]} */
    const levels = [1, 2, 3, 4, 5].map((level) => [level, `${level}`]);
    fill(
      form,
      choice(t("source"), [...sizes, [MY_GAMES, t("mine")]], size, (size) => choose({ size })),
      size !== MY_GAMES &&
        choice(t("level"), [[0, t("any")], ...levels], difficulty, (difficulty) =>
          choose({ difficulty }),
        ),
      h("p", { class: "muted small score" }, t("score", state.score)),
    );
    const { sheet, sgf } = batch.files;
    fill(
      files,
      sheet && assign(link(t("sheet"), sheet, { icon: "print" }), { target: "_blank" }),
      sgf && link("SGF", sgf, { icon: "download", download: true }),
    );
  }

  bench(root, board, {
    head: h("h1", { class: "intro" }, t("title")),
    side: [status, form, files],
    kind: "game",
  });
  const wanted = { ...(state.seed === null ? recall("puzzles", state.choice) : state.choice) };
  const size = Number(query.get("size") ?? Number.NaN);
  if (size === MY_GAMES || (Number.isInteger(size) && size >= 3 && size <= 9)) wanted.size = size;
  keepAddress("/puzzles", signal); // or a reload would undo a later choice of size
  if (state.seed === null || wanted.size !== state.choice.size) batch.begin(wanted);
  else {
    batch.resume();
    refute();
  }
}
