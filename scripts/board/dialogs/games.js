// The dialog that lists the games in this browser.

/** @import { Session } from "../session/session.js" */
/** @import { Entry } from "../storage/format.js" */

import { discard, entries, fetchGame, store } from "../storage/shelf.js";
import { boardName, gameName, say } from "../text/text.js";
import { byId, html, newButton, svg } from "../view/dom.js";
import { Dialog } from "./dialog.js";

/** @param {Session} session */
export function setUpGames(session) {
  const dialog = new Dialog(
    "games",
    () => attempt(list),
    () => {},
  );

  /** @param {() => Promise<void>} work */
  const attempt = (work) => work().catch(() => dialog.tell(say("notKept")));

  async function list() {
    const games = (await entries()).filter(({ isEmpty }) => !isEmpty);
    byId("game-list").replaceChildren(...games.map(row));
    byId("no-games").hidden = games.length > 0;
  }

  /** @param {Entry} entry */
  function row({ id, rule, size, players, line, changed }) {
    const isShown = id === session.game.id;
    const when = new Date(changed).toLocaleString(session.settings.language, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const opener = newButton(
      () => attempt(() => open(id)),
      { class: "quiet open", "aria-current": isShown },
      html("b", {}, gameName(players, line.length)),
      html("small", {}, `${boardName(rule, size)} · ${when}`),
    );
    const remover = newButton(
      () => attempt(() => remove(id, item)),
      { class: "quiet remove", "aria-label": say("deleteGame"), title: say("deleteGame") },
      svg("svg", {}, svg("use", { href: "#icon-delete" })),
    );
    /** @type {HTMLElement} */
    const item = html("li", {}, opener, ...(isShown ? [] : [remover]));
    return item;
  }

  /** @param {string} id */
  async function open(id) {
    const game = id === session.game.id ? session.game : await fetchGame(id);
    if (!game) return list();
    dialog.close();
    session.open(game);
  }

  /** Its row stays, with the way back. @param {string} id @param {HTMLElement} item */
  async function remove(id, item) {
    const game = await fetchGame(id);
    await discard(id);
    const restore = () => attempt(async () => game && store(game, true).then(list));
    const way = newButton(restore, { class: "restore" }, say("restore"));
    item.replaceChildren(html("span", {}, say("gameDeleted")), way);
    way.focus();
  }
}
