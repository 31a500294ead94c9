// Joins the session to the page.

import { setUpDetails } from "./dialogs/details.js";
import { setUpGames } from "./dialogs/games.js";
import { setUpLinks } from "./dialogs/link.js";
import { LoadDialog } from "./dialogs/load.js";
import { setUpNewGame } from "./dialogs/new-game.js";
import { setUpSave } from "./dialogs/save.js";
import { setUpSearch } from "./dialogs/search.js";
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
import { OpeningPanel } from "./view/opening-panel.js";
import { Panel } from "./view/panel.js";
import { PlayPanel } from "./view/play-panel.js";
import { PracticePanel } from "./view/practice-panel.js";
import { sceneOf } from "./view/scene.js";
import { drawStatus } from "./view/status.js";
import { StudyPanel } from "./view/study-panel.js";

setLanguage(restoreSettings().language);
const keeper = new Keeper((isFailing) => Object.assign(byId("trouble"), { hidden: !isFailing }));
const session = new Session(await keeper.restore(), restoreSettings(), {
  onChange: draw,
  onConfigure: keepSettings,
  notify,
});
setLanguage(session.settings.language);

const picture = find("#board", SVGSVGElement);
const board = new Board(picture);
const panel = new Panel(session);
const panels = {
  play: [panel, new PlayPanel(session), new OpeningPanel(session)],
  study: [panel, new StudyPanel(session)],
  editor: [new EditorPanel(session)],
  practice: [new PracticePanel(session)],
};
let scene = sceneOf(session);

const aiming = new Aiming(picture, scene, {
  onChoose: (point) => session.choose(point),
  onAim(aim) {
    board.draw(scene, aim);
    drawStatus(session, aim);
    if (aim?.by === "keyboard") announce(aim.point);
  },
});

function draw() {
  const before = scene;
  scene = sceneOf(session);
  aiming.see(scene);
  board.draw(scene, aiming.aim);
  const main = find("main", HTMLElement);
  main.dataset.view = scene.view;
  // On a phone, the button that led here may lie a screen below the board.
  if (scene.game !== before.game || scene.view !== before.view) main.scrollTop = 0;
  drawStatus(session, aiming.aim);
  for (const part of panels[scene.view]) part.draw();
  const last = scene.moves.at(-1);
  if (last && last !== before.moves.at(-1)) announce(last);
  keeper.note(session.game);
}

/** Tells a screen reader what is on a point. @param {string} point */
function announce(point) {
  const color = stonesOf(scene).get(point);
  setText(byId("announcement"), `${session.name(point)} ${color ? say(color) : ""}`);
}

new LoadDialog(session);
for (const setUp of [
  setUpControls,
  setUpNewGame,
  setUpSave,
  setUpGames,
  setUpDetails,
  setUpSearch,
  setUpLinks,
])
  setUp(session);
session.update();

// Only the static build has this worker, which lets it run offline.
const { offline } = document.documentElement.dataset;
if (offline)
  session.judge(session.game.root).then(() => navigator.serviceWorker?.register(offline));
