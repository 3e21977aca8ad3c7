// Choosing a game. The board beside the form is live: a click on it starts the game there.

import { get, position, post } from "../api.js";
import { Board } from "../board/board.js";
import { button, choice, link, stone, textField } from "../controls.js";
import { fill, h } from "../dom.js";
import { bench, showAtOnce } from "../game/bench.js";
import { NAME } from "../game/naming.js";
import { info, searchable } from "../game/session.js";
import { shapeFields, shapeOf, USUAL_SHAPE } from "../game/shape-form.js";
import { boardName, goal, t as words } from "../game/words.js";
import { colorName } from "../i18n.js";
import { kept } from "../kept.js";
import { report } from "../notices.js";
import { go } from "../router.js";
import { recall, remember } from "../settings.js";
import { Latest } from "../socket.js";
import { levelName, t } from "./words.js";

/** @typedef {import("../models.js").Seat} Seat */

/** A level is its number, "outside" or "pairing". */
const USUAL = {
  ...USUAL_SHAPE,
  mode: "engine",
  level: "2",
  secondLevel: "2",
  color: "black",
  clock: "",
  name: "",
  friendName: "",
};
const CLOCKS = ["3+2", "5+5", "10+10", "30+0"];

/** The last choices, or those that a link names. @param {URLSearchParams} query */
function firstChoices(query) {
  const chosen = recall("game", USUAL);
  const size = /^(\d+)(?:x(\d+))?$/.exec(query.get("size") ?? "");
  if (size) Object.assign(chosen, { game: "hex", cols: +size[1], rows: +(size[2] ?? size[1]) });
  for (const name of /** @type {const} */ (["game", "opening", "mode", "level"])) {
    chosen[name] = query.get(name) ?? chosen[name];
  }
  return chosen;
}

/** @param {import("../router.js").Visit} visit */
export async function lobby({ root, query, signal }) {
  const { levels, outside, engine_side } = await info();
  const chosen = firstChoices(query);
  const board = new Board(shapeOf(chosen), { main: true, signal, onCell: start });
  const [head, form] = [
    h("div", { class: "stack tight intro" }),
    h("div", { class: "card stack" }),
  ];
  const preview = new Latest(signal);
  const names = h("div", { class: "stack tight" });
  const naming = h("details", { open: Boolean(chosen.name) }, h("summary", {}, t("names")), names);
  const draft = kept("lobby", { title: "" });
  const none = button(t("resume"), () => {}, { icon: "undo", disabled: true });
  // It has its place from the start, so that nothing moves when the server answers.
  const resume = fill(h("div", { class: "row even" }), none);
  let starting = false;

  /** @returns {[string, string][]} */
  function engines(second = true) {
    const own = levels.map((_, index) => String(index + 1));
    /** @type {[string, string][]} */
    const all = own.map((level) => [level, level]);
    if (outside) all.push(["outside", outside]);
    if (chosen.game === "shannon" && second) all.push(["pairing", t("machine")]);
    return all;
  }

  /** A remembered engine may not be on offer any more. @param {string} level */
  function offered(level, second = true) {
    return engines(second).some(([value]) => value === level) ? level : USUAL.level;
  }

  /** @param {string} level @returns {Seat} */
  function seat(level) {
    return level === "outside" || level === "pairing"
      ? { kind: level }
      : { kind: "engine", level: +level };
  }

  const mode = () => (searchable(shapeOf(chosen)) ? chosen.mode : "friend");
  const color = () => (offered(chosen.level) === "pairing" ? "black" : chosen.color);

  /** @returns {{ black: Seat, white: Seat }} */
  function seats() {
    /** @type {Seat} */
    const human = { kind: "human", name: chosen.name.trim() };
    if (mode() === "friend")
      return { black: human, white: { ...human, name: chosen.friendName.trim() } };
    if (mode() === "watch") {
      return {
        black: seat(offered(chosen.level, false)),
        white: seat(offered(chosen.secondLevel)),
      };
    }
    const first = color() === "random" ? Math.random() < 0.5 : color() === "black";
    const engine = seat(offered(chosen.level));
    return first ? { black: human, white: engine } : { black: engine, white: human };
  }

  /** @param {string} [cell] */
  async function start(cell) {
    if (starting) return;
    starting = true;
    if (cell) showAtOnce(board, cell);
    const [minutes, increment] = chosen.clock.split("+").map(Number);
    const clock = minutes ? { seconds: 60 * minutes, increment } : null;
    try {
      const setup = { ...shapeOf(chosen), moves: cell ? [cell] : [] };
      const { id } = await post(
        "/games",
        { setup, seats: seats(), clock, title: draft.title },
        signal,
      );
      draft.title = "";
      go(`/play/${id}`, signal);
    } catch (error) {
      starting = false;
      report(error);
      draw();
    }
  }

  /** @param {Partial<typeof USUAL>} change */
  function choose(change) {
    remember("game", Object.assign(chosen, change));
    draw();
  }

  function nameFields() {
    /** @type {(which: "name" | "friendName", label: string) => Node} */
    const player = (which, label) =>
      textField(
        label,
        chosen[which],
        (name) => remember("game", Object.assign(chosen, { [which]: name })),
        NAME,
      );
    return [
      mode() === "engine" && player("name", t("yourName")),
      mode() === "friend" &&
        h(
          "div",
          { class: "pairs" },
          player("name", colorName("black")),
          player("friendName", colorName("white")),
        ),
      textField(words("title"), draft.title, (title) => Object.assign(draft, { title }), NAME),
    ];
  }

  function opponentFields() {
    if (!searchable(shapeOf(chosen))) {
      return h("p", { class: "muted small" }, t("tooLarge", { side: engine_side }));
    }
    const modes = /** @type {const} */ (["engine", "friend", "watch"]);
    /** @type {(name: "level" | "secondLevel", legend: string, second: boolean) => Node} */
    const level = (name, legend, second) => {
      const now = offered(chosen[name], second);
      const title = legend + levelName(levels[+now - 1]);
      return choice(title, engines(second), now, (value) => choose({ [name]: value }), name);
    };
    /** @type {[string, import("../dom.js").Child][]} */
    const colors = [
      ["black", [stone("black"), colorName("black")]],
      ["white", [stone("white"), colorName("white")]],
      ["random", t("random")],
    ];
    return [
      choice(
        t("players"),
        modes.map((each) => [each, t(each)]),
        mode(),
        (value) => choose({ mode: value }),
      ),
      mode() === "engine" && level("level", t("level"), true),
      mode() === "engine" &&
        offered(chosen.level) !== "pairing" &&
        choice(t("yourColor"), colors, color(), (value) => choose({ color: value })),
      mode() === "watch" && [
        level("level", t("levelOf", { color: colorName("black") }), false),
        level("secondLevel", t("levelOf", { color: colorName("white") }), true),
      ],
    ];
  }

  function draw() {
    const shape = shapeOf(chosen);
    const fields = shapeFields(chosen, choose);
    /** @type {[string, string][]} */
    const clocks = CLOCKS.map((clock) => [clock, clock]);
    fill(head, h("h1", {}, boardName(shape)), h("p", { class: "muted" }, goal(shape.game)));
    fill(
      form,
      button(t("start"), () => start(), { kind: "primary large", icon: "play" }),
      resume,
      fields.game,
      fields.size,
      opponentFields(),
      fields.opening,
      choice(t("clock"), [["", t("noClock")], ...clocks], chosen.clock, (clock) =>
        choose({ clock }),
      ),
      naming,
    );
    fill(names, nameFields());
    if (starting) return;
    const opens = mode() === "friend" || (mode() === "engine" && color() === "black");
    // The server may still be starting. Every cell is open unless a rule says otherwise.
    board.set({
      ...shape,
      turn: "black",
      legal: opens && shape.opening !== "no-centre" ? undefined : [],
    });
    const asking = preview.next();
    if (opens && shape.opening === "no-centre") {
      position(shape, asking).then(
        (empty) => starting || board.set({ ...empty, turn: "black" }),
        report,
      );
    }
  }

  draw();
  bench(root, board, { head, side: form, kind: "centred lobby" });
  get("/games?limit=1&unfinished=true", signal).then(({ games: [last] }) => {
    fill(resume, last ? link(t("resume"), `#/play/${last.id}`, { icon: "undo" }) : none);
  }, report);
}
