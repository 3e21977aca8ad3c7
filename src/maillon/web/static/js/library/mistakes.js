// #/library/mistakes?name=NAME: what the reviews of a player's games have in common.

import { post, Refusal } from "../api.js";
import { button, link, proved } from "../controls.js";
import { assign, fill, h } from "../dom.js";
import { moveName } from "../game/words.js";
import { number, percent } from "../i18n.js";
import { cancelled, explain } from "../notices.js";
import { keepAddress } from "../router.js";
import { recall, remember } from "../settings.js";
import { Latest } from "../socket.js";
import { nameOf } from "./card.js";
import { address, afterTyping, figures, NameFields, playersLike, shownName } from "./parts.js";
import { reviewing } from "./reviewing.js";
import { t } from "./words.js";

/** @typedef {import("../models.js").Phase | import("../models.js").MistakeKind} Group */

/** @type {import("../router.js").View} */
export default async function mistakes({ root, query, signal }) {
  const me = recall("me", { name: "" });
  const own = (query.get("name") ?? me.name) === me.name;
  let typed = query.get("name") ?? (me.name || (await likeliestName(signal)));
  /** @type {import("../models.js").MistakeReport | null} */
  let found = null;
  let fault = "";
  /** Which mistakes are listed. @type {{ phase: Group | null, kind: Group | null }} */
  const only = { phase: null, kind: null };
  const [asking, names, page] = [
    new Latest(signal),
    new NameFields(signal),
    h("div", { class: "page" }),
  ];
  const loadSoon = afterTyping(load, signal);

  async function load() {
    try {
      const asked = { player: typed, ...only };
      [found, fault] = [
        typed.trim() ? await post("/library/mistakes", asked, asking.next()) : null,
        "",
      ];
    } catch (error) {
      if (cancelled(error)) return;
      if (error instanceof Refusal && error.status === 400) found = null;
      fault = explain(error);
    }
    const name = found ? shownName(found.mistakes.name) : typed;
    if (own && found) remember("me", { name });
    if (!own) keepAddress(address("mistakes", { name }).slice(1), signal);
    draw();
  }

  /** @param {string} name */
  function rename(name) {
    typed = name;
    loadSoon();
  }

  /** @param {import("../models.js").MistakeReport} report */
  function work({ mistakes: { name, games, reviewed }, unsolved, solved }) {
    const running = reviewing.player === name;
    const toggle = () => {
      if (running) reviewing.pause();
      else reviewing.start(name);
      draw();
    };
    const label = t(running ? "pause" : reviewed ? "goOn" : "startReview");
    const value = (reviewed + (running ? reviewing.share : 0)) / (games || 1);
    const solve = link(t("practise"), address("practice", { name: shownName(name) }), {
      kind: "primary",
    });
    return h(
      "div",
      { class: "halves" },
      h(
        "section",
        { class: "card stack tight" },
        h("h2", { "data-key": "reviewed" }, t("reviewed", { done: reviewed, count: games })),
        h("progress", { value, "aria-label": t("startReview"), "data-key": "progress" }),
        button(label, toggle, {
          icon: running ? "pause" : "play",
          kind: running ? "" : "primary",
          disabled: !running && reviewed === games,
          key: "review",
        }),
        h("p", { class: "muted small" }, t("background")),
      ),
      h(
        "section",
        { class: "card stack tight" },
        h("h2", {}, t("puzzles")),
        h("p", {}, t("puzzleCount", { unsolved, solved })),
        unsolved > 0 && solve,
        h("p", { class: "muted small" }, t("puzzleNote")),
      ),
    );
  }

  /** @param {"phase" | "kind"} by @param {Record<string, import("../models.js").Tally>} tallies */
  function summary(by, tallies) {
    const rows = Object.entries(tallies).map(([name, { mistakes, proved }]) => {
      const group = /** @type {Group} */ (name);
      const choose = () => {
        only[by] = only[by] === group ? null : group;
        return load();
      };
      const control = assign(button(t(group), choose, { kind: "quiet" }), {
        "aria-pressed": only[by] === group,
      });
      return [control, number(mistakes - proved), number(proved)];
    });
    return h(
      "section",
      { class: "card stack tight" },
      h("h2", {}, t(by === "phase" ? "byPhase" : "byKind")),
      figures([t("theirMistakes"), t("estimated"), t("provedOnes")], rows),
    );
  }

  /** @param {import("../models.js").Mistake} mistake */
  function entry({ game, ply, node, move, best, loss, kind, proved: certain }) {
    const remarks = [t(kind), best && t("better", { move: moveName(best) })].filter(Boolean);
    return h(
      "li",
      { class: "spread", "data-key": `${game.id} ${ply}` },
      h(
        "a",
        { href: `#/review/${game.id}/${node}` },
        h("strong", {}, `${ply}. ${moveName(move)} · ${nameOf(game)}`),
        h("span", { class: "muted small" }, remarks.join(" · ")),
      ),
      certain ? proved(t("provedLoss")) : h("span", { class: "muted" }, `≈ −${percent(loss)}`),
    );
  }

  function draw() {
    const { phases, kinds, worst = [], reviewed } = found?.mistakes ?? {};
    const title = t(own ? "myMistakes" : "theirMistakes");
    fill(
      page,
      h(
        "div",
        { class: "spread library-head" },
        h("h1", { class: "written" }, title),
        names.field(t(own ? "whoAreYou" : "player"), typed, rename),
      ),
      fault && h("p", { class: "bad written", role: "alert" }, fault),
      found ? work(found) : h("p", { class: "muted" }, t("needGames")),
      phases &&
        kinds &&
        reviewed !== 0 && [
          h("div", { class: "halves" }, summary("phase", phases), summary("kind", kinds)),
          h(
            "section",
            { class: "card stack tight" },
            h("h2", {}, t("worst")),
            worst.length > 0
              ? h("ul", { class: "entries" }, worst.map(entry))
              : h("p", { class: "muted" }, t("nothingYet")),
          ),
        ],
    );
  }

  reviewing.events.addEventListener("progress", draw, { signal });
  reviewing.events.addEventListener("stored", load, { signal });
  if (own) keepAddress("/library/mistakes", signal);
  await load();
  fill(root, page, names.suggestions);
}

/** Whoever has the most games: people import their own. @param {AbortSignal} signal */
async function likeliestName(signal) {
  const names = await playersLike("", signal);
  return names.find((name) => !name.startsWith("Maillon")) ?? "";
}
