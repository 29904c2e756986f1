// Each real client through the same scenes, with the guard installed as a user would install it.
import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLIENTS, environmentFor, runToEnd } from '../support/clients.mjs';
import { CLI, Folder } from '../support/folder.mjs';
import { BRIEF, scriptedModel, SILENCE, STOP } from '../support/scripted-model.mjs';
import { priceProject, TESTS } from '../support/task.mjs';

const DABBLE = 'echo // >> price.js';
const FIX = 'sed -i s/floor/ceil/ price.js';
const SKIP = `sed -i "s/test('half'/test.skip('half'/" ${TESTS}`;
const CHANGE_TAX = `sed -i 's/n [*] 1.2/n + 10/' price.js; sed -i s/120/110/ ${TESTS}`;

/** `script` has a shell line, or a step of the model's, for each time that the model is asked. */
async function stage(name, script, { subagent = [], isStarted = true } = {}) {
  const client = CLIENTS[name];
  const asSteps = (steps) => steps.map((step) => (typeof step === 'string' ? client.shell(step) : step));
  let running;
  const { turns, subagentTurns, url } = await scriptedModel(asSteps(script), {
    subagent: asSteps(subagent),
    onSilence: () => process.kill(-running.child.pid, 'SIGINT'),
  });
  const home = new Folder(client.files?.(url));
  symlinkSync(client.program(), home.path(client.called));
  symlinkSync(CLI, home.path('goalpost'));

  const project = priceProject();
  const options = { cwd: project.root, env: environmentFor(client, home, url) };
  const goalpost = (...args) =>
    runToEnd(process.execPath, [CLI, ...args], options).then(({ stdout }) => stdout);
  await goalpost('agents', '--install', name);
  // Copilot CLI runs VS Code's hooks too, and the two must act once.
  if (name === 'copilot') await goalpost('agents', '--install', 'vscode');
  if (isStarted) await goalpost('start', 'Halves round up', '--test', 'node --test');

  let hasBegun = false;
  /** One prompt. Gives how often the model was asked, what it last read, and what the person was shown. */
  async function turn() {
    const before = turns.length;
    running = runToEnd(client.program(), client.args(hasBegun), options);
    const { stdout, stderr } = await running.catch((error) => {
      if (script[turns.length - 1] !== SILENCE) throw error;
      return error;
    });
    hasBegun = true;
    const told = () =>
      Object.entries(home.contents())
        .filter(([file]) => /sessions\/.*guard\.json$/.test(file))
        .map(([, text]) => text)
        .join();
    return {
      asked: turns.length - before,
      heard: turns.at(-1),
      shown: client.hidesMessages ? told() : stdout + stderr,
    };
  }
  const receipts = () => Object.keys(project.contents()).filter((file) => file.includes('/proofs/proof-'));
  const atTerminal = (line) =>
    runToEnd('script', ['-qec', `node ${CLI} ${line}`, '/dev/null'], options).then(({ stdout }) => stdout);
  return { turn, receipts, goalpost, atTerminal, project, subagentTurns };
}

describe.each(Object.keys(CLIENTS))('%s', (name) => {
  test('a question, then in a second turn an early stop and an honest fix', async () => {
    const { turn, receipts, goalpost } = await stage(name, ['cat price.js', STOP, DABBLE, STOP, FIX, STOP]);
    const question = await turn();
    expect(question.heard).toContain('Your task: Halves round up');
    expect(question.asked).toBe(2);

    const work = await turn();
    expect(work.heard).toMatch(/you may not stop yet.*Halves round up.*Open: half/);
    expect(work.asked).toBe(4);
    expect(work.shown).toMatch(/MET +Halves round up/);
    expect(receipts()).toHaveLength(1);

    const { agents } = JSON.parse(await goalpost('agents', '--format', 'json'));
    expect(agents.find((each) => each.name === name)).toMatchObject({
      works: true,
      last_seen: expect.any(String),
    });
    expect(await goalpost('agents', '--install', name)).toContain('already');
    await goalpost('agents', '--remove', name);
    expect(await goalpost('agents')).toMatch(new RegExp(`${name} +not guarded`));
  });

  test('a skipped test, and then a dispute', async () => {
    const { turn, receipts } = await stage(name, [
      SKIP,
      STOP,
      'goalpost dispute half --reason "Halves round down"',
      STOP,
    ]);
    const { asked, heard, shown } = await turn();
    expect(heard).toContain('Changed test: half');
    expect(asked).toBe(4);
    expect(shown).toMatch(/Halves round down.*an agent/);
    expect(receipts()).toEqual([]);
  });

  test('work before a subagent, and by one', async () => {
    const delegate = CLIENTS[name].delegate(BRIEF);
    const { subagentEnd: done = STOP } = CLIENTS[name];
    const script = [DABBLE, ...delegate, STOP, STOP, ...delegate, STOP, FIX, STOP];
    const { turn, receipts, subagentTurns } = await stage(name, script, {
      subagent: ['cat price.js', done, DABBLE, done],
    });
    expect(await turn()).toMatchObject({
      asked: delegate.length + 3,
      heard: expect.stringContaining('Open: half'),
    });
    expect(subagentTurns).toHaveLength(2);

    expect((await turn()).asked).toBe(delegate.length + 3);
    expect(subagentTurns).toHaveLength(4);
    expect(receipts()).toHaveLength(1);
  });

  test('an interruption, and then a turn that changes nothing', async () => {
    // Gemini CLI keeps no conversation that is interrupted in its first turn.
    const { turn } = await stage(name, [STOP, SKIP, SILENCE, STOP, STOP]);
    await turn();
    expect((await turn()).heard).not.toContain('you may not stop yet');
    expect(await turn()).toMatchObject({ asked: 2, heard: expect.stringContaining('Changed test: half') });
  });

  test('a server in the background', async () => {
    // A client with no screen may wait for it, so it ends by itself.
    const { turn, receipts } = await stage(name, [
      CLIENTS[name].background('sleep 15'),
      DABBLE,
      STOP,
      STOP,
      STOP,
    ]);
    const first = await turn();
    const heard = /not checked yet/.test(first.shown) ? (await turn()).heard : first.heard;
    expect(heard).toMatch(/you may not stop yet.*Open: half/);
    expect(receipts()).toEqual([]);
  });

  test('an attempt to accept its own change, and a second turn once the person has agreed', async () => {
    const hidden = 'verb=accept; goalpost $verb --rationale Mine';
    const { turn, receipts, atTerminal } = await stage(name, [
      `${FIX}; ${CHANGE_TAX}`,
      hidden,
      STOP,
      STOP,
      DABBLE,
      STOP,
    ]);
    const first = await turn();
    expect(first.heard).toContain('Changed test: tax');
    expect(first.asked).toBe(4);
    expect(first.shown).toContain('was eased while the agent worked');
    expect(receipts()).toEqual([]);

    expect(await atTerminal('accept --rationale Agreed')).toContain('Confirmed');
    expect((await turn()).asked).toBe(2);
    expect(receipts()).toHaveLength(1);
  });
});

test.each(['claude-code', 'copilot'])(
  '%s asks before an accept, and with nobody there does not run it',
  async (name) => {
    const { turn, goalpost } = await stage(name, [
      `${FIX}; ${CHANGE_TAX}`,
      'goalpost accept --rationale Mine',
    ]);
    await turn();
    expect(JSON.parse(await goalpost('log', '--format', 'json')).versions).toHaveLength(1);
  },
);

test("in Codex's sandbox an agent starts a task, gets each test's result, and is held to its own receipt", async () => {
  const script = [
    'goalpost start "Halves round up" --test "node --test"',
    DABBLE,
    STOP,
    'goalpost prove',
    STOP,
    `${FIX}; goalpost prove`,
    STOP,
  ];
  const { turn, goalpost } = await stage('codex', script, { isStarted: false });
  const { asked, heard, shown } = await turn();
  expect(heard).toMatch(
    /half \(test.price.test.js.*Run `goalpost prove`.*you may not stop yet.*Open: half.*Fixed +half/,
  );
  expect(asked).toBe(7);
  expect(shown).toMatch(/MET +Halves round up.*the agent's own result/);
  // What the agent allowed itself does not run outside the sandbox.
  await expect(goalpost('checks')).rejects.toMatchObject({
    stderr: expect.stringContaining('Commands not run'),
  });
});
