// A plan from New Plan to a task that is met, in the packaged extension.
import { expect } from 'vitest';
import { test } from '../support/editor.mjs';
import { Cart, PLAN } from '../support/plan.mjs';

test('a new plan is started, proved step by step, reshaped, handed on and confirmed', async ({ editor }) => {
  const cart = new Cart({ 'package.json': { scripts: { test: 'node --test' } } });
  cart.remove(PLAN);
  const window = await editor.openNewWindow(cart, 'cart.js');
  const shown = () => window.webview.locator('body').innerText();
  const enter = async (...titles) => {
    for (const title of titles) {
      await window.prompt(title);
      await window.keys.press('Enter');
    }
  };

  await expect.poll(window.text).toContain('parts');
  await window.command('Goalpost: New Plan');
  await window.answer('New Plan', 'A cart adds up');
  await window.answer('step 1', 'Price');
  await window.answer('step 2', 'Guide <b>now</b>');
  await enter('step 3');
  await window.button('OK').click();
  await window.clickLens('Start Task');
  await enter('1/2', '2/2');
  await expect.poll(shown).toContain('0 of 2 steps done');
  expect((await window.page.locator('.monaco-workbench').innerText()).replace('"template"', '')).not.toMatch(
    /governor|mission/i,
  );

  cart.build('price');
  await window.clickLens('Prove Step');
  await window.webview.locator('.proved', { hasText: '✓ proved' }).click();
  await expect.poll(shown).toContain('price (test/price.test.js)');

  await window.select('"title": "Price');
  await window.keys.insertText('"title": "Net price');
  await window.keys.press('Control+s');
  await expect.poll(window.lenses).toContain('1 carry, 1 re-verify, 0 gap');
  await window.clickLens('Reshape');
  await window.answer('1 re-verify', 'Prices are net');
  await window.clickLens('Update');
  await window.choose('2 steps are left', 'Copy the Prompt');
  await expect.poll(window.clipboard).toMatch(/price \(re-verify\): Net price[^]*Guide <b>now<\/b>/);

  await window.clickLens('Confirm');
  await window.answer('Confirm price', 'It was net all along');
  await window.clickLens('Prove Step');
  await window.clickLens('1 claimed');
  await expect.poll(shown).toMatch(/NEEDS YOU[^]*To confirm[^]*Guide <b>now<\/b>[^]*✓ confirmed/);
  await window.webview.getByRole('button', { name: 'Confirm', exact: true }).click();
  await window.answer('Confirm guide', 'I read it');
  await expect.poll(shown).toContain('✓ MET');
});
