// Fails if a dependency has a licence that policy.ts does not allow.
import { dependencies } from './dependencies.ts';
import { isAllowed, licenceOf } from './policy.ts';

const all = dependencies();
const refused = all.filter((dependency) => !isAllowed(dependency));
for (const dependency of refused) {
  console.error(`${dependency.name}@${dependency.version}: ${licenceOf(dependency) ?? 'no licence'} is not allowed`);
}
if (refused.length > 0) {
  console.error('Replace each, or read its licence and add it to toolchain/licences/policy.ts.');
  process.exit(1);
}
console.log(`All ${all.length} dependencies have an allowed licence.`);
