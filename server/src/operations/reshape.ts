import { isMember, type Corpus, type Selection } from '../goal/corpus';
import { isoDay } from '../goal/dates';
import { differences } from '../goal/difference';
import { stamped, type Goal, type Step } from '../goal/goal';
import { sameLink, sameStep } from '../goal/history';
import { snapshotStep } from '../goal/lineage';
import type { LogEvent } from '../goal/log';
import { problemsOf } from '../rules/diagnose';
import type { ReshapeArguments } from '../shared/operations';
import type { FindingRow } from '../shared/results';
import { writing } from '../workspace/commit';
import { selectionOfText } from '../workspace/membership';
import { findVersion, lostInWords } from '../workspace/recovery';
import { Refusal } from '../shared/refusal';
import { subjectOf } from '../workspace/subject';
import type { Topic } from '../workspace/topic';
import type { Outcome } from './operation';
import { logging, recordMembership, snapshotting } from './recording';
import { countsLine, deltaSections, rowOf, section, statusOf, titleIn, unreadableWarnings } from './reports';
import {
  refuseErrors,
  requireCorpus,
  requireCurrent,
  requireFinding,
  requireGoalIn,
  requireText,
} from './require';
import { draftOf, pendingBase } from './reshape-draft';
import { membershipAt } from './status';

function selectionAfter(
  topic: Topic,
  corpus: Corpus,
  draft: Goal,
  base: string,
  { exclude = [], include = [] }: ReshapeArguments,
): Selection {
  const carried = selectionOfText(topic, draft, base).excluded;
  const excluded = corpus.distinct([...carried, ...exclude.map((id) => requireFinding(topic, id).id)]);
  return { dimensions: draft.dimensions, excluded: corpus.without(excluded, include) };
}

/** The new step, after the old one if goal.json is all that tells of it. A second run adds neither again. */
function eventsFor(topic: Topic, step: Step, base: string, old: Goal | undefined): LogEvent[] {
  const logged = topic.log.events.filter((entry) => entry.event === 'minted');
  const last = logged.at(-1);
  if (last && sameLink(last, step) && last.revision?.rationale === step.revision?.rationale) return [];
  const before = topic.lineage.step(base);
  const told =
    !before?.revision ||
    logged.some((entry) => sameStep(entry, before)) ||
    sameStep(snapshotStep({ path: '', named: base, goal: old }), before);
  return [...(told ? [] : [before]), step].map((entry) => ({ event: 'minted', ...entry }));
}

function previewRows(
  topic: Topic,
  corpus: Corpus,
  selection: Selection,
  dropped: Set<string>,
  own: readonly string[],
): FindingRow[] {
  const ownExclusions = new Set(own.map((id) => corpus.currentId(id)));
  return corpus.findings.flatMap((finding) => {
    const row = rowOf(corpus, finding, topic.pathOf(finding), corpus.standing(finding, selection));
    if (row.standing === 'excluded')
      return [
        {
          ...row,
          note: ownExclusions.has(finding.id)
            ? 'excluded when this version was last current'
            : 'exclusion carried forward',
        },
      ];
    return isMember(row.standing) || dropped.has(finding.id) ? [row] : [];
  });
}

export async function reshape(topic: Topic, args: ReshapeArguments): Promise<Outcome<'reshape'>> {
  const { workspace, paths } = topic;
  const draft = draftOf(topic, args);
  const base = pendingBase(topic, draft) ?? requireCurrent(topic);
  if (draft.id === base)
    throw new Refusal(
      `No change: the goal is still ${base}. Key order, white space and the stamp do not count.`,
    );
  const rationale = requireText(args.preview ? 'Preview' : args.rationale, 'The rationale');
  const corpus = requireCorpus(topic, topic.recorded);

  const old = (await findVersion(topic, base))?.goal;
  const changed = old ? differences(old, draft) : [`unknown: the content of ${base} was lost`];
  const alias = args.alias?.trim();
  const step = {
    version: draft.id,
    supersedes: base,
    revision: { rationale, changed, date: isoDay(workspace.now()), ...(alias ? { alias } : {}) },
  };
  const minted = requireGoalIn(stamped(draft.document, step), 'The goal');
  const subject = subjectOf(workspace, paths.goal, minted.document, 'goal');
  refuseErrors(subject, 'The goal is not valid');
  if (!old && !args.allowLostBase)
    throw new Refusal(
      `${lostInWords(topic, base)} To mint without it, allow a lost base (--allow-lost-base).`,
      'lost-base',
    );

  const selection = selectionAfter(topic, corpus, draft, base, args);
  const membership = corpus.membership(selection);
  const dropped = corpus.without(
    (await membershipAt(topic, corpus, base))?.membership.members ?? [],
    membership.members,
  );
  const record = recordMembership(topic, draft.id, membership);
  const status = statusOf(topic, draft.id, membership);
  const own = topic.membersFile(draft.id)?.excluded ?? [];
  const doubts = problemsOf(subject, 'warning').filter(({ code }) => !code.startsWith('lineage/'));
  return {
    result: {
      ...status,
      supersedes: base,
      dropped,
      changed,
      ...(args.preview && { rows: previewRows(topic, corpus, selection, new Set(dropped), own) }),
    },
    report: [
      `${topic.name}: ${base} → ${draft.id}`,
      `${countsLine(membership)}; ${dropped.length} drop`,
      ...section('Changed', changed),
      ...deltaSections(corpus, membership),
      ...section('Dropped from this version, and kept on disk', dropped, titleIn(corpus)),
      ...section(
        'Excluded when this version was last current',
        corpus.without(own, args.include ?? []),
        titleIn(corpus),
      ),
      ...section('Excluded', corpus.without(membership.excluded, own), titleIn(corpus)),
    ],
    warnings: [
      ...doubts.map(({ code, message }) => `${message} (${code})`),
      ...record.warnings,
      ...unreadableWarnings(topic, status),
    ],
    // goal.json goes last: until it does, the topic is still at the old version and a second run finishes.
    changes: [
      ...(old ? snapshotting(topic, old) : []),
      ...snapshotting(topic, minted),
      ...record.changes,
      ...logging(topic, eventsFor(topic, step, base, topic.snapshotNamed(base)?.goal ?? old)),
      ...writing(paths.goal, workspace.files.peek(paths.goal), minted.document.source),
    ],
  };
}
