// Markdown checklists: how they are read, and how their ticks become claims.
import { describe, expect, test } from 'vitest';
import { readChecklist } from '../../server/src/plan/checklist';
import { agentIn } from '../support/agent.mjs';
import { begunCart, Cart } from '../support/plan.mjs';

const FILE = 'specs/cart/tasks.md';
const PHASES = `# Tasks: A cart

## Format

\`\`\`md
- [ ] T000 An example
\`\`\`

## Phase 1: Price

- [ ] T001 [P] Test the price
- [ ] **T002** Work out the price

## Phase 2: Tax

### Tests

- [ ] T003 Test the tax

### Code

- [ ] T004 Work out the tax
- [ ]* T005 Log the tax

## Phase 3: Docs

- [ ] T006 Write the guide
`;
const tick = (cart, ...ids) =>
  ids.forEach((id) => cart.edit(FILE, new RegExp(`\\[ \\](?= \\**${id})`), '[x]'));
const begin = (text = PHASES) => begunCart({ [FILE]: text }, '--plan', FILE);
const groupsOf = (text) => readChecklist(text).map(({ key, title, isTicked }) => [key, title, isTicked]);

describe('groups', () => {
  test('are the shallowest headings that split the items', () => {
    expect(readChecklist(PHASES)[1]).toMatchObject({
      key: '2',
      title: 'Tax',
      acceptance: ['Test the tax', 'Work out the tax', 'Log the tax (optional)'],
      dependencies: ['1'],
    });
    expect(
      groupsOf('## 1. Set-up ✅\n- [X] 1.1 A\n## 2. Work\n- [x] 2.1 B\n- [~] 2.2 C\n<!--\n- [ ] 2.3 D\n-->'),
    ).toEqual([
      ['1', 'Set-up', true],
      ['2', 'Work', false],
    ]);
  });

  test('or whole-numbered items, whose children need not be indented', () => {
    const text =
      '# Plan\n- [x] 1. Price\n  - [x] 1.1 Code\n  - [ ]* 1.2 Tests\n    - _Requirements: 1.1_\n- [-] 2. Tax\n- [x] 2.1 Code\n- [ ] Task 4. Check';
    expect(groupsOf(text)).toEqual([
      ['1', 'Price', true],
      ['2', 'Tax', false],
      ['4', 'Check', false],
    ]);
  });

  test('or else each item at the top, and a link is no box', () => {
    expect(
      groupsOf('# Todo\n* [x] 価格\n\t* [ ] More\n1. [ ] Tax\n- [x](http://example.org) is a link\n- Plain'),
    ).toEqual([
      ['1', '価格', false],
      ['2', 'Tax', false],
    ]);
  });
});

test('a file as people save it gives the same version, and ticks give no other', async () => {
  const cart = await begin();
  cart.write({
    [FILE]: `\ufeff${PHASES.replaceAll('\n', '  \r\n').replaceAll('[ ]', '[X]').replaceAll('- ', '*\t')}`,
  });
  expect((await cart.goalpost('reshape', '--rationale', 'x')).err).toContain('No change');
});

test.each(['\u00a0', '\u3000'])('any space is a space: %j', (space) => {
  expect(readChecklist(PHASES.replaceAll(' ', space))).toEqual(readChecklist(PHASES));
});

test('one with no boxes is refused by name', async () => {
  await expect(new Cart({ [FILE]: '# Tasks\n\n1. Price\n' }).begin('--plan', FILE)).rejects.toThrow(
    /tasks.md.*no boxes/,
  );
});

test('a tick outdates no result and runs nothing, and the next prove takes it up', async () => {
  const cart = await begin();
  cart.build('price');
  await cart.checks();
  tick(cart, 'T001', 'T002');
  const text = cart.read(FILE);
  expect((await cart.goalpost('status')).out).toMatch(/on this exact code[^]*ticked, with no proof/);
  expect(await cart.states('prove')).toEqual({ 1: 'proved', 2: 'ready', 3: 'waiting' });
  expect(cart.read(FILE)).toBe(text);
});

test('steps that are ticked together are asked which is whose', async () => {
  const cart = await begin();
  for (const name of ['price', 'tax']) cart.build(name);
  tick(cart, 'T001', 'T002', 'T003', 'T004');
  expect((await cart.goalpost('prove')).err).toContain('Ticked: 1, 2. Say which of these tests is whose');
  await cart.claim('1', '--by', 'price');
  tick(cart, 'T006');
  expect(await cart.states('prove')).toEqual({ 1: 'proved', 2: 'proved', 3: 'claimed' });
});

test("one that was ticked before the task began takes no other's tests", async () => {
  const cart = await begin(PHASES.replace('[ ] T001', '[x] T001').replace('[ ] **T002', '[x] **T002'));
  cart.build('tax');
  tick(cart, 'T003', 'T004');
  expect(await cart.states('prove')).toEqual({ 1: 'claimed', 2: 'proved', 3: 'ready' });
});

test('a step is known by its words when the file is renumbered', async () => {
  const cart = await begin();
  cart.build('price');
  await cart.claim('1');
  const renumbered = PHASES.replace(/(Phase |T00)(\d)/g, (_all, word, digit) => word + (Number(digit) + 1))
    .replace('## Phase 2', '## Phase 1: Set-up\n\n- [ ] T001 Install\n\n$&')
    .replace('Phase 3: Tax', 'Phase 3: Sales tax')
    .replace(/## Phase 4[^]*/, '## Phase 4: Release\n\n- [ ] T007 Publish it\n');
  cart.write({ [FILE]: renumbered });
  expect((await cart.goalpost('reshape', '--rationale', 'More', '--format', 'json')).json()).toMatchObject({
    steps: { carry: ['2'], reverify: ['3'], gap: ['1', '4'], drop: ['3'] },
    eased: ['step:3'],
  });
  expect((await cart.states('status'))[2]).toBe('proved');
});

describe('the guard', () => {
  async function atWork() {
    const cart = await begin();
    const agent = agentIn(cart);
    expect(agent.prompt()).toContain('Ready: 1 (Price)');
    return { cart, agent };
  }

  test('lets a turn stop that proves a step, by its tick, and tells the next what is ready', async () => {
    const { cart, agent } = await atWork();
    await agent.inShell(() => cart.build('price'));
    expect(agent.stop().reason).toMatch(/prove --step[^]*ready {2}1: Price[^]*Unclaimed: price/);
    await agent.inShell(() => tick(cart, 'T001', 'T002'));
    expect(agent.stop(true)).toEqual({
      systemMessage: expect.stringContaining('1 is proved, and nothing is broken'),
    });

    expect(agent.prompt()).toContain('Ready: 2 (Tax)');
    await agent.inShell(() => cart.setPart('tax', 1));
    expect(agent.stop().decision).toBe('block');
  });

  test('sends back one that ticks a step whose test fails, or breaks a proved one', async () => {
    const { cart, agent } = await atWork();
    await agent.inShell(() => {
      cart.build('price');
      cart.setPart('price', 2);
      tick(cart, 'T001', 'T002');
    });
    expect(agent.stop().reason).toMatch(/tick of 1 is not taken up[^]*Broken: price/);
    await agent.inShell(() => cart.setPart('price', 1));
    expect(agent.stop(true).decision).toBeUndefined();

    agent.prompt();
    await agent.inShell(() => {
      cart.build('tax');
      cart.setPart('price', 2);
      tick(cart, 'T003', 'T004');
    });
    expect(agent.stop().reason).toContain('✗ broken  1: Price');
  });

  test('tells the person of a plan that the agent cut down', async () => {
    const { cart, agent } = await atWork();
    await agent.inShell(() => cart.edit(FILE, /## Phase 3[^]*/, ''));
    expect(agent.stop().reason).toContain('is not recorded: 2 carry, 0 re-verify, 0 gap, 1 drop (3)');
    expect(agent.stop(true).systemMessage).toContain('NEEDS YOU');
  });
});
