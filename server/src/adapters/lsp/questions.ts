// What an operation needs to ask, in a protocol whose only prompt is a message with buttons.
import { join } from 'node:path';
import { type JsonObject, stringOf } from '../../base/json/values';
import { userFileFor } from '../../base/store/user-folder';
import type { OperationName } from '../../engine/operations/all';
import { readGoal } from '../../goal/goal';
import { topicNamed } from '../../goal/nearby';
import { topicAround, topicAt } from '../../goal/topics';
import { reshapeHeadline } from '../../protocol/headlines';
import { URN } from '../../protocol/names';
import type { Reply } from '../../protocol/operations';
import { escapeForTerminal, shownCommand } from '../../protocol/text';
import { runForClient } from './operations';
import type { Session } from './session';

/** Undefined where the user declined. */
type Conversation = (session: Session, args: JsonObject) => Promise<Reply<unknown> | undefined>;

async function ask(
  { connection }: Session,
  question: string[],
  ...answers: string[]
): Promise<string | undefined> {
  const buttons = [...answers, 'Cancel'].map((title) => ({ title }));
  const answer = await connection.window.showInformationMessage(question.join('\n'), ...buttons);
  return answers.find((title) => title === answer?.title);
}

/** A rationale is typed into the draft's `revision`. */
function typedRationale({ workspace }: Session, path: string): string | undefined {
  const topic = topicAround(workspace, join(path, 'goal.json'));
  const document = topic && workspace.files.peek(topic.paths.goal);
  const typed = document && readGoal(document)?.revision?.rationale;
  return topic?.lineage.steps.some(({ revision }) => revision?.rationale === typed) ? undefined : typed;
}

const reshape: Conversation = async (session, args) => {
  if (args.rationale !== undefined) return runForClient(session, { operation: 'reshape', args });
  const preview = await runForClient(session, {
    operation: 'reshape',
    args: { ...args, preview: true },
    dryRun: true,
  });
  if ('refused' in preview) return preview;
  const rationale = typedRationale(session, stringOf(args.topic) ?? '') || preview.result.changed.join('; ');
  const question = [reshapeHeadline(preview.result), ...preview.warnings, `Rationale: ${rationale}`];
  return (await ask(session, question, 'Reshape')) === undefined
    ? undefined
    : runForClient(session, {
        operation: 'reshape',
        args: { ...args, rationale },
        previewToken: preview.previewToken,
      });
};

const restore: Conversation = async (session, args) => {
  if (!args.ask) return runForClient(session, { operation: 'restore', args });
  const preview = await runForClient(session, { operation: 'restore', args, dryRun: true });
  if ('refused' in preview) return preview;
  const question = [
    `Put ${preview.result.version} back? A copy of the edit is kept.`,
    ...preview.result.discarded,
  ];
  return (await ask(session, question, 'Restore')) === undefined
    ? undefined
    : runForClient(session, { operation: 'restore', args, previewToken: preview.previewToken });
};

const chooseDraft: Conversation = async (session, args) => {
  const question = [
    'goal.json changed on disk while it had unsaved edits. Go on with which? A copy of the other is kept.',
  ];
  const keep = args.keep ?? (await ask(session, question, 'Editor', 'Disk'))?.toLowerCase();
  return keep === undefined
    ? undefined
    : runForClient(session, { operation: 'chooseDraft', args: { ...args, keep } });
};

function askingConsent(operation: 'checks' | 'prove'): Conversation {
  return async (session, args) => {
    const asked = await runForClient(session, {
      operation: 'allow',
      args: { topic: args.topic },
      dryRun: true,
    });
    const { pending = [], directory = '' } =
      'refused' in asked || args.run || args.consent ? {} : asked.result;
    if (pending.length === 0) return runForClient(session, { operation, args });
    const answer = await ask(
      session,
      [`Run in ${directory}?`, ...pending.map(shownCommand)],
      'Run Once',
      'Always Allow',
    );
    if (answer === 'Always Allow') {
      await runForClient(session, { operation: 'allow', args: { topic: args.topic, commands: pending } });
    }
    return answer === undefined
      ? undefined
      : runForClient(session, { operation, args: { ...args, consent: pending } });
  };
}

/** The basis is typed into a scratch file: the first call opens it, and the second reads it. */
const judge: Conversation = async (session, args) => {
  const { workspace, connection } = session;
  const folder = topicNamed(workspace, stringOf(args.topic) ?? '');
  const check = stringOf(args.check);
  if (args.basis !== undefined || folder === undefined || check === undefined) {
    return runForClient(session, { operation: 'judge', args });
  }
  const scratch = userFileFor(workspace, folder, `basis-${check.replace(/\W/g, '-')}.md`);
  const basis = workspace.files.peek(scratch)?.text.trim();
  if (!basis) {
    workspace.host.save(scratch, '');
    if (session.client.window?.showDocument?.support) {
      await connection.window.showDocument({ uri: session.uriOf(scratch), takeFocus: true });
    }
    return {
      refused: escapeForTerminal(
        `Type the basis into ${scratch}, with the id of each finding that it rests on. Save it, and choose Judge again.`,
      ),
      reason: 'other',
    };
  }
  const expected = topicAt(workspace, folder).lineage.current;
  const answer = await ask(
    session,
    [escapeForTerminal(`Is ${check} met?`), escapeForTerminal(`Basis: ${basis}`)],
    'Met',
    'Unmet',
  );
  const findings = basis.match(URN) ?? [];
  const reply =
    answer === undefined
      ? undefined
      : await runForClient(session, {
          operation: 'judge',
          args: { ...args, basis, findings, expected, met: answer === 'Met', unmet: answer === 'Unmet' },
        });
  if (reply && !('refused' in reply)) workspace.host.removeTree(scratch);
  return reply;
};

const CONVERSATIONS: Partial<Record<OperationName, Conversation>> = {
  reshape,
  restore,
  chooseDraft,
  judge,
  checks: askingConsent('checks'),
  prove: askingConsent('prove'),
};

export function converse(
  session: Session,
  operation: OperationName,
  args: JsonObject,
): ReturnType<Conversation> {
  return CONVERSATIONS[operation]?.(session, args) ?? runForClient(session, { operation, args });
}
