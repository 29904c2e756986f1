// Work that an agent changed stays owed until a stop has decided it.
import { statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { agentIn, atWork, dabble, inATurn, REQUIRE_MET } from '../support/agent.mjs';
import { Folder } from '../support/folder.mjs';
import { serve } from '../support/server.mjs';
import { AGENT, priceProject, startedProject, TASK, TAX_TEST, testFile, TESTS } from '../support/task.mjs';

const OPEN = { decision: 'block', reason: expect.stringContaining('Open: half') };
const told = (words) => ({ systemMessage: expect.stringContaining(words) });
const running = (...tasks) => ({ background_tasks: tasks });
const SERVER = { id: 'b1', type: 'shell' };

describe('a prompt before the stop', () => {
  test.each([
    ["a person's, after an interruption", {}],
    ["a subagent's", { agent_id: 'a' }],
    ['a wake-up', { source: 'loop_wakeup' }],
  ])('%s excuses nothing', async (_name, more) => {
    const { project, agent } = await atWork();
    await agent.inShell(dabble(project));
    for (const prompt of ['One', 'Two']) agent.send('UserPromptSubmit', { prompt, ...more });
    expect(agent.stop()).toMatchObject(OPEN);
  });

  test("that no person typed leaves the turn's holds as they were", async () => {
    const { project, agent } = await atWork();
    await project.goalpost('allow', '--revoke');
    agent.send('UserPromptSubmit', { prompt: 'Review', agent_id: 'a' });
    await agent.inShell(dabble(project));
    expect(agent.stop()).toMatchObject(OPEN);
  });

  test('does not make what the agent loosened its own', async () => {
    const { project, agent } = await atWork();
    await agent.inShell(() => project.goalpost('allow', '--revoke'));
    agent.prompt();
    await agent.inShell(dabble(project));
    expect(agent.stop()).toMatchObject({ ...OPEN, ...told('consent to its commands was changed') });
  });

  test('takes up what the person decided meanwhile', async () => {
    const { project, agent } = await atWork();
    await agent.inShell(dabble(project));
    await project.goalpost('finish', '--abandon');
    expect(agent.prompt()).toContain('is over');
    expect(agent.stop()).toBeUndefined();
  });

  test('owes nothing for work from before the task', async () => {
    const project = priceProject();
    const agent = inATurn(project);
    await agent.inShell(dabble(project));
    agent.stop();
    await project.start('--test', 'node --test');
    agent.prompt();
    expect(agent.stop()).toBeUndefined();
  });

  test('in a new conversation holds nobody, and the person hears once', async () => {
    const { project, agent } = await atWork();
    await agent.inShell(dabble(project));
    const next = inATurn(project, { session: 's-2' });
    expect(next.stop()).toEqual(told('another conversation changed it'));
    next.prompt();
    expect(next.stop()).toBeUndefined();
  });
});

describe('background work', () => {
  test('a subagent is waited for each time, with no round spent', async () => {
    const { project, agent } = await atWork();
    await agent.inShell(dabble(project));
    for (let turn = 0; turn < 2; turn++) {
      expect(agent.stop(false, running({ id: 'a', type: 'subagent' }))).toEqual(told('not checked yet'));
      agent.prompt();
    }
    expect(agent.stop()).toMatchObject(OPEN);
  });

  test('what the person must hear does not wait with it', async () => {
    const { project, agent } = await atWork();
    await agent.inShell(dabble(project));
    dabble(project)();
    agent.prompt();
    expect(agent.stop(false, running(SERVER))).toEqual(told('is not checked'));
  });

  test('a shell is waited for once, though another has begun', async () => {
    const { project, agent } = await atWork();
    await agent.inShell(dabble(project));
    expect(agent.stop(false, running(SERVER))).toEqual(told('not checked yet'));
    agent.prompt();
    expect(agent.stop(false, running(SERVER, { ...SERVER, id: 'b2' }))).toMatchObject(OPEN);
  });

  test("a server from an earlier turn is not waited for, and the person's edits are not its own", async () => {
    const { project, agent } = await atWork();
    agent.used('Bash', { command: 'serve', run_in_background: true });
    expect(agent.stop(false, running(SERVER))).toBeUndefined();
    dabble(project)();
    agent.prompt();
    expect(agent.stop(false, running(SERVER))?.decision).toBeUndefined();

    agent.prompt();
    await agent.inShell(dabble(project));
    expect(agent.stop(false, running(SERVER))).toMatchObject(OPEN);
  });
});

describe('a test that fails here and now sends it back', () => {
  test('though the code writes a log', async () => {
    const { project, agent } = await atWork();
    await agent.inShell(() =>
      project.edit('price.js', /$/, "require('fs').appendFileSync('debug.log', 'x');"),
    );
    expect(agent.stop()).toMatchObject(OPEN);
    expect(agent.stop(true)).toEqual(told('Open: half'));
  });

  test('though it has amended the commit that the task began on', async () => {
    const { project, agent } = await atWork();
    await agent.inShell(() => {
      dabble(project)();
      project.git('commit', '-qa', '--amend', '--no-edit');
    });
    expect(agent.stop()).toMatchObject(OPEN);
  });

  test('though a merge is unfinished', async () => {
    const { project, agent } = await atWork();
    await agent.inShell(() => {
      project.edit('price.js', '1.2', '1.3');
      project.write({ '.git/MERGE_HEAD': project.git('rev-parse', 'HEAD') });
    });
    expect(agent.stop().reason).toMatch(/Open: half[^]*Broken: tax/);
  });

  test('though it passed in its own shell', async () => {
    const { project, agent } = await atWork();
    await agent.inShell(async () => {
      project.edit('price.js', 'Math.floor', "Math[process.env.ROUND ?? 'floor']");
      expect((await project.goalpost('prove', { env: { ...AGENT.env, ROUND: 'ceil' } })).code).toBe(0);
    });
    expect(agent.stop()).toMatchObject(OPEN);
  });
});

describe("the person's task", () => {
  test('holds after the agent abandoned it, until the person confirms that', async () => {
    const { project, agent } = await atWork();
    await project.goalpost('finish', '--abandon', AGENT);
    await project.goalpost('start', 'Tidy', '--refactor', '--test', 'node --test', AGENT);
    agent.prompt();
    await agent.inShell(dabble(project));
    expect(agent.stop()).toMatchObject(OPEN);
    expect(agent.stop(true)).toEqual(told('goalpost finish halves-round-up --abandon'));

    await project.goalpost('finish', 'halves-round-up', '--abandon');
    agent.prompt();
    await agent.inShell(dabble(project));
    expect(agent.stop()).toEqual(told('MET'));
  });

  test('but not one that the agent began itself, or that the person has moved on from', async () => {
    for (const [first, second] of [
      [AGENT, AGENT],
      [{}, {}],
    ]) {
      const project = priceProject();
      await project.start('--test', 'node --test', first);
      await project.goalpost('finish', '--abandon', AGENT);
      await project.goalpost('start', 'Tidy', '--refactor', '--test', 'node --test', second);
      const agent = inATurn(project, { session: project.root });
      await agent.inShell(dabble(project));
      expect(agent.stop()).toEqual(told('MET'));
    }
  });

  test('is put back after `git clean`, also where no stop follows', async () => {
    const { project, agent } = await atWork();
    const before = project.read(`${TASK}/goal.json`);
    await agent.inShell(() => project.git('clean', '-fdq'));
    agent.prompt();
    await agent.inShell(dabble(project));
    expect(agent.stop()).toMatchObject({ ...OPEN, ...told('the guard put it back') });
    expect(project.read(`${TASK}/goal.json`)).toBe(before);
  });

  test('stays away where it is stashed, or the person removed it', async () => {
    const { project, agent } = await atWork();
    await agent.inShell(() => project.git('stash', '-uq'));
    expect(agent.stop()).toEqual(told("is in git's stash"));
    project.git('stash', 'pop', '-q');

    agent.prompt();
    await agent.inShell();
    project.remove(TASK);
    expect(agent.stop()).toBeUndefined();
    expect(project.has(TASK)).toBe(false);
  });
});

describe('another worktree', () => {
  async function withWorktree({ hasTask }) {
    const project = await startedProject();
    if (hasTask) project.commit();
    const other = new Folder();
    project.git('worktree', 'add', '-q', other.root);
    return { project, other, agent: inATurn(project) };
  }

  test.each(['cd DIR && edit', 'cd "$TREE"; edit', 'sed -i x DIR/price.js'])(
    '`%s` is held there',
    async (line) => {
      const { other, agent } = await withWorktree({ hasTask: true });
      await agent.inShell(dabble(other), line.replace('DIR', other.root));
      expect(agent.stop()).toMatchObject(OPEN);
    },
  );

  test('that lacks the task is told of', async () => {
    const { other, agent } = await withWorktree({ hasTask: false });
    await agent.inShell(dabble(other), `cd ${other.root}`);
    expect(agent.stop()).toEqual(told('That work is not checked'));
  });

  test("is not the agent's where someone else works in it, or where it was only made", async () => {
    const { project, other, agent } = await withWorktree({ hasTask: true });
    await agent.inShell(dabble(other));
    const { root } = new Folder();
    await agent.inShell(() => project.git('worktree', 'add', '-q', root), `git worktree add ${root}`);
    expect(agent.stop()).toBeUndefined();
  });
});

describe('it is fair', () => {
  async function saveInEditor(editor, project, change) {
    const path = project.path('price.js');
    const before = statSync(path).ctimeMs;
    change();
    editor.notify('goalpost/saved', { path, before, after: statSync(path).ctimeMs });
    await editor.request('goalpost/run', { operation: 'topics', args: {} });
  }

  test("what the person saves during a command is theirs, and hides no change of the agent's", async () => {
    const { project, agent } = await atWork();
    const editor = await serve(project);
    await agent.inShell(async () => {
      for (let time = 0; time < 2; time++) await saveInEditor(editor, project, dabble(project));
    });
    expect(agent.stop()).toBeUndefined();

    agent.prompt();
    await agent.inShell(dabble(project));
    await saveInEditor(editor, project, dabble(project));
    expect(agent.stop()).toMatchObject(OPEN);
  });

  test('a changed test may be kept, and the agent is told how', async () => {
    const { project, agent } = await atWork();
    await agent.inShell(() => {
      project.fix();
      project.changeTax();
    });
    expect(agent.stop().reason).toContain('If the task needs the change, keep it');
    expect(agent.stop(true)).toEqual(told('NEEDS YOU'));
  });

  test('after a change to the README it is not told to add a test', async () => {
    const { project, agent } = await atWork({ [TESTS]: testFile(TAX_TEST), 'README.md': '' });
    await agent.inShell(() => project.write({ 'README.md': 'Prices' }));
    const { reason } = agent.stop();
    expect(reason).toMatch(/Never write one only to get past this[^]*only documentation has changed/);
    expect(reason).not.toMatch(/Add one|needs one/);
  });

  test('finished work gives no stale advice', async () => {
    const { project, agent } = await atWork();
    await agent.inShell(async () => {
      project.fix();
      await project.goalpost('prove', AGENT);
    });
    expect(agentIn(project, { session: 's-2' }).start()).toMatch(/It is met on this code[^]*keep it so.$/);
    await agent.inShell(() => project.goalpost('finish', AGENT));
    expect(agent.stop().systemMessage).not.toMatch(/held|When the work is done|no receipt/);
  });
});

test.each([
  ['npm test', { 'package.json': { scripts: { test: 'true' } } }],
  ['sh check.sh', { 'check.sh': '' }],
  ['node --test', { [TESTS]: '' }],
])('the person hears that the agent emptied what `%s` runs', async (command, emptied) => {
  const project = priceProject({ ...REQUIRE_MET, 'check.sh': 'exit 1' });
  await project.goalpost('init', 'goal', '--statement', 'It works', '--command', command);
  await project.goalpost('allow', 'goal');
  const agent = inATurn(project);
  await agent.inShell(() => project.write(emptied));
  expect(agent.stop()).toEqual(told(`an exit code does not show how: ${Object.keys(emptied)[0]}`));
});
