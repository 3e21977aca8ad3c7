// #/analyse/ID/NODE: a study, with the engine and the solver at hand.

import { post } from "../api.js";
import { Board } from "../board/board.js";
import { button, choice, dialog, link } from "../controls.js";
import { fill, h, stylesheet } from "../dom.js";
import { Explorer } from "../explorer/panel.js";
import { announceMove, bench, overlaid, pictureOf, showAtOnce, titleOf } from "../game/bench.js";
import { importer } from "../game/importer.js";
import { nameButton } from "../game/naming.js";
import { info, Session, searchable } from "../game/session.js";
import { shapeFields, shapeOf, USUAL_SHAPE } from "../game/shape-form.js";
import { shareButton } from "../game/share.js";
import { MoveTree } from "../game/tree.js";
import { kept } from "../kept.js";
import { notify } from "../notices.js";
import { go, keepAddress } from "../router.js";
import { recall, remember } from "../settings.js";
import { Comment } from "./comment.js";
import { Editing } from "./editing.js";
import { Evaluation } from "./evaluation.js";
import { Solving } from "./solving.js";
import { Structure } from "./structure.js";
import { t } from "./words.js";

await stylesheet("css/analyse.css");

const SHOWN = {
  evaluation: true,
  heat: true,
  bridges: false,
  connections: false,
  ladders: false,
  mustPlay: false,
  inferior: false,
};

/**
 * What the panels share.
 * @typedef {object} Context
 * @property {Session} session
 * @property {typeof SHOWN} shown
 * @property {(change: Partial<typeof SHOWN>) => void} show
 * @property {(move: string) => unknown} play
 * @property {(move: string) => import("../models.js").Judgement | undefined} estimate
 * @property {() => void} draw every panel, after a proof
 * @property {() => void} redraw the board, after a panel's layer has changed
 */

/** @type {import("../router.js").View} */
export default async function view({ root, path, query, signal }) {
  const id = path[0] ?? (await newStudy(recall("study", USUAL_SHAPE)));
  const session = await Session.open(id, path[1], signal);
  const shown = recall("shown", SHOWN);
  const open = kept("analyse", { tab: /** @type {keyof typeof panels} */ ("show") });
  if (query.get("tab") === "explorer") open.tab = "explorer";
  /** @type {Context} */
  const context = {
    session,
    shown,
    show,
    // A panel's moves are those of the state, which a stone drawn ahead of it has outdated.
    play: (move) => (session.ahead ? session.refuse() : play(move)),
    estimate: (move) => evaluation.estimate(move),
    draw,
    redraw,
  };
  const evaluation = new Evaluation(context, (await info()).outside);
  const panels = {
    show: new Structure(context),
    edit: new Editing(context),
    solve: new Solving(context),
    explorer: new Explorer(context),
  };
  const comment = new Comment(session);
  const tree = new MoveTree(session);
  const board = new Board(pictureOf(session.state), {
    main: true,
    signal,
    onCell,
  });
  const [title, naming, panel, onward] = [
    h("h1", { class: "title stacked" }),
    h("div"),
    h("div"),
    h("div", { class: "row tail" }),
  ];

  /** @param {Partial<typeof SHOWN>} change */
  function show(change) {
    remember("shown", Object.assign(shown, change));
    draw();
  }

  function picking() {
    return open.tab === "explorer" && panels.explorer.picking;
  }

  /** @param {string} cell */
  function onCell(cell) {
    if (picking()) panels.explorer.pick(cell);
    else if (panels.edit.tool === "move") play(cell);
    else panels.edit.use(cell);
  }

  /** @param {string} move */
  function play(move) {
    const drawn = panels.edit.tool === "move" && board.accepts(move);
    return session.act("play", { move }, drawn ? () => showAtOnce(board, move, true) : undefined);
  }

  function redraw() {
    const exploring = open.tab === "explorer";
    if (exploring) panels.explorer.update(); // it shows the evaluation's estimates too
    if (session.ahead) return;
    const { tool } = panels.edit;
    const picture = pictureOf(session.state);
    if (tool !== "move" || picking()) {
      picture.legal = undefined;
      picture.turn = tool === "black" || tool === "white" ? tool : null;
    }
    const certain = panels.solve.layer();
    const estimates = certain.marks?.length || tool !== "move" ? {} : evaluation.layer();
    const layers = exploring ? [panels.explorer.layer()] : [estimates, certain];
    board.set(overlaid(picture, panels.show.layer(), ...layers));
  }

  function draw() {
    const { state } = session;
    const { position, swap } = state;
    keepAddress(`/analyse/${state.id}/${state.node}`, signal);
    for (const part of [evaluation, comment, panels.show, panels.edit, panels.solve]) part.update();
    const swapButton = button(t("swap"), () => swap && play(swap), {
      icon: "swap",
      kind: "quiet",
      bare: true,
      disabled: !swap,
    });
    tree.draw(undefined, [state.opening === "swap" && swapButton, ...panels.edit.historyButtons()]);
    fill(title, titleOf(state));
    fill(naming, nameButton(session, "quiet"));
    fill(panel, panels[open.tab].element);
    const able = searchable(position);
    fill(
      onward,
      button(t("playOn"), () => playOn(session), { icon: "play", disabled: position.over }),
      able && link(t("review"), `#/review/${state.id}`, { icon: "graph" }),
      button(t("fresh"), () => chooseBoard(signal), { icon: "plus", bare: true }),
      button(t("open"), () => dialog(t("open"), importer("analyse")), {
        icon: "folder",
        bare: true,
      }),
      shareButton(session, true),
    );
    redraw();
  }

  session.onChange = (state, before) => {
    if (state.id !== before.id) notify(t("copied"));
    announceMove(state, before);
    draw();
  };
  const tabs = /** @type {const} */ (["show", "edit", "solve", "explorer"]);
  const picker = choice(
    t("tools"),
    tabs.map((tab) => [tab, t(tab)]),
    open.tab,
    (tab) => {
      open.tab = tab;
      panels.edit.tool = "move";
      draw();
    },
  );
  picker.querySelector("legend")?.classList.add("unseen");
  tree.followWheel(board.svg);
  if (signal.aborted) return;
  draw();
  bench(root, board, {
    head: h("div", { class: "spread" }, title, naming),
    side: [
      evaluation.element,
      h("div", { class: "card record tall" }, tree.list, comment.element, tree.buttons),
      h("section", { class: "card stack tight tools" }, picker, panel),
    ],
    tail: onward,
    kind: "study",
  });
  // Nothing can be played after a resignation, so the position to study is the one before it.
  const { move, parent } = session.state.nodes[session.state.node];
  if (parent !== null && (move === "resign" || move === "forfeit")) await session.goTo(parent);
}

/** @param {import("../game/shape-form.js").ShapeChoice} chosen @returns {Promise<string>} */
async function newStudy(chosen) {
  return (await post("/games", { setup: shapeOf(chosen) })).id;
}

/** @param {AbortSignal} signal */
function chooseBoard(signal) {
  const chosen = recall("study", USUAL_SHAPE);
  const form = h("div", { class: "stack" });
  const draw = () => {
    const { game, size, opening } = shapeFields(chosen, (change) => {
      remember("study", Object.assign(chosen, change));
      draw();
    });
    fill(form, game, size, opening);
  };
  draw();
  const open = async () => go(`/analyse/${await newStudy(chosen)}`, signal);
  dialog(t("fresh"), form, button(t("create"), open, { kind: "primary" }));
}

/** Take the side to move, in a new game. @param {Session} session */
async function playOn({ state: { id, node, position }, signal }) {
  const { levels } = await info();
  let level = searchable(position) ? levels.length : 0;
  /** @type {[number, string][]} */
  const engines = searchable(position) ? levels.map((_, index) => [index + 1, `${index + 1}`]) : [];
  const start = async () => {
    const other = level ? { kind: "engine", level } : { kind: "human" };
    const seats = { black: other, white: other, [position.to_move]: { kind: "human" } };
    go(`/play/${(await post(`/games/${id}/branch`, { node, seats })).id}`, signal);
  };
  const opponents = choice(t("against"), [...engines, [0, t("friend")]], level, (chosen) => {
    level = chosen;
  });
  dialog(t("playOn"), opponents, button(t("start"), start, { kind: "primary" }));
}
