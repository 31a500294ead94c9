// The dialog that writes the game to a file, once it has said what the format leaves out.

/** @import { Ops, Origin } from "wuzi" */
/** @import { Session } from "../session/session.js" */

import { toNodes } from "../game/record.js";
import { say, sayAll } from "../text/text.js";
import { byId, html } from "../view/dom.js";
import { Dialog } from "./dialog.js";

/** @param {BlobPart} content @param {string} ending */
export function download(content, ending) {
  const href = URL.createObjectURL(new Blob([content]));
  const day = new Date().toLocaleDateString("sv"); // Sweden writes 2026-01-31.
  html("a", { href, download: `wuzi-${day}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Session} session */
export function setUpSave(session) {
  const dialog = new Dialog("save", fill, submit);
  const [formats, rows] = [dialog.select("format"), dialog.select("origin")];
  dialog.form.addEventListener("input", write);
  /** @type {Promise<Ops["write"]["reply"] | undefined>} */
  let written;
  let isTold = false;

  function fill() {
    rows.value = session.settings.origin;
    write();
  }

  function write() {
    const { game } = session;
    const origin = /** @type {Origin} */ (rows.value);
    // Only a list of moves names its points, and it has no place to say how.
    byId("save-rows").hidden = formats.value !== "pos";
    const format = /** @type {Ops["write"]["fields"]["format"]} */ (formats.value);
    const record = {
      version: 2,
      size: game.size,
      rule: game.rule,
      tree: toNodes(game.root.subtree()),
    };
    isTold = false;
    byId("left-out").textContent = "";
    written = dialog.attempt(async (ask) => {
      const file = await ask("write", { record, format, origin });
      const lost = sayAll(file.left_out, file.left_out_codes).join(say("comma"));
      byId("left-out").textContent = lost ? say("leftOut", lost) : say("keepsAll");
      isTold = true;
      return file;
    });
  }

  async function submit() {
    const wasTold = isTold;
    const file = await written;
    if (!file || !dialog.element.open || (file.left_out.length && !wasTold)) return;
    const bytes = Uint8Array.from(atob(file.base64 ?? ""), (byte) => byte.charCodeAt(0));
    download(file.text ?? bytes, formats.value === "pos" ? "txt" : formats.value);
    dialog.close();
  }
}
