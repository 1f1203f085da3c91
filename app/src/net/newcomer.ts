// Invents a character, for a guest who wants to play at once.
import type { CharacterEdit } from '../generated/protocol.ts';
import { catalog } from './content.ts';

export const COLORS = {
  Crimson: '#c23b4b',
  Orange: '#e07b39',
  Gold: '#f2c14e',
  Green: '#4f9d4a',
  Teal: '#2fa39a',
  Blue: '#3f6fd1',
  Violet: '#8455c4',
  Rose: '#e583b0',
  Ivory: '#ece4d0',
  Slate: '#4d5470',
};

const FIRST =
  'Ash Briar Cinder Dusk Elm Fern Flint Hazel Ivy Lark Moss Oak Reed Rowan Sage Storm Thorn Vale Wren Yew'.split(' ');
const LAST =
  'bow brook crest dale fall field foot ford heart helm leaf light mere ridge shade song spark stride ward wick'.split(
    ' ',
  );

const pick = <Choice>(choices: Choice[]) => choices[Math.floor(Math.random() * choices.length)];

/** Each further `attempt` adds a digit, so that a free name turns up however many are taken. */
export const numbered = (name: string, attempt: number) =>
  attempt ? `${name}${Math.floor(10 ** attempt * (1 + 9 * Math.random()))}` : name;

export function inventCharacter(): CharacterEdit {
  const colors = Object.values(COLORS);
  const primary = Math.floor(Math.random() * colors.length);
  return {
    name: [pick(FIRST), pick(LAST)].join(''),
    hero: pick(catalog.heroes)?.key,
    primaryColor: colors[primary],
    // Neighbours in the list are too alike to set each other off.
    accentColor: pick(colors.filter((_, index) => Math.abs(index - primary) > 2)),
    weapon: catalog.items.find(({ starter }) => starter)?.key,
  };
}
