// Renders every theme and effect to test-results/sounds, prints its level, and fails if one clips or is silent.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'vite';
import { MOST_AT_ONCE } from '../../app/src/sound/programme.ts';
import { EFFECTS, type EffectName } from '../../content/sound/effects.ts';
import { THEMES, type ThemeName } from '../../content/sound/themes.ts';
import type * as Studio from './studio.ts';
import { launchChromium } from './table.ts';

declare const studio: typeof Studio;

const FOLDER = 'test-results/sounds';
const FAINTEST = 0.01;

const decibels = (level: number) => (20 * Math.log10(level)).toFixed(1).padStart(6);

function keep(name: string, { peak, rms, rate, pcm }: Awaited<ReturnType<typeof Studio.theme>>) {
  const samples = Buffer.from(pcm, 'base64');
  const header = Buffer.from('RIFF....WAVEfmt ....................data....');
  const fields = {
    4: 36 + samples.length,
    16: 16,
    20: 0x2_0001,
    24: rate,
    28: rate * 4,
    32: 0x10_0004,
    40: samples.length,
  };
  for (const [offset, value] of Object.entries(fields)) header.writeUInt32LE(value, Number(offset));
  writeFileSync(`${FOLDER}/${name}.wav`, Buffer.concat([header, samples]));
  console.log(`${name.padEnd(22)} peak ${decibels(peak)} dBFS, RMS ${decibels(rms)} dBFS`);
  assert.ok(peak > FAINTEST && peak < 1, `${name} peaks at ${peak}`);
  return peak;
}

mkdirSync(FOLDER, { recursive: true });
const lib = { entry: 'tests/browser/studio.ts', name: 'studio', fileName: () => 'studio.js' };
await build({ logLevel: 'error', build: { outDir: FOLDER, lib: { ...lib, formats: ['iife'] } } });

const browser = await launchChromium({ webgl: false });
try {
  const page = await browser.newPage();
  await page.addScriptTag({ content: readFileSync(`${FOLDER}/studio.js`, 'utf8') });
  const effects = (names: EffectName[]) => page.evaluate((sent) => studio.effects(sent), names);
  const peaks: [EffectName, number][] = [];
  for (const name of Object.keys(EFFECTS) as EffectName[]) peaks.push([name, keep(name, await effects([name]))]);
  const loudest = peaks.sort((a, b) => b[1] - a[1]).slice(0, MOST_AT_ONCE.own);
  keep('loudest-at-once', await effects(loudest.map(([name]) => name)));
  for (const name of Object.keys(THEMES) as ThemeName[])
    keep(`theme-${name}`, await page.evaluate((sent) => studio.theme(sent), name));
} finally {
  await browser.close();
}
