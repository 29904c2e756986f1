import type { Outcome } from '../../core/operation';
import { aFlag, aList, aText, optional } from '../../core/parameters';
import { Refusal } from '../../protocol/refusal';
import type { ReshapeResult } from '../../protocol/results';
import { draftOf } from '../draft';
import { kindOf } from '../kind';
import { planMint } from '../minting';
import { topicOperation } from '../operation';
import { refuseTwoDrafts, refuseUnfinishedMerge, requireGoal } from '../require';

export const reshape = topicOperation({
  summary: "mint the edited goal.json or plan, another file, or the flags' change as a new version",
  command: {
    name: 'reshape',
    example: 'my-topic --add-dimension economic --rationale "The board asked about cost"',
  },
  editorCommand: 'reshape',
  tool: {
    name: 'reshape',
    takes: ['topic', 'rationale', 'add', 'drop', 'alias'],
    fixed: { agent: true },
    description:
      'Mint the edited goal.json or plan, with any dimensions added or dropped, as a new version. Easing an unmet check is recorded for the owner.',
  },
  scope: 'writes topic',
  records: true,
  parameters: {
    rationale: optional(aText('why the goal changed', '--rationale <text>', { mandatory: true })),
    from: optional(aText('take the new goal from this file', '--from <file>', { names: 'path' })),
    plan: optional(
      aText("take a task's plan from this file from now on", '--plan <file>', { names: 'path' }),
    ),
    add: optional(aList('add a dimension at the end', '--add-dimension <name>')),
    drop: optional(aList('drop a dimension', '--drop-dimension <name>')),
    exclude: optional(aList('leave a finding out', '--exclude <finding>')),
    include: optional(aList('lift an exclusion')),
    alias: optional(aText('a name for the new version', '--alias <name>')),
    allowLostBase: aFlag('mint even though the replaced version cannot be found', '--allow-lost-base'),
    preview: aFlag('return rows, and do without a rationale; only in a dry run'),
    agent: aFlag('an agent asks for it'),
  },
  prepare(topic, args): Outcome<ReshapeResult> {
    refuseTwoDrafts(topic);
    if (topic.saved) refuseUnfinishedMerge(topic, requireGoal(topic));
    const draft = draftOf(topic, args);
    const { steps } = kindOf(topic, draft);
    if (!steps && args.plan !== undefined) throw new Refusal('Only a task has a plan.', 'usage');
    return planMint(
      topic,
      steps?.withPlanFile(topic, draft, args.plan, args.preview === true) ?? draft,
      args,
    );
  },
});
