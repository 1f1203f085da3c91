// Writes the third-party notices to the file that it is given. Packages with the same text share one copy of it.
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { dependencies } from './dependencies.ts';
import { licenceOf } from './policy.ts';

const HEADING = `Third-party notices

Selda's binaries, program and app are built from the packages below, unchanged. The list includes some that only the
build, the tests or another platform use. Each address leads to the package's source.

They also hold:
- Rust's standard library, under MIT OR Apache-2.0: https://github.com/rust-lang/rust
- For the localnet, a build of Metaplex's Token Metadata program. Its licence is the one given for mpl-token-metadata:
  https://github.com/metaplex-foundation/mpl-token-metadata
- In the localnet, the builds of Solana's token programs that Surfpool and LiteSVM carry, under Apache-2.0:
  https://github.com/solana-program
`;
const NO_TEXT = 'These packages carry no licence file. Each licence is at https://spdx.org/licenses/ under its name.';
const NOTICE = /^(licen[cs]e|unlicense|copying|copyright|notice|ofl)/i;

function textsIn(folder: string): string[] {
  const files = readdirSync(folder, { withFileTypes: true }).filter((file) => file.isFile() && NOTICE.test(file.name));
  return files.map(({ name }) => readFileSync(join(folder, name), 'utf8').replaceAll('\r', '').trim());
}

const holders = new Map<string, string[]>();
for (const dependency of dependencies().filter(({ isTool }) => !isTool)) {
  const { name, version, folder, source } = dependency;
  const texts = textsIn(folder);
  for (const text of texts.length > 0 ? texts : [NO_TEXT]) {
    const lines = holders.get(text) ?? [];
    lines.push(`${name} ${version} (${licenceOf(dependency) ?? 'no licence'}) ${source}`);
    holders.set(text, lines);
  }
}
const sections = [...holders].map(([text, lines]) => `${'='.repeat(120)}\n${lines.join('\n')}\n\n${text}\n`);
writeFileSync(process.argv[2] ?? process.stdout.fd, [HEADING, ...sections].join('\n'));
