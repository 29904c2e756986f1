// Commands that show a topic, its history or its findings.
import { basename } from 'node:path';
import { Uri, ViewColumn, window } from 'vscode';
import { isMember } from '../../../server/src/protocol/results';
import type { Section } from '../topic/messages';
import type { Command } from './command';
import { pickOne } from './prompts';
import { findingOf, isTask, rowChoice, topicOf } from './targets';

function sectionCommand(section: Section, operation: 'log' | 'corpus'): Command {
  return async ({ server, pages, tasks, reports }, given) => {
    const topic = await topicOf(server, given);
    const done = await server.run(operation, { topic });

    // A task has its own page, and a history that is short enough to read as text.
    if (!(await isTask(server, topic))) pages.show(topic, section);
    else if (section === 'top') tasks.show(topic);
    else await reports.show(`${basename(topic)}/History`, done);
    return done.result;
  };
}

export const showTopic = sectionCommand('top', 'log');
export const showHistory = sectionCommand('history', 'log');
export const showCorpus = sectionCommand('corpus', 'corpus');

export const why: Command = async ({ server, reports }, given) => {
  const topic = await topicOf(server, given);
  const done = await server.run('why', {
    topic,
    finding: await findingOf(server, topic, given, 'Explain which finding?'),
  });
  await reports.show(`${basename(topic)}/Membership`, done);
  return done.result;
};

export const showFindings: Command = async ({ server }, given) => {
  const topic = await topicOf(server, given);
  const { rows: all } = (
    await server.run('findings', {
      topic,
      at: given.version,
      shelved: given.version === undefined && given.dimension === undefined,
    })
  ).result;
  const counted =
    given.check === undefined
      ? undefined
      : new Set(
          (await server.run('checks', { topic, only: [] })).result.checks.find(({ id }) => id === given.check)
            ?.findings,
        );
  const rows = all.filter(
    ({ id, standing }) => counted?.has(id) ?? (given.version === undefined || isMember(standing)),
  );
  const choices = rows
    .filter(({ dimension, path }) => path !== null && dimension === (given.dimension ?? dimension))
    .map((row) => ({
      ...rowChoice(row),
      detail: ['excluded', 'falsified', 'archived'].includes(row.standing) ? row.standing : undefined,
      value: row.path ?? '',
    }));
  await window.showTextDocument(
    Uri.file(
      await pickOne(
        `${basename(topic)}: open a finding`,
        choices,
        'No finding counts here yet. Update Research, or run "Goalpost: Add Finding".',
      ),
    ),
    { viewColumn: ViewColumn.One },
  );
};
