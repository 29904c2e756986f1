import { expect, test } from 'vitest';
import { answerBeforeTool } from '../../server/src/guard/quick-answers';
import { Folder } from '../support/folder.mjs';

const RECORDS = {
  't/goals/goal-gv-0123456789ab.json': 'A snapshot never changes',
  't/proofs/proof-gv-0123456789ab-0123456789ab.json': 'A receipt never changes',
  't/goals/lineage.jsonl': 'Only Goalpost adds to the log',
  '.goalpost/t/pinned/0123abcd.json': 'as it was pinned',
};

const denialOf = (folder, name) => answerBeforeTool({ cwd: folder.root, tools: [{ files: [name] }] }).denial;

test.each(Object.entries(RECORDS))('an edit of %s is refused, and making it is not', (name, reason) => {
  expect(denialOf(new Folder({ [name]: '"gv-0123456789ab"' }), name)).toContain(reason);
  expect(denialOf(new Folder(), name)).toBeUndefined();
});
