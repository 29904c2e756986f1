// Guards of consent, proof and receipts that another guard usually hides. Each is tested where it stands alone.
import { createHash } from 'node:crypto';
import { relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { NODE_HOST } from '../../server/src/base/host/host';
import { checking, finding, json, urn } from '../support/documents.mjs';
import { GOAL, newWorkspace, snapshotPath, TestTopic } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';
import { FAILING, Project } from '../support/project.mjs';

const COUNTED = checking({ some: 'goalpost count --dimension cost prints >= 1' });
const TWO_COMMANDS = checking({ one: 'touch one exits 0', two: 'touch two exits 0' });

describe('consent', () => {
  test('is for the commands that were shown, and not for one added since', async () => {
    const topic = new TestTopic({ [GOAL]: TWO_COMMANDS });
    await topic.run('allow', { commands: ['touch one'] });
    await topic.run('checks');
    expect([topic.has('one'), topic.has('two')]).toEqual([true, false]);
  });

  test('does not make a dry run run anything', async () => {
    const topic = new TestTopic({ [GOAL]: TWO_COMMANDS });
    await topic.run('prove', { run: true }, { dryRun: true });
    expect(topic.has('one')).toBe(false);
  });

  test('that was given earlier is not used by an untrusted workspace', async () => {
    const topic = new TestTopic({ [GOAL]: TWO_COMMANDS });
    await topic.run('allow');
    topic.options = { trusted: false };
    await topic.run('checks');
    expect(topic.has('one')).toBe(false);
  });
});

test('after a cancel, no further command is started', async () => {
  const cancel = new AbortController();
  const started = [];
  const runShell = async (command, options) => {
    started.push(command);
    const ran = await NODE_HOST.runShell(command, options);
    cancel.abort();
    return ran;
  };
  const topic = new TestTopic({ [GOAL]: TWO_COMMANDS }, { host: { ...NODE_HOST, runShell } });
  await topic.run('checks', { run: true }, { signal: cancel.signal });
  expect(started).toEqual(['touch one']);
});

test('a pass in a damaged repository is unknown, and its receipt says so', async () => {
  const project = await Project.create();
  project.write({ '.git/index': 'damaged' });
  expect(await project.run('prove', { run: true })).toMatchObject({
    verdict: 'unknown',
    checks: [{ note: expect.stringMatching(/^exit 0, but .*index/) }],
  });
});

describe('no receipt is written', () => {
  const whileLocking = (change) => {
    const move = (from, to) => {
      if (to.endsWith('.run-lock')) change();
      NODE_HOST.move(from, to);
    };
    return { host: { ...NODE_HOST, move } };
  };

  test.each([
    ['the goal is replaced', { [GOAL]: checking({ other: undefined }) }, 'changed while the checks ran'],
    ['the config breaks', { 'harness.config.json': '{' }, 'harness.config.json is unreadable'],
  ])('if %s just before the lock', async (_, files, reason) => {
    const topic = new TestTopic({ [GOAL]: COUNTED });
    topic.options = whileLocking(() => topic.write(files));
    await expect(topic.run('prove')).rejects.toThrow(reason);
    expect(topic.has('reports/t/proofs')).toBe(false);
  });

  test('while a finding has unsaved edits', async () => {
    const topic = new TestTopic({ [GOAL]: COUNTED });
    const path = 'reports/t/findings/a.json';
    topic.workspace = newWorkspace();
    topic.workspace.setOpen(topic.path(path), topic.read(path));
    topic.workspace.setOpen(topic.path(path), json(finding('a', 'cost', { title: 'Unsaved' })));
    await expect(topic.run('prove')).rejects.toThrow('findings/a.json');
    expect(topic.has('reports/t/proofs')).toBe(false);
  });
});

describe('a receipt', () => {
  async function proved() {
    const topic = new TestTopic({ [GOAL]: COUNTED });
    const { receipt, version } = await topic.run('prove');
    return { topic, version, name: relative(topic.root, receipt) };
  }

  /** As a forger would, so that it still hashes to its name. */
  function rewrite(topic, name, change) {
    const statement = topic.json(name);
    change(statement);
    const hash = createHash('sha256').update(json(statement)).digest('hex').slice(0, 12);
    topic.remove(name);
    topic.write({ [name.replace(/\w+\.json$/, `${hash}.json`)]: statement });
  }

  test.each([
    ['is no statement', (statement) => delete statement._type, 'not a proof'],
    ['has another predicate', (statement) => (statement.predicateType = 'urn:other'), 'not a proof'],
    ['is of another version', ({ predicate }) => (predicate.version = 'gv-000000000000'), 'not a proof'],
    [
      'counts a finding that it does not name',
      ({ predicate }) => (predicate.checks[0].findings[0] = urn('invented')),
      'does not follow from its evidence',
    ],
  ])('that %s is not intact', async (_, change, fault) => {
    const { topic, name } = await proved();
    rewrite(topic, name, change);
    expect(await topic.run('audit')).toMatchObject({ intact: false, fault: expect.stringContaining(fault) });
  });

  test('is not intact once its snapshot says something else, though the checks are the same', async () => {
    const { topic, version } = await proved();
    topic.edit(snapshotPath(version), 'whether to move', 'whether to stay');
    expect(await topic.run('audit')).toMatchObject({ intact: false });
  });

  test('that cannot be read is not hidden behind an intact one', async () => {
    const { topic, version } = await proved();
    topic.write({ [`reports/t/proofs/proof-${version}-000000000000.json`]: '{' });
    expect(await topic.run('audit')).toMatchObject({ intact: false });
  });

  test('that was edited is not kept as the proof', async () => {
    const { topic, name } = await proved();
    topic.edit(name, 'It holds.', 'It may hold.');
    expect(relative(topic.root, (await topic.run('prove')).receipt)).not.toBe(name);
    expect(await topic.run('audit')).toMatchObject({ intact: true });
  });

  test('for a line that is read as another command today decides nothing', async () => {
    const project = await Project.proved();
    rewrite(project, project.receipts()[0], ({ predicate }) => (predicate.checks[0].command = 'true'));
    const clone = Folder.copyOf(project.root);
    expect((await clone.goalpost('topics', '--format', 'json')).json().topics[0].verdict).toBe('unknown');
  });
});

describe('stored results', () => {
  function resultsOf() {
    const data = Object.assign(new Folder(), { root: process.env.XDG_DATA_HOME });
    return { data, name: Folder.namesIn(data.root).find((name) => name.includes('/results/')) };
  }

  test('of a later format are not read', async () => {
    const project = await Project.create();
    await project.run('checks', { run: true });
    const { data, name } = resultsOf();
    data.write({ [name]: { ...data.json(name), format: 2 } });
    expect(await project.verdict()).toBe('unknown');
  });

  test('on other code outlast any number of runs on this code', async () => {
    const project = await Project.create();
    await project.run('checks', { run: true });
    project.write({ 'test.sh': FAILING });
    for (let run = 0; run < 10; run++) await project.run('checks', { run: true });
    project.git('checkout', 'test.sh');
    expect(await project.verdict()).toBe('met');
  });
});
