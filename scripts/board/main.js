// Joins the session to the page.

import { setUpGames } from "./dialogs/games.js";
import { setUpLinks } from "./dialogs/link.js";
import { LoadDialog } from "./dialogs/load.js";
import { setUpNewGame } from "./dialogs/new-game.js";
import { setUpSave } from "./dialogs/save.js";
import { stonesOf } from "./game/position.js";
import { Session } from "./session/session.js";
import { Keeper } from "./storage/keeper.js";
import { keepSettings, restoreSettings } from "./storage/settings.js";
import { say, setLanguage } from "./text/text.js";
import { Aiming } from "./view/aim.js";
import { Board } from "./view/board.js";
import { setUpControls } from "./view/controls.js";
import { byId, find, setText } from "./view/dom.js";
import { EditorPanel } from "./view/editor-panel.js";
import { notify } from "./view/notice.js";
import { Panel } from "./view/panel.js";
import { PlayPanel } from "./view/play-panel.js";
import { sceneOf } from "./view/scene.js";
import { StudyPanel } from "./view/study-panel.js";

setLanguage(restoreSettings().language);
const keeper = new Keeper(() => notify(say("notKept")));
const session = new Session(await keeper.restore(), restoreSettings(), {
  onChange: draw,
  onConfigure: keepSettings,
  notify,
});
setLanguage(session.settings.language);

const picture = find("#board", SVGSVGElement);
const board = new Board(picture);
const panels = [Panel, PlayPanel, StudyPanel, EditorPanel].map((Kind) => new Kind(session));
let scene = sceneOf(session);
let wasTapped = false;

const aiming = new Aiming(picture, scene, {
  onChoose: (point) => session.choose(point),
  onAim(aim) {
    board.draw(scene, aim);
    if (aim?.by === "touch") notify(say("tapAgain", session.name(aim.point)));
    else if (wasTapped) notify("");
    if (aim?.by === "keyboard") announce(aim.point);
    wasTapped = aim?.by === "touch";
  },
});

function draw() {
  const before = scene.moves.at(-1);
  scene = sceneOf(session);
  aiming.see(scene);
  board.draw(scene, aiming.aim);
  for (const panel of panels) panel.draw();
  const last = scene.moves.at(-1);
  if (last && last !== before) announce(last);
  keeper.note(session.game);
}

/** Tells a screen reader what is on a point. @param {string} point */
function announce(point) {
  const color = stonesOf(scene).get(point);
  setText(byId("announcement"), `${session.name(point)} ${color ? say(color) : ""}`);
}

new LoadDialog(session);
for (const setUp of [setUpControls, setUpNewGame, setUpSave, setUpGames, setUpLinks])
  setUp(session);
session.update();

// Only the static build has this worker, which lets it run offline.
const { offline } = document.documentElement.dataset;
if (offline)
  session.judge(session.game.root).then(() => navigator.serviceWorker?.register(offline));
