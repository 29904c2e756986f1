// Governors in the packaged extension: a draft keeps its own, and a new one is led to its first run.
import { expect } from 'vitest';
import { GOVERNOR, governor, item, plan, POLICY } from '../support/documents.mjs';
import { test } from '../support/editor.mjs';
import { Folder } from '../support/folder.mjs';

async function saveAs(window, folder, name) {
  await window.command('File: Save As...');
  await window.prompt('Save As');
  // The dialog fills in the old name a moment after it opens.
  const input = window.page.locator('.quick-input-box input:visible');
  await expect.poll(() => input.inputValue()).toMatch(/\.plan\.json$/);
  await input.fill(folder.path(name));
  await window.keys.press('Enter');
  await expect.poll(window.activeTab).toContain(name);
}

test('Save As hands a governor to that draft, and to no other with the same text', async ({ editor }) => {
  const draft = plan([item('weed')]);
  const folder = new Folder(governor({ 'chosen.plan.json': draft, 'twin.plan.json': draft }));
  const window = await editor.open(folder, 'chosen.plan.json');
  await expect.poll(window.lenses).toContain('no governor');
  await window.command('Goalpost: Choose Governor');
  await window.choose('which governor', 'as it stands now');
  await expect.poll(window.lenses).toContain('governor g');

  await saveAs(window, folder, 'chosen-copy.plan.json');
  await expect.poll(window.lenses).toContain('governor g');

  await window.openFile('twin.plan.json');
  await saveAs(window, folder, 'twin-copy.plan.json');
  await expect.poll(window.lenses).toContain('no governor');
});

test('a new governor is offered the command that creates it, and then the one that runs it', async ({
  editor,
}) => {
  const folder = new Folder();
  const window = await editor.open(folder);
  await window.command('Goalpost: New Governor');
  await window.answer('New Governor (1/2)', 'garden');
  await window.answer('New Governor (2/2)', 'Grow beans.');
  await window.choose('Next, create the governor', 'Copy the command');
  await expect
    .poll(window.clipboard)
    .toMatch(/^harn governor create --id grow-beans --team \S+garden\/team\.json /);

  // That is what the command leaves.
  folder.write({
    [`${GOVERNOR}/intent.json`]: { title: 'Grow beans', root_work_id: 'mission', replanning: POLICY },
  });
  await window.command('Goalpost: Next Step of a Plan');
  await window.choose('The next step of g', 'Copy the command');
  await expect.poll(window.clipboard).toBe('harn governor run g');
});
