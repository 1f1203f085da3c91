// The areas that one can travel to.
import { catalog } from '../net/content.ts';
import { room, travel } from '../sim/presence.ts';
import { Icon } from '../ui/parts.tsx';
import { Status, useTask } from '../ui/task.tsx';
import { closeWindow } from './registry.ts';

export function Travel() {
  const task = useTask();
  return (
    <>
      {catalog.areas
        .filter(({ kind }) => kind !== 'home')
        .map(({ key, name, kind }) => {
          const here = key === room.value?.area.key;
          return (
            <button
              key={key}
              class="entry"
              disabled={here}
              onClick={() => task.run(() => travel(key).then(closeWindow))}
            >
              <Icon name={kind === 'hub' ? 'market' : 'oak_timber'} />
              <span class="grow">{name}</span>
              <small>{here ? 'You are here' : kind === 'hub' ? 'Trade, bank and meet' : 'Fight and gather'}</small>
            </button>
          );
        })}
      <p class="dim">You can travel whenever you are out of a fight.</p>
      <Status of={task} />
    </>
  );
}
