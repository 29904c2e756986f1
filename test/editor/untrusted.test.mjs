import { expect } from 'vitest';
import { goal } from '../support/documents.mjs';
import { test } from '../support/editor.mjs';
import { GOAL, TestTopic } from '../support/engine.mjs';

test('an untrusted workspace gets lenses, hovers and diagnostics, and neither its schema nor its command', async ({
  startEditor,
}) => {
  const topic = new TestTopic({
    [GOAL]: { $schema: 'own.json', ...goal(['cost', 'law']) },
    'reports/t/own.json': { required: ['impossible'] },
    '.vscode/settings.json': { 'goalpost.update.command': ['touch', 'ran'] },
  });
  const editor = await startEditor({
    trustAll: false,
    settings: { 'security.workspace.trust.startupPrompt': 'never' },
  });
  const window = await editor.open(topic, GOAL);
  await expect.poll(window.lenses).toContain('1 carry · 1 re-verify · 1 gap');
  await window.keys.press('ControlOrMeta+Shift+M');
  await expect.poll(window.problems).toContain('No finding serves "law" yet.');
  expect(await window.problems()).not.toContain('impossible');
  await window.hover('"cost');
  await expect.poll(window.hoverText).toContain('2 members, 1 stale');
  await window.command('Goalpost: Update Research');
  await expect.poll(window.notifications).toContain('Copy Harness Command');
  expect(await window.notifications()).not.toContain('Run Researcher');
});
