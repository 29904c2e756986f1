// What a new user does, by keyboard and mouse, in the packaged extension.
import { readdirSync } from 'node:fs';
import { expect } from 'vitest';
import { goal, governor, item, plan, REFUSED, urn } from '../support/documents.mjs';
import { test } from '../support/editor.mjs';
import { GOAL, idOf, membersPath, snapshotPath, TestTopic } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';

test('lens, typed mistake, hover, reshape from the palette, update', async ({ editor }) => {
  const topic = new TestTopic();
  const first = idOf(goal());
  const second = idOf(goal(['cost', 'law']));
  const window = await editor.open(topic, GOAL);
  await expect
    .poll(window.lenses)
    .toContain(`${first} | current | 2 carry · 1 re-verify · 0 gap | Reshape | Update`);
  await window.clickLens(first);
  await expect.poll(window.clipboard).toBe(first);
  await window.command('Goalpost: Update Research');
  await expect.poll(window.notifications).toContain('1 finding to re-verify, 2 findings reused.');
  expect(topic.has(membersPath(first))).toBe(true);

  await window.keys.press('ControlOrMeta+Shift+M');
  await window.select('risk');
  await window.keys.insertText('laww');
  await expect
    .poll(window.problems)
    .toContain('"laww" is not declared in harness.config.json. Did you mean "law"?');
  await window.quickFix('laww', 'Change to "law"');
  await expect.poll(window.lenses).toContain(`${second} | draft of ${first} | 1 carry · 1 re-verify · 1 gap`);
  expect(topic.json(GOAL)).toEqual(goal());

  await window.hover('"cost');
  await expect.poll(window.hoverText).toContain('this draft 2 members, 1 stale');
  await window.keys.press('Escape');

  const before = topic.contents();
  await window.command('Goalpost: Reshape Goal');
  await window.prompt(`${first} → ${second}: 1 carry, 1 re-verify, 1 drop, 1 gap (law)`);
  await window.keys.press('Escape');
  await expect.poll(window.tabs).not.toContain('Reshape preview');
  expect(topic.contents()).toEqual(before);

  await window.command('Goalpost: Reshape Goal');
  await window.choose('→', 'Title of b');
  await window.accept();
  await window.answer('0 re-verify', 'The law changed.');
  await expect
    .poll(window.lenses)
    .toContain(`${second} | current | 1 carry · 0 re-verify · 1 gap · 1 excluded`);
  await expect
    .poll(() => topic.json(GOAL))
    .toMatchObject({
      version: second,
      supersedes: first,
      revision: {
        rationale: 'The law changed.',
        changed: ['dimensions: removed risk', 'dimensions: added law'],
      },
    });
  expect(topic.read(snapshotPath(first))).toBe(before[GOAL]);
  expect(topic.json(membersPath(second)).excluded).toEqual([urn('b')]);

  await window.clickLens('Update');
  await expect
    .poll(window.notifications)
    .toContain('1 dimension to research, 0 findings to re-verify, 1 finding reused.');
  await window.button('Copy Harness Command').click();
  await expect.poll(window.clipboard).toContain('/start --topic t');
  await expect.poll(window.notifications).toContain('Copied: /start --topic t');
});

test('from an empty folder through goal, findings, reshape, update and archive', async ({ editor }) => {
  const folder = new Folder();
  const window = await editor.open(folder);
  await window.showGoalpostViews();
  await window.button('New Research Goal').click();
  await window.answer('1/3', 'reports/move');
  await window.answer('2/3', 'Decide whether to move.');
  await window.answer('3/3', 'Cost, risk');
  await expect.poll(window.lenses).toContain('current | 0 carry · 0 re-verify · 2 gap');
  const first = idOf(folder.read('reports/move/goal.json'));

  for (const dimension of ['cost', 'risk']) {
    await window.addFinding(dimension, `The ${dimension} is low`);
    await expect
      .poll(window.lenses)
      .toContain(`gathered under ${first} | serves ${first} | goes stale on 2026-11-28`);
  }

  await window.command('Goalpost: Reshape Goal');
  await window.choose('dimensions', 'risk');
  await window.accept();
  await window.prompt('1 carry, 0 re-verify, 1 drop, 0 gap');
  await window.accept();
  await window.type('Why is the goal', 'Risk is insured.');
  await expect.poll(window.tree).toContain('Risk is insured.');

  await window.command('Goalpost: Update Research');
  await expect.poll(window.notifications).toContain('Nothing to research or re-verify: 1 finding reused.');

  await window.command('Goalpost: Retire Version');
  await window.choose('retire which', first);
  await expect.poll(window.tree).toContain('retired');
  await window.command('Goalpost: Archive Findings');
  await window.button('Archive').click();
  await expect.poll(() => folder.has('reports/move/archive/finding-risk-the-risk-is-low.json')).toBe(true);
  expect(readdirSync(folder.path('reports/move/findings'))).toEqual(['finding-cost-the-cost-is-low.json']);
  expect(await folder.goalpost('lint')).toMatchObject({
    code: 0,
    out: expect.stringContaining('"risk_covered" is about "risk"'),
  });
  await window.keys.press('ControlOrMeta+Shift+M');
  await expect.poll(window.problems).toContain('risk_covered');
  expect(await window.problems()).not.toContain('finding-risk');
});

test('from a refused plan to a green graph', async ({ editor }) => {
  const folder = new Folder(governor());
  const before = folder.contents();
  const window = await editor.open(folder);
  await window.showGoalpostViews();
  await window.treeRow(REFUSED).click();
  await expect
    .poll(window.lenses)
    .toContain(`no final outcome: 2 compete | Show Graph | Send Back | governor g at ${REFUSED}`);
  await window.clickLens('Show Graph');
  const summary = () => window.webview.locator('#summary').innerText();
  const nodes = (selector) => window.webview.locator(`.node${selector} .key`).allTextContents();
  await expect.poll(summary).toBe('✗ no final outcome: 2 compete · 2 items · 2 errors');
  expect([await nodes('.competing'), await nodes('.unreachable'), await nodes('.active')]).toEqual([
    ['water', 'resow'],
    ['water'],
    ['plan-0001-0000000a-dig'],
  ]);

  await window.quickFix('"resow"', 'Make "resow" the final outcome');
  await expect.poll(summary).toBe('✓ final outcome: resow · 2 items · no errors');
  await expect.poll(window.text).toContain('★ final outcome');

  await window.select('"water"');
  await expect.poll(() => nodes('[aria-selected=true]')).toEqual(['water']);
  expect(await nodes('.lit')).toHaveLength(3);
  await window.webview.locator('.node.outcome').click();
  await expect.poll(() => nodes('[aria-selected=true]')).toEqual(['resow']);
  // The editor learns a moment later that a page was clicked. Until then, the text still counts as active.
  await expect.poll(window.activeTab).toContain('Graph:');
  await window.keys.press('ArrowDown');
  await expect.poll(() => nodes('[aria-selected=true]')).toEqual(['water']);
  await window.keys.press('Enter');
  await expect.poll(window.activeTab).not.toContain('Graph:');
  await expect.poll(window.position).toMatch(/^Ln \d+, Col \d+$/);
  expect(folder.contents()).toEqual(before);

  // The mend is not saved yet.
  await window.reload();
  await window.clickLens('Send Back');
  await expect.poll(() => window.row('guidance').innerText()).toContain('The fix: changed resow');
  await window.keys.press('Escape');
  await window.select('"resow"');

  await window.keys.press('ControlOrMeta+s');
  await expect.poll(() => Object.keys(folder.contents()).length).toBe(Object.keys(before).length + 1);
  // Saving creates the file, fills it, and only then puts it in the draft's place, where the graph follows it.
  await window.page.locator('.tab.dirty').waitFor({ state: 'detached' });
  await window.select('"resow"');
  await expect.poll(() => nodes('[aria-selected=true]')).toEqual(['resow']);
  await window.reload();
  await expect.poll(window.lenses).toContain(`governor g at ${REFUSED}`);
  await expect.poll(summary).toBe('✓ final outcome: resow · 2 items · no errors');
  await window.command('Goalpost: Send Fixed Plan Back');
  await expect.poll(() => window.row('guidance').innerText()).toContain('water');
});

test('a graph too tall for its pane opens at its outcome, and is exported as it is shown', async ({
  editor,
}) => {
  const earlier = (at) => [1, 2, 3].filter((back) => back <= at).map((back) => `k${at - back}`);
  const chain = Array.from({ length: 25 }, (_, at) => item(`k${at}`, earlier(at)));
  const folder = new Folder({ 'p.plan.json': plan(chain) });
  const window = await editor.open(folder, 'p.plan.json');
  await window.clickLens('Show Graph');
  const isInView = (node) => {
    const [box, frame] = [node, node.ownerSVGElement].map((each) => each.getBoundingClientRect());
    return box.top >= frame.top && box.bottom <= frame.bottom;
  };
  await expect.poll(() => window.webview.locator('.node.outcome').evaluate(isInView)).toBe(true);

  await window.webview.locator('#arrows').check();
  await window.webview.getByRole('button', { name: 'SVG' }).click();
  await window.prompt('Export Graph');
  await window.accept();
  await expect.poll(() => folder.has('p.plan.svg') && folder.read('p.plan.svg')).toContain('</svg>');
  expect(folder.read('p.plan.svg')).not.toContain('left out');
});

test('the palette offers each repair while it is needed, with no file open', async ({ editor }) => {
  const topic = new TestTopic({ [snapshotPath(idOf(goal()))]: '{' });
  const window = await editor.openNewWindow(topic);
  await window.command('Goalpost: Recover Missing Versions');
  await expect.poll(window.notifications).toContain('Recovered');
  await window.command('Goalpost: Archive Findings');
  await window.button('Cancel').click();
  await window.command('Goalpost: Merge Two Branches of a Topic');
  await expect.poll(window.notifications).toContain('not in a git repository');
  topic.remove(GOAL);
  await window.command('Goalpost: Restore Goal');
  await expect.poll(window.notifications).toContain('Restored');
  expect(topic.has(GOAL)).toBe(true);
});
