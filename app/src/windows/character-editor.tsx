// The form for a character's name, hero, colours and starting weapon.
import { useState } from 'preact/hooks';
import type { Character, CharacterEdit } from '../generated/protocol.ts';
import { catalog, heroInfo, itemInfo } from '../net/content.ts';
import { COLORS, inventCharacter } from '../net/newcomer.ts';
import { saveCharacter, saveUnderFreeName } from '../net/session.ts';
import { Choice, Facts, Form, Icon } from '../ui/parts.tsx';
import { Portrait } from '../ui/portrait.tsx';
import { Status, useTask } from '../ui/task.tsx';

export function ColorChoice({
  legend,
  chosen,
  choose,
}: {
  legend: string;
  chosen: string;
  choose: (color: string) => void;
}) {
  const options = Object.entries(COLORS).map(([name, value]) => ({
    value,
    label: (
      <span class="swatch" style={{ background: value }} title={name}>
        <span class="unseen">{name}</span>
      </span>
    ),
  }));
  return (
    <Choice legend={legend} kind="swatches" options={options} chosen={chosen} choose={choose}>
      <input
        type="color"
        title="Any colour"
        aria-label={`${legend}: any colour`}
        value={chosen}
        onInput={(event) => choose(event.currentTarget.value)}
      />
    </Choice>
  );
}

interface Props {
  existing: Character | undefined;
  done: (saved: Character) => void;
  cancel: (() => void) | undefined;
}

export function CharacterEditor({ existing, done, cancel }: Props) {
  const task = useTask();
  const [first] = useState<CharacterEdit>(() =>
    existing ? { ...existing, weapon: existing.startingWeapon } : inventCharacter(),
  );
  const [draft, setDraft] = useState(first);
  const { name = '', hero = '', primaryColor = '', accentColor = '', weapon = '' } = draft;
  const change = (field: keyof CharacterEdit) => (value: string) => setDraft({ ...draft, [field]: value });
  const look = { hero, primaryColor, accentColor };
  const info = heroInfo(hero);

  const heroes = catalog.heroes.map(({ key, name }) => ({
    value: key,
    label: [<Portrait key={key} look={{ ...look, hero: key }} scale={2} />, name],
  }));
  const weapons = catalog.items
    .filter(({ starter }) => starter)
    .map(({ key, name }) => ({ value: key, label: [<Icon key={key} name={key} />, name] }));

  /** A suggested name that is taken is no fault of the player's, so it gets a number. */
  const save = async () => {
    const edit = { id: existing?.id, name, weapon, ...look };
    const isSuggested = !existing && name === first.name;
    done(await (isSuggested ? saveUnderFreeName(edit) : saveCharacter(edit)));
  };

  return (
    <Form submit={() => task.run(save)}>
      <div class="editor">
        <div class="showcase well">
          <Portrait look={look} scale={5} parade />
          <div class="stack">
            <p>{info?.description}</p>
            <Facts of={{ Health: info?.maxHp, Strength: `+${info?.damage ?? 0}` }} />
          </div>
        </div>
        <div class="stack">
          <label class="field">
            Name
            <input
              type="text"
              dir="auto"
              autocomplete="off"
              spellcheck={false}
              value={name}
              onInput={(event) => change('name')(event.currentTarget.value)}
            />
          </label>
          <Choice legend="Hero" kind="cards" options={heroes} chosen={hero} choose={change('hero')} />
          <ColorChoice legend="Main colour" chosen={primaryColor} choose={change('primaryColor')} />
          <ColorChoice legend="Accent colour" chosen={accentColor} choose={change('accentColor')} />
          <Choice legend="Starting weapon" kind="cards" options={weapons} chosen={weapon} choose={change('weapon')} />
          <p class="dim">{itemInfo(weapon)?.description}</p>
        </div>
      </div>
      <div class="row footer">
        <Status of={task} />
        {cancel && (
          <button type="button" onClick={cancel}>
            Back
          </button>
        )}
        <button class="primary">{existing ? 'Save' : 'Create'}</button>
      </div>
    </Form>
  );
}
