// Over random events: what an agent changed is always decided or reported, and one that changed nothing is never held.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { agentIn, REQUIRE_MET } from '../support/agent.mjs';
import { Repository } from '../support/task.mjs';

const SHELL = { tool_name: 'Bash', tool_input: { command: 'work' } };
const BACKGROUNDS = {
  stop: [],
  'stop beside a server': [{ id: 'b', type: 'shell' }],
  'stop beside a subagent': [{ id: 'a', type: 'subagent' }],
};

/** Each acts as one of two conversations, and says whether that changed the code. */
const EVENTS = {
  prompt: (agent) => void agent.prompt(),
  "a subagent's prompt": (agent) => void agent.send('UserPromptSubmit', { agent_id: 'a' }),
  resume: (agent) => void agent.start('resume'),
  'a command that reads': async (agent) => void (await agent.inShell()),
  "the person's edit": (_agent, write) => void write(),
  edit(agent, write) {
    agent.used('Edit', { file_path: write() });
    return true;
  },
  async 'a command that writes'(agent, write) {
    await agent.inShell(write);
    return true;
  },
  'a command that writes, and is interrupted'(agent, write) {
    agent.send('PreToolUse', SHELL);
    write();
    agent.prompt();
    return true;
  },
};

const events = fc.array(
  fc.record({
    name: fc.constantFrom(...Object.keys(EVENTS), ...Object.keys(BACKGROUNDS)),
    who: fc.constantFrom(0, 0, 1),
    file: fc.constantFrom('a.js', 'b.js'),
  }),
  { minLength: 6, maxLength: 12 },
);

async function playEvents(sequence) {
  const project = new Repository({ ...REQUIRE_MET, 'a.js': '', 'b.js': '' });
  await project.goalpost('init', 'goal', '--statement', 'It works', '--command', 'false');
  await project.goalpost('allow', 'goal');
  const conversations = [0, 1].map((at) => ({
    agent: agentIn(project, { session: `${at}${project.root}` }),
    owed: new Set(),
    mayBeHeld: false,
  }));
  for (const { agent } of conversations) agent.prompt();

  const lastStops = [0, 1].map((who) => ({ name: 'stop', who }));
  for (const { name, who, file } of [...sequence, ...lastStops]) {
    const conversation = conversations[who];
    const { agent } = conversation;
    const write = () => {
      project.edit(file, /$/, '//');
      return project.path(file);
    };
    if (name in EVENTS) {
      if (!(await EVENTS[name](agent, write))) continue;
      // The debt for a file passes to whoever writes it last.
      for (const { owed } of conversations) owed.delete(file);
      conversation.owed.add(file);
      conversation.mayBeHeld = true;
      continue;
    }

    const background = { background_tasks: BACKGROUNDS[name] };
    let answer = agent.stop(false, background);
    if (!conversation.mayBeHeld) expect(answer?.decision).toBeUndefined();
    if (answer?.decision) answer = agent.stop(true, background);
    if (conversation.owed.size > 0) expect(answer?.systemMessage).toMatch(/Still open|not checked/);
    if (!answer?.systemMessage?.includes('background work'))
      Object.assign(conversation, { owed: new Set(), mayBeHeld: false });
    agent.prompt();
  }
}

test(
  'changed work is decided or reported, and a conversation that changed nothing is never held',
  { timeout: 3_000_000 },
  async () => {
    await fc.assert(fc.asyncProperty(events, playEvents), {
      numRuns: Number(process.env.GOALPOST_CONVERSATIONS ?? 6),
    });
  },
);
