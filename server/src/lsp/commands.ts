// The commands for editors other than VS Code, with standard protocol messages alone.
import { join } from 'node:path';
import { MessageType } from 'vscode-languageserver/node';
import { readGoal } from '../goal/goal';
import { objectOf, stringOf, type JsonObject } from '../json/values';
import type { ArgumentsOf, OperationName, Reply, ReshapeArguments } from '../shared/operations';
import { topicAround } from '../workspace/subject';
import { runForClient } from './operations';
import { keyOf, type Session } from './session';

const OPERATION_OF = new Map<string, OperationName>(
  Object.entries({
    reshape: 'reshape',
    update: 'update',
    saveSnapshot: 'snapshot',
    restore: 'restore',
    recover: 'recover',
    compareVersions: 'diff',
    showHistory: 'log',
    showCorpus: 'corpus',
    why: 'why',
    exclude: 'exclude',
    include: 'include',
    moveFinding: 'moveFinding',
    removeBom: 'removeBom',
  } as const).map(([command, operation]) => [`goalpost.${command}`, operation]),
);

export const COMMANDS = [...OPERATION_OF.keys()];

export function canRun({ options }: Session, command: string): boolean {
  return options.extension === true || OPERATION_OF.has(command);
}

/** The protocol has no text prompt, so a rationale is typed into the draft's `revision`. */
function typedRationale({ workspace }: Session, path: string): string | undefined {
  const topic = topicAround(workspace, join(path, 'goal.json'));
  const document = topic && workspace.files.peek(topic.paths.goal);
  const typed = document && readGoal(document)?.revision?.rationale;
  const before = topic?.lineage.current && topic.held(topic.lineage.current)?.goal.revision?.rationale;
  return typed === before ? undefined : typed;
}

async function reshape(session: Session, args: ReshapeArguments): Promise<Reply<unknown> | undefined> {
  if (args.rationale !== undefined) return runForClient(session, { operation: 'reshape', args });
  const preview = await runForClient(session, {
    operation: 'reshape',
    args: { ...args, preview: true },
    dryRun: true,
  });
  if ('refused' in preview) return preview;
  const rationale = typedRationale(session, args.topic) || preview.result.changed.join('; ');
  const question = [...preview.report.slice(0, 2), ...preview.warnings, `Rationale: ${rationale}`].join('\n');
  const answer = await session.connection.window.showInformationMessage(
    question,
    { title: 'Reshape' },
    { title: 'Cancel' },
  );
  return answer?.title === 'Reshape'
    ? runForClient(session, { operation: 'reshape', args: { ...args, rationale }, basis: preview.basis })
    : undefined;
}

/** The first argument is an object as lenses give it, or just a document's URI. */
function argumentsFrom(given: unknown): JsonObject {
  const args = typeof given === 'string' ? { uri: given } : objectOf(given);
  const place = stringOf(args.topic) ?? stringOf(args.uri) ?? '';
  return { findings: [args.finding], ...args, topic: keyOf(place) ?? place };
}

export function provideCommands(session: Session): void {
  session.connection.onExecuteCommand(async ({ command, arguments: given }) => {
    const operation = OPERATION_OF.get(command);
    if (!operation) throw new Error(`There is no command ${command}.`);
    const args = argumentsFrom(given?.[0]) as ArgumentsOf<OperationName>;
    const reply =
      operation === 'reshape'
        ? await reshape(session, args as ReshapeArguments)
        : await runForClient(session, { operation, args });
    if (!reply) return null;
    const shown =
      'refused' in reply
        ? { type: MessageType.Error, message: reply.refused }
        : { type: MessageType.Info, message: [...reply.report, ...reply.warnings].join('\n') };
    await session.connection.sendNotification('window/showMessage', shown);
    return 'refused' in reply ? reply : reply.result;
  });
}
