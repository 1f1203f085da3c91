// The settings window: sound, motion, keys and the gamepad's buttons.
import { useState } from 'preact/hooks';
import { play } from '../sound/effects.ts';
import { reducedMotion } from '../ui/media.ts';
import { Choice, Facts } from '../ui/parts.tsx';
import { Keys } from './keys.tsx';
import { VOLUMES, prefer, preferences } from './preferences.ts';
import './settings.css';

const VOLUME_NAMES = { master: 'Volume', music: 'Music', effects: 'Effects' };
export const PAD_CONTROLS = {
  Walk: 'Left stick or D-pad',
  Aim: 'Right stick',
  Attack: 'X or RT',
  Dodge: 'B or LT',
  'Read a scroll': 'Y or RB',
  'Drink a potion': 'LB',
  'Talk, gather, choose': 'A',
  'Reach the buttons on screen': 'View',
  Menu: 'Start',
  'Close a window': 'B',
};

function Switch({ name, label }: { name: 'muted' | 'shake'; label: string }) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={preferences.value[name]}
        onChange={({ currentTarget }) => prefer({ [name]: currentTarget.checked })}
      />
      {label}
    </label>
  );
}

function General() {
  const chosen = preferences.value;
  return (
    <>
      <section class="well stack tight">
        <h3 class="gold">Sound</h3>
        {VOLUMES.map((name) => (
          <label key={name} class="volume">
            {VOLUME_NAMES[name]}
            <input
              type="range"
              min={0}
              max={100}
              step={5}
              value={chosen[name]}
              aria-valuetext={`${chosen[name]}%`}
              style={{ '--part': chosen[name] / 100 }}
              onInput={({ currentTarget }) => prefer({ [name]: currentTarget.valueAsNumber })}
              onChange={() => name !== 'music' && play('loot')}
            />
            <span aria-hidden="true">{chosen[name]}%</span>
          </label>
        ))}
        <Switch name="muted" label="Mute" />
      </section>
      <section class="well stack tight">
        <h3 class="gold">Motion</h3>
        <Choice
          legend="Motion"
          kind="options"
          options={[
            { value: 'device', label: 'As my device asks' },
            { value: 'reduced', label: 'Reduced motion' },
            { value: 'full', label: 'Full motion' },
          ]}
          chosen={chosen.motion}
          choose={(motion) => prefer({ motion })}
        />
      </section>
      <section class="well stack tight">
        <h3 class="gold">Camera</h3>
        <Switch name="shake" label="Screen shake" />
        {reducedMotion.value && <p class="dim">The screen never shakes while motion is reduced.</p>}
      </section>
    </>
  );
}

function Gamepad() {
  return (
    <>
      <div class="well">
        <Facts of={PAD_CONTROLS} />
      </div>
      <p class="dim">Connect a gamepad and press any button. These are the names on an Xbox controller.</p>
    </>
  );
}

const PAGES = { General, Keys, Gamepad };

export function Settings() {
  const [page, turnTo] = useState<keyof typeof PAGES>('General');
  const Page = PAGES[page];
  const options = (Object.keys(PAGES) as (typeof page)[]).map((value) => ({ value, label: value }));
  return (
    <>
      <Choice legend="Settings" kind="tabs" options={options} chosen={page} choose={turnTo} />
      <Page />
    </>
  );
}
