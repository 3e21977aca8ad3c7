// A game in progress.

import { post } from "../api.js";
import { Board } from "../board/board.js";
import { ask, button, link } from "../controls.js";
import { fill, h } from "../dom.js";
import { announceMove, bench, overlaid, pictureOf, showAtOnce } from "../game/bench.js";
import { nameButton } from "../game/naming.js";
import { Session, searchable } from "../game/session.js";
import { shareButton } from "../game/share.js";
import { MoveTree } from "../game/tree.js";
import { boardName, goal, moveName, outcome, seatName, standing } from "../game/words.js";
import { colorName, opponent, paintName } from "../i18n.js";
import { announce, cancelled, explain } from "../notices.js";
import { go, redirect } from "../router.js";
import { Latest, task } from "../socket.js";
import { Players } from "./players.js";
import { clack } from "./sound.js";
import { t } from "./words.js";

/** @typedef {import("../models.js").MatchState} Match */
/** @typedef {import("../i18n.js").Color} Color */

/** @param {import("../router.js").Visit} visit */
export async function table({ root, path, signal }) {
  const session = await Session.open(path[0], undefined, signal, true);
  if (session.state.match) new Table(root, session);
  else redirect(`/analyse/${path[0]}`, signal);
}

class Table {
  #title = h("h1", { class: "title" });
  #status = h("div", { class: "card stack tight status" });
  #actions = h("div", { class: "actions" });
  #onward = h("div", { class: "row even" });
  /** @type {string | null} */
  #hint = null;
  /** Why the engine did not move, if it failed. */
  #fault = "";
  /** The revision that the engine was last asked to move in. */
  #asked = -1;

  /** @param {HTMLElement} root @param {Session} session */
  constructor(root, session) {
    const { signal, state } = session;
    this.session = session;
    this.board = new Board(pictureOf(state), {
      main: true,
      signal,
      onCell: (cell) => this.#play(cell),
    });
    this.players = new Players(signal);
    this.tree = new MoveTree(session);
    this.thinking = new Latest(signal);
    this.hinting = new Latest(signal);
    session.onChange = (now, before) => {
      if (now.revision !== before.revision || now.node !== before.node) {
        this.#hint = null;
        this.hinting.cancel();
      }
      if (now.nodes.length > before.nodes.length) clack();
      announceMove(now, before);
      this.#draw();
    };
    const moves = h("div", { class: "card record" }, this.tree.list, this.tree.buttons);
    bench(root, this.board, {
      head: [this.#title, this.players.element],
      // The buttons come before the messages, whose length would otherwise move them.
      side: [this.#actions, this.#status, moves, this.#onward],
      kind: "game",
    });
    this.#draw();
  }

  get #match() {
    return /** @type {Match} */ (this.session.state.match);
  }

  get #live() {
    return this.session.state.node === this.session.state.nodes.length - 1;
  }

  /** The colours that people hold. */
  get #humans() {
    const colors = /** @type {Color[]} */ (["black", "white"]);
    return colors.filter((color) => this.#match.seats[color].kind === "human");
  }

  get #mayMove() {
    const { turn, paused } = this.#match;
    return this.#live && !paused && this.#humans.some((color) => color === turn);
  }

  /** @param {string} move */
  #play(move) {
    const preview = () => showAtOnce(this.board, move, this.#humans.length === 2);
    return this.session.act("move", { move }, this.board.accepts(move) ? preview : undefined);
  }

  #drawBoard() {
    const { state } = this.session;
    const picture = { ...pictureOf(state), ...(this.#mayMove ? {} : { legal: [], turn: null }) };
    const { legal, opening, game, black, white } = state.position;
    const closed = opening === "no-centre" && game === "hex" && !black.length && !white.length;
    const cells = closed && legal.length ? [...this.board.geometry.cells.keys()] : [];
    const marks = cells.filter((cell) => !legal.includes(cell));
    this.board.set(
      overlaid(picture, {
        marks: marks.map((cell) => ({ cell, shape: "cross", tone: "muted" })),
        zones: this.#hint ? [{ cells: [this.#hint], tone: "good" }] : [],
      }),
    );
  }

  #draw() {
    const { state, ahead } = this.session;
    if (!ahead) this.#drawBoard();
    fill(
      this.#title,
      h("span", {}, state.details.title),
      h("small", {}, boardName(state.position)),
    );
    this.players.set(this.#match);
    this.tree.draw();
    fill(this.#status, this.#statusLines());
    fill(this.#actions, this.#actionButtons());
    fill(
      this.#onward,
      link(t("fresh"), "#/play", { icon: "plus" }),
      link(t("analyse"), `#/analyse/${state.id}/${state.node}`, { icon: "search" }),
      nameButton(this.session),
      shareButton(this.session, true),
    );
    this.#letEngineMove();
  }

  async #letEngineMove() {
    const { id, revision } = this.session.state;
    if (this.#asked === revision) return;
    this.#asked = revision;
    const signal = this.thinking.next();
    const { turn, paused } = this.#match;
    if (!turn || this.#humans.includes(turn) || paused) return;
    this.#fault = "";
    try {
      await task("reply", { game: id, revision }, signal); // the move arrives as any change does
    } catch (error) {
      if (cancelled(error)) return;
      this.#fault = explain(error);
      this.session.order("pause"); // so that it does not lose on time meanwhile
    }
  }

  #statusLines() {
    const { position, nodes, swap, last } = this.session.state;
    const { turn, seats, paused } = this.#match;
    const note = (/** @type {string} */ text) => h("p", { class: "muted small" }, text);
    if (!this.#live) {
      const back = button(t("backToGame"), () => this.session.goTo(nodes.length - 1));
      return [note(t("browsing")), back];
    }
    if (!turn) return this.#ending();
    const fault = this.#fault && h("p", { class: "bad", role: "alert" }, this.#fault);
    if (paused) {
      const goOn = !this.#pausable && button(t("goOn"), () => this.session.order("resume"));
      return [h("h2", {}, t("paused")), fault || note(t("pausedNote")), goOn];
    }
    let title = this.#humans.length === 1 ? t("yourTurn") : standing(position);
    if (!this.#mayMove) title = t("thinking", { name: seatName(seats, turn) });
    const { move, color, ply } = nodes[nodes.length - 1];
    let advice = goal(position.game);
    if (ply === 0 && position.opening === "swap" && this.#mayMove) advice = t("swapAhead");
    if (ply === 0 && position.opening === "no-centre") advice = t("noCentre");
    if (move === "swap-sides") advice = t("tookSides");
    if (move === "swap-pieces" && color) {
      advice = t("tookPieces", { color: colorName(color), cell: last ?? "" });
    }
    if (this.#mayMove && swap)
      advice = t(swap === "swap-pieces" ? "offerPieces" : "offerSides", { cell: last ?? "" });
    return [
      h("h2", {}, title),
      note(advice),
      fault,
      this.#hint && h("p", { class: "good" }, t("suggestion", { move: moveName(this.#hint) })),
    ];
  }

  #ending() {
    const { id, position, ending } = this.session.state;
    const winner = position.winner ?? "draw";
    let reason = t("byDraw");
    if (winner !== "draw") {
      const loser = { color: colorName(opponent(winner)) };
      const how = ending?.ending;
      reason = t(how === "time" ? "byTime" : how === "forfeit" ? "byForfeit" : "byResign", loser);
      if (how === "chain") reason = t("byChain", { paint: paintName(winner, true) });
    }
    const again = async () => {
      const next = await post(`/games/${id}/rematch`, {});
      go(`/play/${next.id}`, this.session.signal);
    };
    return [
      h("h2", { class: "result" }, String(this.#humans) === winner ? t("youWin") : outcome(winner)),
      h("p", { class: "muted" }, reason),
      h(
        "div",
        { class: "row even" },
        button(t("rematch"), again, { kind: "primary" }),
        searchable(position) && link(t("review"), `#/review/${id}`, { icon: "graph" }),
      ),
    ];
  }

  get #pausable() {
    return this.#match.clock !== null || this.#humans.length === 0;
  }

  /** A game keeps the same buttons from its first move to its last. */
  #actionButtons() {
    const { position, opening, swap, can_redo } = this.session.state;
    const { turn, can_undo, paused } = this.#match;
    const order = (/** @type {string} */ action) => () => this.session.order(action);
    const people = this.#humans.length > 0;
    const offer = this.#mayMove && swap;
    const hintless = !this.#mayMove || !searchable(position);
    return [
      button(t("undo"), () => this.#undo(), { icon: "undo", disabled: !can_undo }),
      button(t("redo"), order("redo"), { icon: "redo", disabled: !can_redo }),
      this.#pausable &&
        button(t(paused ? "goOn" : "pause"), order(paused ? "resume" : "pause"), {
          icon: paused ? "play" : "pause",
          kind: paused ? "primary" : "",
          disabled: !turn,
          key: "pause",
        }),
      people && [
        button(t("hint"), () => this.#askHint(), { icon: "hint", disabled: hintless }),
        button(t("resign"), () => this.#resign(), { icon: "flag", disabled: !turn }),
        opening === "swap" &&
          button(t("swap"), () => offer && this.#play(offer), {
            icon: "swap",
            kind: offer ? "primary" : "",
            disabled: !offer,
          }),
      ],
    ];
  }

  /** Among earlier moves it is a step back. Only at the end does it take a move off the record. */
  async #undo() {
    const { wanted, state } = this.session;
    if (wanted < state.nodes.length - 1) return this.session.goTo(Math.max(0, wanted - 1));
    if (this.#match.turn || (await ask(t("reopen"), t("takeBack"))))
      await this.session.order("undo");
  }

  async #askHint() {
    const { position } = this.session.state;
    const { move } = await task("hint", { position }, this.hinting.next());
    this.#hint = move;
    announce(t("suggestion", { move: moveName(move) }));
    this.#draw();
  }

  async #resign() {
    const color = this.#humans.length === 1 ? this.#humans[0] : this.#match.turn;
    if (!color || !(await ask(t("sure", { color: colorName(color) }), t("resign")))) return;
    // Between two people it is the mover who resigns, and another tab may have moved meanwhile.
    if (this.#humans.length === 2 && this.#match.turn === opponent(color))
      this.session.refuse(true);
    else await this.session.order("resign");
  }
}
