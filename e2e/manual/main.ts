// `npm run docs [-- GUIDE…]` writes the reference from the schemas, and the real output into the guides.
import { writeFileSync } from 'node:fs';
import { followGuide, GUIDES } from './follow';
import { referencePages } from './reference';

for (const [file, text] of await referencePages()) writeFileSync(file, text);
for (const file of process.argv.length > 2 ? process.argv.slice(2) : GUIDES) {
  writeFileSync(file, await followGuide(file));
}
