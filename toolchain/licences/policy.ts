// Which licences a dependency may have.
import type { Dependency } from './dependencies.ts';

/** Each lets us ship a binary under Apache-2.0, with a notice. MPL binds only changes to its own files. */
const SHIPPED = [
  '0BSD',
  'Apache-2.0',
  'Apache-2.0 WITH LLVM-exception',
  'BlueOak-1.0.0',
  'BSD-2-Clause',
  'BSD-3-Clause',
  'BSL-1.0',
  'bzip2-1.0.6',
  'CC0-1.0',
  'CDLA-Permissive-2.0',
  'ISC',
  'LicenseRef-Metaplex-NFT-1.0',
  'MIT',
  'MIT-0',
  'MPL-2.0',
  'OFL-1.1',
  'Unicode-3.0',
  'Unlicense',
  'Zlib',
];
const TOOLS = [...SHIPPED, 'LGPL-3.0-only', 'LicenseRef-Public-Domain'];

/** Those whose manifest has no SPDX expression, by what their own files say. A new version is read again. */
const CLARIFIED: Record<string, string> = {
  'eyes@0.1.8': 'MIT',
  'jsonify@0.0.1': 'LicenseRef-Public-Domain',
  'mpl-token-metadata@5.1.2-alpha.2': 'LicenseRef-Metaplex-NFT-1.0',
  'solana-config-interface@2.0.0': 'Apache-2.0',
  'text-encoding-utf-8@1.0.2': 'Unlicense',
};

export const licenceOf = ({ name, version, licence }: Dependency) => CLARIFIED[`${name}@${version}`] ?? licence;

/** Whether an SPDX expression can be met with these licences. One that is malformed cannot. */
export function satisfies(expression: string, allowed: string[]): boolean {
  // Old crates write a slash for OR, and a final plus admits the version that it follows.
  const words = (expression.replaceAll('/', ' OR ').match(/[()]|[^\s()]+/g) ?? []).map((word) => word.replace(/\+$/, ''));
  const skip = (word: string) => words[0] === word && words.shift() === word;
  const term = (): boolean => {
    if (skip('(')) {
      const inner = either();
      if (!skip(')')) throw new SyntaxError();
      return inner;
    }
    const name = words.shift();
    if (name === undefined) throw new SyntaxError();
    return allowed.includes(skip('WITH') ? `${name} WITH ${words.shift() ?? ''}` : name);
  };
  const series = (joint: string, part: () => boolean) => {
    const parts = [part()];
    while (skip(joint)) parts.push(part());
    return parts;
  };
  const either = () => series('OR', () => series('AND', term).every(Boolean)).some(Boolean);
  try {
    return either() && words.length === 0;
  } catch {
    return false;
  }
}

export const isAllowed = (dependency: Dependency) =>
  satisfies(licenceOf(dependency) ?? '', dependency.isTool ? TOOLS : SHIPPED);
