// #/library: the saved games. The search, the order, the page and the scroll outlast a visit.

import { get, post } from "../api.js";
import { ask, button, link, textField } from "../controls.js";
import { assign, fill, h } from "../dom.js";
import { nameGame } from "../game/naming.js";
import { boardName, versus } from "../game/words.js";
import { number } from "../i18n.js";
import { kept } from "../kept.js";
import { report } from "../notices.js";
import { keepAddress } from "../router.js";
import { Latest } from "../socket.js";
import { dateOf, miniature, moment, nameOf, standingOf } from "./card.js";
import { binDialog, exportDialog, importDialog } from "./dialogs.js";
import { filterFields, filterOf, menu, NO_SEARCH } from "./filters.js";
import { CHANGED, deleteGames } from "./importing.js";
import { address, afterTyping, NameFields, playersLike } from "./parts.js";
import { t } from "./words.js";

/** @typedef {import("../models.js").Summary} Summary */

const PAGE = 25;
const PLAYERS_SHOWN = 8;
const NAMED_IN_QUESTION = 3;
/** Each order, in the direction in which it is first wanted, and its name. */
const ORDERS = /** @type {const} */ ({
  "-changed": "changed",
  "-date": "date",
  black: "black",
  white: "white",
  title: "gameTitle",
  size: "board",
  "-plies": "moves",
  result: "result",
});
const START = { search: NO_SEARCH, sort: "-changed", offset: 0, scroll: 0 };

/** @param {string} sort */
const reversed = (sort) => (sort.startsWith("-") ? sort.slice(1) : `-${sort}`);

/** @type {import("../router.js").View} */
export default async function list({ root, query, signal }) {
  const place = kept("library", { ...START, filtering: false, opened: "" });
  const startAfresh = () => Object.assign(place, structuredClone(START));
  if ([...query].length > 0) {
    const named = [...query].filter(([name]) => Object.hasOwn(NO_SEARCH, name));
    Object.assign(startAfresh().search, Object.fromEntries(named));
    place.filtering = named.some(([name]) => name !== "import");
    keepAddress("/library", signal);
  }
  /** The games on show, and the filter that found them. @type {import("../models.js").Listing & { filter: import("../models.js").Filter }} */
  let shown = { total: 0, games: [], filter: {} };
  /** @type {string[]} */
  let players = [];
  let deleted = 0;
  /** The names of the selected games, by id; or all that fit. @type {Map<string, string> | "all"} */
  let selected = new Map();
  /** @type {WeakMap<Summary, Node>} */
  const miniatures = new WeakMap();
  const [listing, names, page] = [
    new Latest(signal),
    new NameFields(signal),
    h("div", { class: "page library" }),
  ];
  const loadSoon = afterTyping(load, signal);

  async function load() {
    const { search, sort, offset } = place;
    const [asking, filter] = [listing.next(), filterOf(search)];
    const [found, like, bin] = await Promise.all([
      post("/library/search", { filter, sort, offset, limit: PAGE }, asking),
      playersLike(search.text || search.player, asking),
      get("/library/imports", asking),
    ]);
    if (offset > 0 && found.games.length === 0) return turnTo(found.total - 1);
    if (JSON.stringify(filter) !== JSON.stringify(shown.filter)) selected = new Map();
    [shown, players, deleted] = [{ ...found, filter }, like.slice(0, PLAYERS_SHOWN), bin.deleted];
    draw();
  }

  /** @param {number} index of a game that the page is to hold @returns {Promise<void>} */
  function turnTo(index) {
    place.offset = Math.max(0, index - (index % PAGE));
    return load();
  }

  /** @param {Partial<typeof NO_SEARCH>} change */
  function narrow(change) {
    Object.assign(place.search, change);
    place.offset = 0;
    draw();
    loadSoon();
  }

  /** @param {string} sort */
  function sortBy(sort) {
    place.sort = sort;
    return turnTo(0);
  }

  /** @param {Summary[]} games @param {boolean} on */
  function select(games, on) {
    if (selected === "all") selected = new Map(shown.games.map((game) => [game.id, nameOf(game)]));
    for (const game of games) on ? selected.set(game.id, nameOf(game)) : selected.delete(game.id);
    draw();
  }

  /** @param {typeof selected} games */
  function scope(games) {
    if (games === "all") {
      return { filter: shown.filter, count: shown.total, titles: shown.games.map(nameOf) };
    }
    return { filter: { ids: [...games.keys()] }, count: games.size, titles: [...games.values()] };
  }

  /** @param {typeof selected} games */
  async function remove(games) {
    const { filter, count, titles } = scope(games);
    const some = [
      ...titles.slice(0, NAMED_IN_QUESTION),
      ...(count > NAMED_IN_QUESTION ? ["…"] : []),
    ];
    const question =
      count === 1
        ? t("sureOne", { name: some[0] })
        : t("sureSome", { count, names: some.join("; ") });
    if (await ask(question, t("delete"))) await deleteGames(filter, count);
  }

  /** @param {string} label @param {boolean} checked @param {Summary[]} games */
  function tick(label, checked, games, key = label) {
    const onchange = (/** @type {{ currentTarget: HTMLInputElement }} */ event) =>
      select(games, event.currentTarget.checked);
    const box = h("input", {
      type: "checkbox",
      checked,
      "aria-label": label,
      "data-key": key,
      onchange,
    });
    return h("label", { class: "tick" }, box);
  }

  /** @param {Summary} game */
  function row(game) {
    const { id, players, seats, title, event, source, copy } = game;
    const name = nameOf(game);
    const about = [title, event, !title && !event && source, copy && t("copy")].filter(Boolean);
    const href = `#/${seats ? "play" : "analyse"}/${id}`;
    const onclick = () => Object.assign(place, { opened: id });
    const rename = async () => (await nameGame(id)) && load();
    const quiet = { bare: true, kind: "quiet" };
    if (!miniatures.has(game)) miniatures.set(game, miniature(game));
    return h(
      "tr",
      { "data-key": `${id} ${game.changed}`, class: id === place.opened && "opened" },
      h("td", {}, tick(t("select", { name }), selected === "all" || selected.has(id), [game], id)),
      h(
        "td",
        { class: "who" },
        h(
          "a",
          { href, onclick },
          miniatures.get(game),
          h("strong", {}, versus(players, seats)),
          h("span", { class: "muted small" }, about.join(" · ")),
        ),
      ),
      h("td", { class: "fact" }, boardName(game)),
      h("td", { class: "fact moves-count" }, number(game.plies)),
      h("td", { class: "fact" }, standingOf(game)),
      h(
        "td",
        { class: "fact" },
        source === null && !game.date
          ? h("span", { class: "muted" }, moment(game.changed))
          : dateOf(game),
      ),
      h(
        "td",
        { class: "edits" },
        button(t("rename", { name }), rename, { ...quiet, icon: "pencil", key: `name ${id}` }),
        button(t("deleteOne", { name }), () => remove(new Map([[id, name]])), {
          ...quiet,
          icon: "trash",
          key: `delete ${id}`,
        }),
      ),
    );
  }

  /** @param {keyof typeof ORDERS} order @param {string} label */
  function heading(order, label = t(ORDERS[order])) {
    const active = [order, reversed(order)].includes(place.sort);
    const way = place.sort.startsWith("-") ? "descending" : "ascending";
    const sort = () => sortBy(active ? reversed(place.sort) : order);
    const control = button(label, sort, { kind: "quiet", key: `sort ${order}` });
    return h("th", { scope: "col", "aria-sort": active ? way : null }, control);
  }

  function table() {
    const head = [
      h("td"),
      heading("black", t("players")),
      .../** @type {const} */ (["size", "-plies", "result", "-date"]).map((order) =>
        heading(order),
      ),
      h("td"),
    ];
    const rows = h("tbody", {}, shown.games.map(row));
    return h("table", { class: "games" }, h("thead", {}, h("tr", {}, head)), rows);
  }

  function selection() {
    const { count } = scope(selected);
    const whole = shown.games.every(({ id }) => selected === "all" || selected.has(id));
    const all = () => {
      selected = "all";
      draw();
    };
    return h(
      "div",
      { class: "row selection" },
      tick(t("selectPage"), whole, shown.games),
      button(t("delete"), () => remove(selected), { icon: "trash", disabled: count === 0 }),
      count > 0 && h("span", { class: "small" }, t("selected", { count })),
      whole &&
        count < shown.total &&
        button(t("selectAll", { count: shown.total }), all, { kind: "quiet" }),
    );
  }

  /** @param {string} where */
  function pager(where) {
    const { offset } = place;
    const last = Math.min(offset + PAGE, shown.total);
    /** @type {(label: string, icon: import("../icons.js").IconName, index: () => number, disabled: boolean) => Node} */
    const turn = (label, icon, index, disabled) => {
      const action = async () => {
        await turnTo(index());
        if (where === "below") scrollTo(0, 0);
      };
      return button(label, action, {
        icon,
        disabled,
        bare: true,
        kind: "quiet",
        repeat: true,
        key: `${where} ${icon}`,
      });
    };
    return h(
      "div",
      { class: `row pager ${where}` },
      h(
        "span",
        { class: "muted small" },
        t("range", { first: offset + 1, last, total: shown.total }),
      ),
      turn(t("firstPage"), "first", () => 0, offset === 0),
      turn(t("back"), "back", () => place.offset - PAGE, offset === 0),
      turn(t("next"), "next", () => place.offset + PAGE, last === shown.total),
      turn(t("lastPage"), "last", () => shown.total - 1, last === shown.total),
    );
  }

  function searchForm() {
    const { search, filtering } = place;
    const active = Object.keys(filterOf({ ...search, text: "" })).length;
    const unfold = () => {
      place.filtering = !place.filtering;
      draw();
    };
    const label = active ? t("filtersOn", { count: active }) : t("filters");
    const orders = Object.entries(ORDERS).map(
      ([order, name]) => /** @type {[string, string]} */ ([order, t(name)]),
    );
    const order = place.sort in ORDERS ? place.sort : reversed(place.sort);
    const pages = players.map((name) => link(name, address("player", { name })));
    return h(
      "search",
      { class: "stack tight" },
      h(
        "div",
        { class: "finder" },
        textField(t("search"), search.text, (text) => narrow({ text }), {
          type: "search",
          placeholder: t("searchHint"),
          maxlength: 200,
        }),
        assign(button(label, unfold, { icon: "sliders", key: "filters" }), {
          "aria-expanded": filtering,
        }),
        button(t("clear"), () => narrow(NO_SEARCH), {
          icon: "close",
          bare: true,
          disabled: !active && !search.text,
        }),
        menu(t("sort"), orders, order, sortBy),
        button(t("reverse"), () => sortBy(reversed(place.sort)), { icon: "swap", bare: true }),
      ),
      h("div", { class: "card filters", hidden: !filtering }, filterFields(search, narrow, names)),
      h(
        "div",
        { class: "row names" },
        pages.length > 0 && h("span", { class: "muted small" }, t("playerPages")),
        pages,
      ),
    );
  }

  function nothing() {
    if (Object.keys(shown.filter).length > 0) return h("p", { class: "muted empty" }, t("noMatch"));
    const invitation = link(t("play"), "#/play", { kind: "primary" });
    return h(
      "div",
      { class: "stack library-foot" },
      h("p", { class: "muted" }, t("empty")),
      invitation,
    );
  }

  function draw() {
    const { filter, count } = scope(selected !== "all" && selected.size > 0 ? selected : "all");
    const total = [t("count", { count: shown.total }), shown.filter.imported_in && t("oneImport")];
    fill(
      page,
      h(
        "div",
        { class: "spread library-head" },
        h(
          "div",
          {},
          h("h1", {}, t("title")),
          h(
            "p",
            { class: "muted", role: "status", "data-key": "total" },
            total.filter(Boolean).join(" · "),
          ),
        ),
        h(
          "div",
          { class: "row" },
          deleted > 0 &&
            button(t("bin", { count: deleted }), () => binDialog(deleted), {
              kind: "quiet",
              key: "bin",
            }),
          link(t("myMistakes"), "#/library/mistakes", { icon: "graph" }),
          button(t("export"), () => exportDialog(filter, count), { icon: "download" }),
          button(t("import"), () => importDialog(startAfresh), { icon: "folder", kind: "primary" }),
        ),
      ),
      searchForm(),
      shown.total === 0
        ? nothing()
        : h(
            "div",
            { class: "card listing" },
            h("div", { class: "spread" }, selection(), pager("above")),
            table(),
            pager("below"),
          ),
    );
  }

  const refresh = () => {
    selected = new Map();
    load().catch(report);
  };
  addEventListener(CHANGED, refresh, { signal });
  fill(root, page, names.suggestions);
  // A search that is refused must not lock the user out of the form that holds it.
  await load().catch((error) => {
    if (signal.aborted || Object.keys(filterOf(place.search)).length === 0) throw error;
    report(error);
    startAfresh();
    return load();
  });
  scrollTo(0, place.scroll);
  addEventListener("scroll", () => Object.assign(place, { scroll: scrollY }), { signal });
}
