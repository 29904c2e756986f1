import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { codeServer } from '../../scripts/tools/programs.mjs';
import { ROOT } from '../../scripts/tools/shell.mjs';
import { Folder } from '../support/folder.mjs';

const JSON_GRAMMAR = join(
  dirname(codeServer()),
  '../share/code-server/lib/vscode/extensions/json/syntaxes/JSON.tmLanguage.json',
);
const ID = 'constant.numeric.version-id.goalpost';

function exitCodeFor(scope, lines) {
  const folder = new Folder({ sample: `// SYNTAX TEST "${scope}"\n${lines}\n` });
  return spawnSync(
    join(ROOT, 'node_modules/.bin/vscode-tmgrammar-test'),
    ['-g', JSON_GRAMMAR, folder.path('sample')],
    { cwd: ROOT },
  ).status;
}

test.each(['source.json.goalpost', 'source.json'])(
  'in %s a whole gv id stands out, and the rest is JSON',
  (scope) => {
    const sample = (id) =>
      `{ "version": "${id}" }\n// ^^^^^^^ support.type.property-name.json\n//            ^^^^^^^^^^^^^^^ ${ID}`;
    expect([
      exitCodeFor(scope, sample('gv-0123456789ab')),
      exitCodeFor(scope, sample('gv-0123456789abc')) === 0,
    ]).toEqual([0, false]);
  },
);
