// Loads what the game needs, then shows it.
import '@fontsource/jersey-10';
import './style/base.css';
import './style/hud.css';
import './style/dock.css';
import './style/chat.css';
import './style/screens.css';
import './style/touch.css';
import './style/windows.css';
import './style/world.css';
import './style/combat.css';
import './items/items.css';
import './maps/maps.css';
import './quests/quests.css';
import './quests/progress.ts';
import { render } from 'preact';
import { loadSheets } from './art/sheets.ts';
import { listenToDesktop } from './input/desktop.ts';
import { listenToGamepads } from './input/gamepad.ts';
import { catalog, loadContent } from './net/content.ts';
import { Game, Splash } from './screens/game.tsx';
import { followOtherTabs } from './settings/preferences.ts';
import { loadArea } from './sim/area.ts';
import { loadEngine } from './sim/presence.ts';
import { listenForPlayers } from './social/name.tsx';
import { startSound } from './sound/start.ts';
import { inWords } from './ui/toasts.tsx';

const [stage, app] = ['stage', 'app'].map((id) => document.getElementById(id)) as [HTMLElement, HTMLElement];

async function loadTown() {
  await loadContent();
  return loadArea(catalog.areas.find(({ kind }) => kind === 'hub')?.key ?? '');
}

render(<Splash />, app);
Promise.all([import('./world/stage.ts'), loadTown(), loadSheets(), loadEngine()])
  .then(([{ startStage }, town]) => {
    startStage(stage, town);
    listenToDesktop(stage);
    listenToGamepads();
    listenForPlayers(stage);
    followOtherTabs();
    startSound();
    render(<Game />, app);
  })
  .catch((cause: unknown) => render(<Splash failure={inWords(cause)} />, app));
