// The offer to run Claude Code, with a stand-in for it on the editor's path.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { finding, goal, urn } from '../support/documents.mjs';
import { test } from '../support/editor.mjs';
import { GOAL, idOf, TestTopic } from '../support/engine.mjs';

const STAND_IN = `#!/usr/bin/env node
const { copyFileSync, existsSync, writeFileSync } = require('node:fs');
const { topic, gap_dimensions } = require(process.env.GOALPOST_DELTA);
writeFileSync('asked.json', JSON.stringify([process.argv.slice(2), gap_dimensions]));
copyFileSync('found.json', topic + '/findings/e.json');
if (existsSync('lingers')) setTimeout(() => {}, 200_000);
`;

const installStandIn = (editor) => writeFileSync(join(editor.programs, 'claude'), STAND_IN, { mode: 0o755 });

test('Claude Code is offered where it is installed, gets the harness line, and has its findings stamped', async ({
  editor,
}) => {
  const wanted = goal(['cost', 'law']);
  const topic = new TestTopic({ [GOAL]: wanted, 'found.json': finding('e', 'law') });
  installStandIn(editor);
  const window = await editor.open(topic, GOAL);
  await window.clickLens('Update');
  await expect.poll(window.notifications).toContain('Run in Claude Code');
  expect(await window.notifications()).not.toContain('Copy Harness Command');
  expect(topic.has('asked.json')).toBe(false);

  await window.button('Run in Claude Code').click();
  await expect
    .poll(() => topic.json('reports/t/findings/e.json'))
    .toMatchObject({ '@id': urn('e'), extensions: { harness: { gathered_under: idOf(wanted) } } });
  expect(topic.json('asked.json')).toEqual([['/start --topic t'], ['law']]);
  await expect.poll(window.lenses).toContain('2 carry · 1 re-verify · 0 gap');
});

test('Ctrl+C is told as an interruption, and the page leads to what the run found', async ({ editor }) => {
  const topic = new TestTopic({ [GOAL]: goal(['law']), 'found.json': finding('e', 'law'), lingers: '' });
  installStandIn(editor);
  const window = await editor.open(topic, GOAL);
  await window.clickLens('Update');
  await window.button('Run in Claude Code').click();
  await expect.poll(() => topic.has('reports/t/findings/e.json')).toBe(true);
  await window.page.locator('.terminal-wrapper.active').click();
  await window.keys.press('Control+c');
  await expect.poll(window.notifications).toContain('The run was interrupted. Closed: 1 gap');
  await window.webview.getByText('1 finding added').click();
  await window.webview.locator('aside').getByText('Title of e').click();
  await expect.poll(window.tabs).toContain('e.json');
});
