// Writes src/generated from the program's IDL.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { type IdlV01, rootNodeFromAnchorWithoutDefaultVisitor } from '@codama/nodes-from-anchor';
import { renderVisitor } from '@codama/renderers-js';
import { address, getProgramDerivedAddress } from '@solana/kit';
import * as c from 'codama';

const GENERATED = join(import.meta.dirname, 'src/generated');
const idl = JSON.parse(readFileSync(join(import.meta.dirname, '../../idl/selda.json'), 'utf8')) as IdlV01;

const key = (name: string) => c.variablePdaSeedNode(name, c.publicKeyTypeNode());
const number = (name: string, format: c.NumberFormat) => c.variablePdaSeedNode(name, c.numberTypeNode(format));
const pda = (name: string, prefix: string, ...seeds: c.PdaSeedNode[]) =>
  c.pdaNode({ name, seeds: [c.constantPdaSeedNodeFromString('utf8', prefix), ...seeds] });

/** The IDL gives these as plain addresses, which hold only for the id that the program was compiled with. */
const SINGLETONS = {
  config: 'config',
  treasury: 'treasury',
  fees: 'fees',
  bidVault: 'bid_vault',
  collection: 'collection',
  eventAuthority: '__event_authority',
};

const PDAS = [
  ...Object.entries(SINGLETONS).map(([name, seed]) => pda(name, seed)),
  pda('claimRecord', 'claim', key('wallet')),
  pda('item', 'item', c.variablePdaSeedNode('id', c.fixedSizeTypeNode(c.bytesTypeNode(), 16))),
  pda('deed', 'deed', number('number', 'u32'), number('index', 'u32')),
  pda('nft', 'nft', key('mint')),
  pda('listing', 'listing', key('mint')),
  pda('escrow', 'escrow', key('mint')),
  pda('bid', 'bid', key('bidder'), number('id', 'u64')),
  pda('plot', 'plot', number('number', 'u32')),
];

/** The renderer passes the run-time program id to an inline PDA but not to a linked one, so all stay inline. */
async function followProgramId() {
  const programAddress = address(idl.address);
  const defaults = new Map<string, c.InstructionInputValueNode>([[programAddress, c.programIdValueNode()]]);
  for (const [name, seed] of Object.entries(SINGLETONS)) {
    const [fixed] = await getProgramDerivedAddress({ programAddress, seeds: [seed] });
    defaults.set(fixed, c.pdaValueNode(pda(name, seed)));
  }
  return c.bottomUpTransformerVisitor([
    (node) => (c.isNode(node, 'publicKeyValueNode') ? (defaults.get(node.publicKey) ?? node) : node),
  ]);
}

/** A kind or an area is stored as text padded with zeros. */
const keysAsText = c.bottomUpTransformerVisitor([
  (node) =>
    c.isNode(node, ['structFieldTypeNode', 'instructionArgumentNode']) && ['kind', 'area'].includes(node.name)
      ? { ...node, type: c.fixedSizeTypeNode(c.stringTypeNode('utf8'), 24) }
      : node,
]);

/** The renderer's own messages are left out of production bundles, where a player needs them most. */
function refusals() {
  const lines = (idl.errors ?? []).map(({ code, msg }) => `  ${code}: ${JSON.stringify(msg)},\n`);
  return `/** The cause of each of the program's errors, in plain words. */
export const SELDA_REFUSALS: Readonly<Record<number, string>> = {\n${lines.join('')}};\n`;
}

/** The renderer knows no events, so their fields are rendered as types and this table ties them to their tags. */
function events() {
  const all = idl.events ?? [];
  const hex = (bytes: number[]) => Buffer.from(bytes).toString('hex');
  return `import * as types from "./types";

export type SeldaEvent =${all.map(({ name }) => `\n  | { name: "${name}"; data: types.${name} }`).join('')};

/** Reads an event's fields, given its discriminator in hexadecimal. An event of a later release reads as none. */
export function decodeEventFields(discriminator: string, fields: Uint8Array): SeldaEvent | undefined {
  switch (discriminator) {${all
    .map(
      ({ name, discriminator }) => `
    case "${hex(discriminator)}":
      return { name: "${name}", data: types.get${name}Decoder().decode(fields) };`,
    )
    .join('')}
    default:
      return undefined;
  }
}
`;
}

/** The rendered Kit plugin ends its file. It is tied to the compiled program id, and its types do not fit this Kit. */
function dropPlugin() {
  const file = join(GENERATED, 'programs/selda.ts');
  writeFileSync(file, readFileSync(file, 'utf8').replace(/\nexport type SeldaPlugin =.*/s, ''));
}

/** Node resolves only complete paths. */
function completeImports() {
  for (const name of readdirSync(GENERATED, { recursive: true, encoding: 'utf8' })) {
    if (!name.endsWith('.ts')) continue;
    const file = join(GENERATED, name);
    const complete = (path: string) => (existsSync(join(dirname(file), `${path}.ts`)) ? `${path}.ts` : `${path}/index.ts`);
    const source = readFileSync(file, 'utf8');
    writeFileSync(file, source.replace(/from "(\.[^"]*)"/g, (_, path: string) => `from "${complete(path)}"`));
  }
}

const codama = c.createFromRoot(rootNodeFromAnchorWithoutDefaultVisitor({ ...idl, events: [] }));
codama.update(await followProgramId());
codama.update(keysAsText);
codama.update(c.addPdasVisitor({ selda: PDAS }));
codama.update(c.transformU8ArraysToBytesVisitor());
codama.update(c.setFixedAccountSizesVisitor());
await codama.accept(renderVisitor(import.meta.dirname, { kitImportStrategy: 'rootOnly', syncPackageJson: false }));

const NOTICE = '// Generated from the IDL by generate.ts. Do not edit.\n';
writeFileSync(join(GENERATED, 'refusals.ts'), NOTICE + refusals());
writeFileSync(join(GENERATED, 'events.ts'), NOTICE + events());
dropPlugin();
completeImports();
