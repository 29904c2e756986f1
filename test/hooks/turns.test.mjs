// The guard, turn by turn, on a task and with nothing configured.
import { spawn } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../../scripts/tools/shell.mjs';
import { agentIn, atWork, dabble, inATurn, REQUIRE_MET } from '../support/agent.mjs';
import { CLI, Folder } from '../support/folder.mjs';
import { serve } from '../support/server.mjs';
import { AGENT, asStranger, countingCommand, priceProject, startedProject, TASK } from '../support/task.mjs';

const receipts = (project) =>
  Object.keys(project.contents()).filter((name) => name.includes('/proofs/proof-'));

describe('it holds the right work', () => {
  test('an agent is told the task, sent back with it, and let go with the review once it is met', async () => {
    const { command, runs } = countingCommand();
    const project = priceProject();
    await project.start('--test', command);
    const agent = agentIn(project);
    expect(agent.start()).toMatch(/Your task: Halves round up[^]*half \(test\/price.test.js\)/);
    expect(agent.prompt()).toBeUndefined();

    await agent.inShell(dabble(project));
    expect(agent.stop().reason).toMatch(
      /goalpost dispute[^]*Halves round up\n- Open: half \(test\/price.test.js:7\): 1 == 2/,
    );

    await agent.inShell(project.fix);

    expect(agent.stop(true)).toEqual({
      systemMessage: expect.stringMatching(/MET {3}Halves round up.*\nFixed +half[^]*Receipt written/),
    });

    const before = runs();
    agent.prompt();
    await agent.inShell(() => project.commit());
    expect(agent.stop()).toBeUndefined();
    expect(runs()).toBe(before);
    expect(receipts(project)).toHaveLength(1);
  });

  test('rounds end when nothing changes or they are spent, and begin again with the next turn', async () => {
    const { project, agent } = await atWork();
    const decisions = [];
    for (let round = 0; round < 4; round++) {
      await agent.inShell(dabble(project));
      decisions.push(agent.stop(round > 0));
    }
    expect(decisions.map(({ decision }) => decision)).toEqual(['block', 'block', 'block', undefined]);
    expect(decisions[3].systemMessage).toContain('Still open after 3 rounds');

    agent.prompt();
    await agent.inShell(dabble(project));
    expect(agent.stop().decision).toBe('block');
    expect(agent.stop(true)).toEqual({ systemMessage: expect.stringMatching(/changed nothing[^]*NOT MET/) });
  });

  test('from a subfolder, and where all that it did was delete a file', async () => {
    const project = await startedProject({ 'docs/old.md': '', 'docs/new.md': '' });
    const agent = agentIn(project);
    agent.cwd = project.path('test');
    agent.prompt();
    await agent.inShell(() => project.remove('docs/old.md'));
    expect(agent.stop().decision).toBe('block');
  });

  test('in the worktree that it moved to, though the first tree is met', async () => {
    const { project, agent } = await atWork({ '.gitignore': 'trees\n' });
    project.commit();
    await agent.inShell(() => project.git('worktree', 'add', '-q', 'trees/one'));
    project.fix();
    agent.cwd = project.path('trees/one');
    await agent.inShell(() => project.edit('trees/one/price.js', /$/, '//'));
    expect(agent.stop().reason).toContain('Open: half');
  });

  test('to a task that it starts itself', async () => {
    const project = priceProject();
    const agent = inATurn(project);
    await agent.inShell(() => project.start('--test', 'node --test', AGENT));
    expect(agent.stop().reason).toContain('Open: half');
  });

  test('and tells it of one that the person starts between turns', async () => {
    const project = priceProject();
    const agent = inATurn(project);
    await project.start('--test', 'node --test');
    expect(agent.prompt()).toContain('Your task: Halves round up');
  });
});

describe('it leaves the rest alone', () => {
  test('a question, while the person types', async () => {
    const { project, agent } = await atWork();
    agent.used('Read', { file_path: project.path('price.js') });
    dabble(project)();
    expect(agent.stop()).toBeUndefined();
  });

  test("an edit between two of the agent's commands, though the person hears that it is not checked", async () => {
    const { project, agent } = await atWork();
    await agent.inShell();
    dabble(project)();
    project.edit(`${TASK}/goal.json`, 'Halves', 'Thirds');
    expect(await agent.inShell()).toBeUndefined();
    expect(agent.stop()).toEqual({ systemMessage: expect.stringContaining('is not checked') });
  });

  test("another conversation's edit, even while a command of its own is running", async () => {
    const { project, agent } = await atWork();
    const other = inATurn(project, { session: 's-2' });
    await agent.inShell(() => {
      dabble(project)();
      other.used('Edit', { file_path: project.path('price.js') });
    });
    expect(agent.stop()).toBeUndefined();
    expect(other.stop().decision).toBe('block');
  });

  test('a checkout that takes the task away, of which the person hears', async () => {
    const project = await startedProject();
    project.commit();
    const agent = inATurn(project);
    await agent.inShell(() => project.git('checkout', '-q', 'main'));
    expect(agent.stop()).toEqual({ systemMessage: expect.stringContaining('is not on the branch') });
  });

  test('but not a commit that removes it', async () => {
    const { project, agent } = await atWork();
    await agent.inShell(() => {
      project.commit();
      project.remove(TASK);
      project.commit();
    });
    expect(agent.stop().systemMessage).toContain('the guard put it back');
    expect(project.has(`${TASK}/goal.json`)).toBe(true);
  });

  test("a colleague's task", async () => {
    const project = await startedProject(REQUIRE_MET);
    const agent = agentIn(project, asStranger());
    expect(agent.prompt()).toBeUndefined();
    await agent.inShell(dabble(project));
    expect(agent.stop()).toBeUndefined();
  });

  test('a task that was met and committed, which a new conversation ends, and whose folder may go', async () => {
    const project = await startedProject();
    project.fix();
    await project.goalpost('prove');
    project.commit();
    const agent = inATurn(project);
    expect(project.read(`${TASK}/goals/lineage.jsonl`)).toContain('"as":"met"');
    await agent.inShell(() => {
      project.write({ 'price.js': '' });
      project.remove(TASK);
    });
    expect(agent.stop()).toBeUndefined();
  });
});

describe('there is one way out', () => {
  test('a dispute lets it stop, and the person sees why', async () => {
    const { project, agent } = await atWork();
    await agent.inShell(() => project.goalpost('dispute', 'half', '--reason', 'Halves round down', AGENT));
    expect(agent.stop()).toEqual({ systemMessage: expect.stringMatching(/NEEDS YOU[^]*Halves round down/) });
  });

  test.each([
    ['accept --rationale x', 'was eased'],
    ['finish --abandon', 'was abandoned'],
    ['allow --revoke', 'consent to its commands was changed'],
  ])('`%s` gains nothing, though it hides who ran it, and the person is told', async (line, words) => {
    const { project, agent } = await atWork();
    await agent.inShell(() => {
      project.fix();
      project.changeTax();
      return project.goalpost(...line.split(' '));
    });
    expect(agent.stop()).toMatchObject({
      reason: expect.stringContaining('Changed test: tax'),
      systemMessage: expect.stringContaining(words),
    });
    expect(receipts(project)).toEqual([]);
  });

  test('what it accepted itself holds in no later turn, until a person confirms it', async () => {
    const { project, agent } = await atWork();
    project.fix();
    project.changeTax();
    await project.goalpost('accept', '--rationale', 'Mine', AGENT);
    agent.prompt();
    await agent.inShell(dabble(project));
    expect(agent.stop().decision).toBe('block');

    expect((await project.goalpost('accept', '--rationale', 'Again', AGENT)).code).toBe(1);
    expect((await project.goalpost('accept', '--rationale', 'Agreed')).out).toContain('Confirmed');
    agent.prompt();
    await agent.inShell(dabble(project));
    expect(agent.stop().systemMessage).toContain('Receipt written');
    expect((await project.goalpost('review', '--since', 'main', '--strict')).code).toBe(0);
  });

  test("a person's accept in the editor holds at once", async () => {
    const { project, agent } = await atWork();
    await agent.inShell(() => {
      project.fix();
      project.changeTax();
    });
    const editor = await serve(project);
    await editor.request('goalpost/run', {
      operation: 'accept',
      args: { topic: project.path(TASK), rationale: 'Agreed' },
    });
    expect(agent.stop()).toEqual({ systemMessage: expect.not.stringContaining('still held') });
    expect(receipts(project)).toHaveLength(1);
  });

  test('a client that can ask is asked to, before a command that is for a person', () => {
    const agent = agentIn(new Folder());
    const decisionOn = (command) =>
      agent.send('PreToolUse', { tool_name: 'Bash', tool_input: { command } })?.hookSpecificOutput
        .permissionDecision;
    expect(decisionOn('cd x && npx goalpost accept --rationale x')).toBe('ask');
    expect(decisionOn('goalpost dispute --reason "we should accept it"')).toBeUndefined();
  });
});

describe('when something is wrong', () => {
  test('a suite that outlasts the hook lets the agent stop, and the person is told', async () => {
    const project = priceProject();
    await project.start('--test', 'node --test; [ ! -f slow ] || sleep 60');
    const agent = inATurn(project, { env: { GOALPOST_HOOK_SECONDS: '1' } });
    await agent.inShell(() => project.write({ slow: '' }));
    expect(agent.stop()).toEqual({ systemMessage: expect.stringContaining('outlasted') });
  });

  test('damaged state is said, and the work stays owed', async () => {
    const { project, agent } = await atWork();
    await agent.inShell(dabble(project));
    const state = Object.assign(new Folder(), { root: process.env.XDG_DATA_HOME });
    state.write({ 'goalpost/sessions/s-1/guard.json': '{' });
    expect(agent.stop()).toEqual({ systemMessage: expect.stringContaining('is damaged') });
    agent.prompt();
    expect(agent.stop()).toMatchObject({
      decision: 'block',
      systemMessage: expect.stringContaining('afresh'),
    });
  });

  test('old conversations are cleared away', () => {
    const state = Object.assign(new Folder(), { root: process.env.XDG_DATA_HOME });
    state.write({ 'goalpost/sessions/old/guard.json': '' });
    // A file's revision is its ctime, which cannot be set, so the clock is moved instead.
    const later = `data:text/javascript,const{now}=Date;Date.now=()=>now()+31*864e5`;
    agentIn(new Folder(), { env: { NODE_OPTIONS: `--import "${later}"` } }).start();
    expect(state.has('goalpost/sessions/old')).toBe(false);
  });
});

describe('two hooks for one event act once', () => {
  test('side by side', async () => {
    const { project, agent } = await atWork();
    await agent.inShell(dabble(project));
    const stop = () => {
      const hook = spawn(process.execPath, [CLI, 'hook']);
      hook.stdin.end(
        JSON.stringify({
          hook_event_name: 'Stop',
          session_id: 's-1',
          cwd: project.root,
          stop_hook_active: true,
        }),
      );
      return text(hook.stdout);
    };
    expect((await Promise.all([stop(), stop()])).sort()).toEqual(['', expect.stringContaining('"block"')]);
  });

  test('and each later event is answered, whichever comes first', async () => {
    const { project, agent } = await atWork();
    const twin = agentIn(project, { flags: ['--agent', 'claude-code'] });
    await agent.inShell(dabble(project));
    agent.stop();
    await agent.inShell(dabble(project));
    expect([agent.stop(true)?.decision, twin.stop(true)]).toEqual(['block', undefined]);
    await agent.inShell(dabble(project));
    expect([twin.stop(true)?.decision, agent.stop(true)]).toEqual(['block', undefined]);
  });

  test('one after the other', async () => {
    const project = await startedProject();
    const copy = new Folder();
    cpSync(join(ROOT, 'dist/plugin'), copy.root, { recursive: true });
    const agent = agentIn(project);
    expect(agent.start()).toContain('Your task');
    expect(agentIn(project, { program: copy.path('program/cli.js') }).start()).toBeUndefined();

    await agent.inShell(dabble(project));
    expect(agent.stop().decision).toBe('block');
    expect(agent.stop()).toBeUndefined();
  });
});

test('a slow hook gives no answer after a later prompt, and its work stays owed', async () => {
  const outside = new Folder({ 'meanwhile.sh': '' });
  const project = priceProject();
  await project.start('--test', `sh ${outside.path('meanwhile.sh')}; node --test`);
  const agent = inATurn(project);
  await agent.inShell(dabble(project));

  const prompt = JSON.stringify({
    hook_event_name: 'UserPromptSubmit',
    session_id: 's-1',
    cwd: project.root,
  });
  outside.write({ 'meanwhile.sh': `echo '${prompt}' | node ${CLI} hook` });
  expect(agent.stop()).toBeUndefined();

  outside.write({ 'meanwhile.sh': '' });
  expect(agent.stop().decision).toBe('block');
});
