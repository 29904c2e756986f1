import { expect, test } from 'vitest';
import { Diagnostics } from '../../server/src/adapters/lsp/diagnostics';
import { discoverRoots } from '../../server/src/base/store/discovery';
import { item, plan } from '../support/documents.mjs';
import { newWorkspace } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';

test.each([
  [false, [['plan/authored-root']]],
  [true, []],
])('a sweep speaks of a closed file unless it is opened meanwhile: %s', async (opens, expected) => {
  const folder = new Folder({ 'p.plan.json': plan([item('a')], { root: 'a' }) });
  const workspace = newWorkspace().choose({ roots: [folder.root] });
  const uris = new Map();
  const published = [];
  await discoverRoots(workspace);
  const sendDiagnostics = ({ diagnostics }) => published.push(diagnostics.map(({ code }) => code));
  const session = { workspace, uris, client: {}, options: {}, documents: new Map(), uriOf: String };
  const sweep = new Diagnostics({ ...session, connection: { sendDiagnostics } }).sweepClosed();
  // The sweep has begun on the file by the next turn, and gives way after its first rule.
  if (opens) setImmediate(() => uris.set(folder.path('p.plan.json'), 'file:///p.plan.json'));
  await sweep;
  expect(published).toEqual(expected);
});
