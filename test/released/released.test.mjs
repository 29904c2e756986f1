// Each folder was stored by the commit that it is named for, and the file beside it is what that commit answered
// and added. Never write them again: a new format gets a new pair.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import manifest from '../../package.json';
import { DESCRIPTIONS } from '../../server/src/engine/rules/all';
import { Folder } from '../support/folder.mjs';
import { isKept, today, withoutRemovedFields } from '../support/released.mjs';
import { serve } from '../support/server.mjs';

const RELEASES = [
  {
    commit: '24beaad',
    holds: 'log format 1: a return to an earlier version, retirements, an archive, and a lifted exclusion',
    // An archived finding leaves no gap behind it, and a topic that never ran cannot be updated.
    corrected: {
      'update t': { harness_command: '/start --topic t' },
      'status t --at wide': { gap_dimensions: [] },
    },
  },
  { commit: '4788fd4', holds: 'each line of log format 2, two receipts and a quarantine', corrected: {} },
  {
    commit: 'd95932c',
    holds: 'a command goal with its output in the receipt, and a judged near miss',
    // With no repository, nothing shows that the code is still what passed.
    corrected: { topics: { topics: [{ verdict: 'unknown' }, { verdict: 'met' }] } },
  },
  {
    commit: '39b085e',
    holds: 'a goal with `kind` and `run_in`, and a receipt that names its code',
    corrected: {},
  },
];

describe.each(RELEASES)('$commit, with $holds', ({ commit, corrected }) => {
  const stored = join(import.meta.dirname, commit);
  const released = JSON.parse(readFileSync(`${stored}.json`, 'utf8'));

  test.each(released.answers)('$args answers as it did', async ({ args, code, output: was }) => {
    const output = { ...withoutRemovedFields(was), ...corrected[args.join(' ')] };
    const folder = Folder.copyOf(stored);
    const result = await folder.goalpost(...args.with(0, today(args[0])), '--format', 'json', {
      env: { USER: 'reviewer' },
    });
    expect([result.code, JSON.parse(result.out.replaceAll(folder.root, '<root>'))]).toMatchObject([
      code,
      output,
    ]);
  });

  test('the stored folder has no error or warning, and reading it changes nothing', async () => {
    const folder = Folder.copyOf(stored);
    const before = folder.contents();
    expect((await folder.goalpost('lint', '--strict', 'reports')).code).toBe(0);
    expect(folder.contents()).toEqual(before);
  });

  const flagsByCommand = Object.entries(released.flags).filter(([command]) => isKept(command));
  test.each(flagsByCommand)('goalpost %s has its flags', async (command, flags) => {
    const { out } = await new Folder().goalpost(...today(command).split(' ').filter(Boolean), '--help');
    expect(out.match(/--[\w-]+/g)).toEqual(expect.arrayContaining(flags));
  });

  test('command ids, settings and diagnostic codes are all still there', async () => {
    const { commands, configuration } = manifest.contributes;
    const { capabilities } = await serve(new Folder());
    expect({
      commands: commands.map(({ command }) => command),
      protocolCommands: capabilities.executeCommandProvider.commands,
      settings: Object.keys(configuration.properties),
      codes: DESCRIPTIONS.map(({ code }) => code),
    }).toEqual({
      commands: expect.arrayContaining(released.commands.filter(isKept)),
      protocolCommands: expect.arrayContaining(released.protocolCommands),
      settings: expect.arrayContaining(released.settings),
      codes: expect.arrayContaining(released.codes),
    });
  });
});

test('consent, as 4788fd4 stored it outside the project, still holds', async () => {
  const folder = Folder.copyOf(join(import.meta.dirname, '4788fd4'));
  const key = createHash('sha256').update(folder.path('reports/t')).digest('hex').slice(0, 24);
  const data = new Folder({
    [`goalpost/folders/${key}/allowed.json`]: { cwd: folder.root, commands: ['true'] },
  });
  const { out } = await folder.goalpost('checks', 't', { env: { XDG_DATA_HOME: data.root } });
  expect(out).toContain('met 3/3');
});

test('the base of an unsaved edit, as it is stored outside the project, still tells two drafts apart', async () => {
  const folder = Folder.copyOf(join(import.meta.dirname, '4788fd4'));
  const digest = (text) => createHash('sha256').update(text).digest('hex');
  const saved = folder.read('reports/t/goal.json');
  const lensesWithBase = async (text) => {
    const bases = `goalpost/folders/${digest(folder.path('reports/t')).slice(0, 24)}/draft-bases`;
    process.env.XDG_DATA_HOME = new Folder({ [`${bases}/${digest(text.trimEnd())}`]: '' }).root;
    const client = await serve(folder);
    await client.open(folder.path('reports/t/goal.json'), saved.replace('"goal_statement": "', '$&Typed. '));
    const lenses = await client.lenses(folder.path('reports/t/goal.json'));
    await client.stop();
    return lenses.join();
  };

  expect(await lensesWithBase(saved)).toContain('draft of');
  expect(await lensesWithBase('{}')).toContain('two drafts');
});
