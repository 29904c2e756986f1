// Plans that Goalpost writes: an empty start, and a goal's delta.
import { unusedName } from '../base/json/suggest';
import type { JsonObject } from '../base/json/values';
import type { CheckState } from '../protocol/proof';
import { count, listed, shorten } from '../protocol/text';
import { type PlanContext, roomIn, templatesWhere } from './context';
import { LIMITS } from './plan';
import { chainOfTitles, inChain } from './steps';

interface Task {
  key: string;
  title: string;
  objective: string;
  acceptance: string[];
}

export interface Delta {
  topic: string;
  version: string;
  statement: string;
  assertions: string[];
  gap: string[];
  stale: string[];
  checks: CheckState[];
}

const BATCH = 10;
const DEFAULT_ROOM = 8;

/** Steps, and one outcome that depends on all that nothing else does. Only the outcome gets root authority. */
function planOf(
  rationale: string,
  steps: Task[],
  outcome: Task,
  context: PlanContext,
  isChain = false,
): JsonObject {
  const rootTemplate = templatesWhere(context, true)[0] ?? 'deliver';
  const stepTemplate = context.policy ? (templatesWhere(context, false)[0] ?? rootTemplate) : 'step';
  const item = (task: Task, dependencies: string[], template: string): Task & JsonObject => ({
    key: unusedName(task.key, (name) => context.active.has(name)),
    title: shorten(task.title, LIMITS.title),
    objective: shorten(task.objective, LIMITS.objective),
    acceptance: task.acceptance,
    dependencies,
    template,
  });
  const independent = steps.map((step) => item(step, [], stepTemplate));
  const work = isChain ? inChain(independent) : independent;
  const needed = (isChain ? work.slice(-1) : work).map(({ key }) => key);
  const last = item(outcome, needed, rootTemplate);
  const { governor } = context;
  const milestone = governor?.maxMilestones && {
    sequence: governor.milestonesCompleted + 1,
    title: last.title,
    objective: last.objective,
    acceptance: last.acceptance,
  };
  return { decision: 'apply', rationale, work: [...work, last], ...(milestone ? { milestone } : {}) };
}

export function starterPlan(
  context: PlanContext,
  titles: readonly string[] = [],
  statement?: string,
): JsonObject {
  const steps = chainOfTitles(titles).map(({ key, title }) => ({
    key,
    title,
    objective: title,
    acceptance: criteria([title]),
  }));
  const outcome = steps.pop();
  if (outcome) return planOf(statement ?? outcome.title, steps, outcome, context, true);

  const prepare = {
    key: 'prepare',
    title: 'Prepare',
    objective: 'Do what the outcome needs first.',
    acceptance: ['The groundwork is done'],
  };
  const deliver = {
    key: 'deliver',
    title: 'Deliver',
    objective: 'Produce the final outcome.',
    acceptance: ['The outcome is delivered'],
  };
  return planOf(
    'Say why this is the right next step.',
    roomIn(context) > 1 ? [prepare] : [],
    deliver,
    context,
  );
}

/** Splits into at most `parts` runs of nearly equal length. */
function split<T>(items: T[], parts: number): T[][] {
  const runs = Math.min(parts, items.length);
  return Array.from({ length: runs }, (_, run) =>
    items.slice(Math.floor((run * items.length) / runs), Math.floor(((run + 1) * items.length) / runs)),
  );
}

/** One criterion for each statement where they fit. Otherwise they run on, and none is cut. */
function criteria(statements: string[]): string[] {
  const pieces = (text: string): string[] =>
    (
      text.match(
        new RegExp(
          `[^]{1,${LIMITS.criterion - 1}}(?:(?<=[\\ud800-\\udbff])[^]|$|(?=\\s))|[^]{1,${LIMITS.criterion - 1}}`,
          'g',
        ),
      ) ?? []
    )
      .map((piece) => piece.trim())
      .filter(Boolean);
  const separate = statements.flatMap(pieces);
  return separate.length <= LIMITS.criteria ? separate : pieces(statements.join(' '));
}

function research(dimensions: string[], position: number, { topic, version }: Delta): Task {
  const named = `research-${dimensions.join('-')}`.replaceAll('_', '-');
  const plain = dimensions.length === 1 && /^[a-z]{1,23}$/.test(dimensions.join(''));
  return {
    key: plain ? named : `${named.replace(/[^a-z0-9-]/g, '').slice(0, 26)}-${position + 1}`,
    title: `Research ${listed(dimensions)}`,
    objective: `In topic ${topic}, gather and verify findings for goal version ${version} on: ${dimensions.join(', ')}.`,
    acceptance: criteria(
      dimensions.map((dimension) => `The ${dimension} dimension has a finding that is not falsified.`),
    ),
  };
}

function reverify(ids: string[], position: number, { topic, version, stale }: Delta): Task {
  const first = stale.indexOf(ids[0] ?? '') + 1;
  const named = `In topic ${topic}, verify these findings again and record each verdict: ${ids.join(', ')}`;
  const referred = `In topic ${topic}, verify again the findings at places ${first} to ${first + ids.length - 1} of "stale" in goals/goal-${version}.members.json, and record each verdict.`;
  return {
    key: `reverify-${position + 1}`,
    title: `Re-verify ${count(ids.length, 'stale finding')}`,
    objective: named.length <= LIMITS.objective ? named : referred,
    acceptance: ['Each finding in this batch has a new verdict, basis and attempted_at.'],
  };
}

function meetChecks({ topic, version, checks }: Delta): Task {
  const states = checks.map(({ id, note }) => `${id} (${note})`);
  return {
    key: 'meet-checks',
    title: `Meet ${count(checks.length, 'open check')}`,
    objective: `In topic ${topic}, meet these checks of goal version ${version} without changing them: ${states.join(', ')}.`,
    acceptance: criteria(checks.map(({ assertion }) => assertion)),
  };
}

export function deltaPlan(delta: Delta, context: PlanContext): JsonObject {
  const { topic, version, gap, stale } = delta;
  const room = (context.policy ? roomIn(context) : DEFAULT_ROOM) - 1;
  const checking = delta.checks.length > 0 ? [meetChecks(delta)] : [];
  const checkSlots = room > Math.min(gap.length, 1) + Math.min(stale.length, 1) ? checking.length : 0;
  const slots = room - checkSlots;
  const gapSlots = Math.min(gap.length, Math.max(0, slots - Math.min(stale.length, 1)));
  const staleSlots = Math.min(Math.ceil(stale.length / BATCH), Math.max(0, slots - gapSlots));
  const steps = [
    ...split(gap, gapSlots).map((run, position) => research(run, position, delta)),
    ...split(stale, staleSlots).map((run, position) => reverify(run, position, delta)),
    ...checking.slice(0, checkSlots),
  ];
  // Work that has no item of its own under a tight policy falls to the outcome.
  const leftOver = [
    ...(gap.length > 0 && gapSlots === 0 ? [research(gap, 0, delta)] : []),
    ...(stale.length > 0 && staleSlots === 0 ? [reverify(stale, 0, delta)] : []),
    ...checking.slice(checkSlots),
  ];
  const outcome = {
    key: 'meet-goal',
    title: `Meet goal ${version}`,
    objective: [
      ...leftOver.map(({ objective }) => objective),
      `Show that topic ${topic} meets its goal: ${delta.statement}`,
    ].join('\n'),
    acceptance: criteria(delta.assertions),
  };
  const rationale = `Closes the delta of goal version ${version} of topic ${topic}: ${count(delta.checks.length, 'open check')}, ${count(gap.length, 'dimension')} to research and ${count(stale.length, 'finding')} to re-verify.`;
  return planOf(rationale, steps, outcome, context);
}
