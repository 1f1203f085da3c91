// Choosing one of the player's characters, and the way to create or edit one.
import { useState } from 'preact/hooks';
import type { Character } from '../generated/protocol.ts';
import { areaInfo, heroInfo } from '../net/content.ts';
import { character, characters, select } from '../net/session.ts';
import { Portrait } from '../ui/portrait.tsx';
import { Status, useTask } from '../ui/task.tsx';
import { CharacterEditor } from './character-editor.tsx';
import { closeWindow } from './registry.ts';

export function Characters() {
  const task = useTask();
  const [editing, setEditing] = useState<Character | 'new' | undefined>(characters.value.length ? undefined : 'new');
  const play = ({ id }: Character) =>
    task.run(async () => {
      if (id !== character.value?.id) await select(id);
      closeWindow();
    });

  if (editing) {
    const done = (saved: Character) => {
      setEditing(undefined);
      if (editing === 'new' && !character.value) play(saved);
    };
    return (
      <CharacterEditor
        existing={editing === 'new' ? undefined : editing}
        done={done}
        cancel={characters.value.length ? () => setEditing(undefined) : undefined}
      />
    );
  }
  return (
    <>
      <ul class="list">
        {characters.value.map((one) => (
          <li key={one.id}>
            <Portrait look={one} scale={2} />
            <div class="grow">
              <bdi class="gold">{one.name}</bdi>
              <p class="dim">
                Level {one.level} {heroInfo(one.hero)?.name}, in {areaInfo(one.area)?.name}
              </p>
            </div>
            <button aria-label={`Edit ${one.name}`} onClick={() => setEditing(one)}>
              Edit
            </button>
            <button class="primary" aria-label={`Play as ${one.name}`} onClick={() => play(one)}>
              Play
            </button>
          </li>
        ))}
      </ul>
      <button onClick={() => setEditing('new')}>New character</button>
      <Status of={task} />
    </>
  );
}
