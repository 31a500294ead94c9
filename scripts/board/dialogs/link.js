// Links to a position: the dialog that shows one, and following one.

/** @import { Session } from "../session/session.js" */

import { asker } from "../engine/client.js";
import { EngineError } from "../engine/error.js";
import { holdsPosition, toFragment } from "../game/link.js";
import { say } from "../text/text.js";
import { button } from "../view/dom.js";
import { Dialog } from "./dialog.js";
import { toGame } from "./load.js";

/** @param {Session} session */
export function setUpLinks(session) {
  const dialog = new Dialog("link", fill, copy);
  const field = dialog.find("textarea", HTMLTextAreaElement);
  field.addEventListener("focus", () => field.select());
  // A page that came over plain HTTP has no clipboard.
  button("copy").hidden = !navigator.clipboard;

  function fill() {
    field.value = new URL(toFragment(session.game.position), location.href).href;
  }

  function copy() {
    const copied = () => {
      dialog.close();
      session.notify(say("copied"));
    };
    navigator.clipboard.writeText(field.value).then(copied, () => field.focus());
  }

  addEventListener("hashchange", () => follow(session));
  follow(session);
}

/** @param {Session} session */
async function follow(session) {
  const { href, hash, pathname, search } = location;
  if (!holdsPosition(hash)) return;
  try {
    const ask = asker({ onDelay: (error) => session.complain(error) });
    const { record } = await ask("read", { text: href });
    session.replace(Object.assign(toGame(record, session.game), { view: "study" }));
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    session.complain(error);
  }
  // A reload is then to show the visitor's own moves, and not the link's position again.
  history.replaceState(null, "", pathname + search);
}
