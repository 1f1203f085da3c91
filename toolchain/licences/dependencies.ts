// Lists every crate and npm package that the lock files name.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface Dependency {
  name: string;
  version: string;
  /** As its manifest gives it, which should be an SPDX expression. */
  licence: string | undefined;
  /** Where its files are. An npm package for another platform has none. */
  folder: string;
  /** Where anyone can get its source. */
  source: string;
  /** Whether only the build and the tests use it. Every crate counts as shipped. */
  isTool: boolean;
}

interface Crate {
  name: string;
  version: string;
  license: string | null;
  source: string | null;
  manifest_path: string;
}

interface Locked {
  version: string;
  license?: string;
  dev?: boolean;
}

const ROOT = join(import.meta.dirname, '../..');
const MODULES = 'node_modules/';

function crates(): Dependency[] {
  const metadata = execFileSync('cargo', ['metadata', '--locked', '--quiet', '--format-version', '1'], {
    cwd: ROOT,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  const { packages } = JSON.parse(metadata) as { packages: Crate[] };
  return packages
    .filter(({ source }) => source !== null)
    .map(({ name, version, license, manifest_path }) => ({
      name,
      version,
      licence: license ?? undefined,
      folder: dirname(manifest_path),
      source: `https://crates.io/crates/${name}/${version}`,
      isTool: false,
    }));
}

function npmPackages(): Dependency[] {
  const lock = readFileSync(join(ROOT, 'package-lock.json'), 'utf8');
  const { packages } = JSON.parse(lock) as { packages: Record<string, Locked> };
  return Object.entries(packages)
    .filter(([path]) => path.includes(MODULES))
    .map(([path, { version, license, dev }]) => {
      const name = path.slice(path.lastIndexOf(MODULES) + MODULES.length);
      const source = `https://www.npmjs.com/package/${name}/v/${version}`;
      return { name, version, licence: license, folder: join(ROOT, path), source, isTool: dev ?? false };
    });
}

export const dependencies = () => [...crates(), ...npmPackages()];
