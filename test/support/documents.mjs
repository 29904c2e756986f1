// Small goals, findings, plans and governors for tests and the benchmark.
export const NOW = '2026-06-01T12:00:00Z';
export const FRESH = '2026-05-20T08:00:00Z';
export const OLD = '2025-01-01T08:00:00Z';

export const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

export function goal(dimensions = ['cost', 'risk'], more = {}) {
  return {
    goal_statement: 'Decide whether to move.',
    dimensions,
    completion_condition: { summary: 'Done.', checks: [{ id: 'known', assertion: 'It is known.' }] },
    ...more,
  };
}

/** A goal whose checks are these `verify` strings, by id. */
export function checking(verifies, dimensions) {
  const checks = Object.entries(verifies).map(([id, verify]) => ({ id, assertion: 'It holds.', verify }));
  return goal(dimensions, { completion_condition: { summary: 'Done.', checks } });
}

export const urn = (name) => `urn:mif:${name}`;

export function finding(
  name,
  dimension,
  { at = FRESH, verdict = 'survived', types = ['paper'], under, ...more } = {},
) {
  return {
    '@id': urn(name),
    title: `Title of ${name}`,
    citations: types.map((citationType) => ({ citationType })),
    extensions: {
      harness: {
        dimension,
        verification: { verdict, verdict_basis: 'Checked.', attempted_at: at },
        gathered_under: under,
      },
    },
    ...more,
  };
}

export const CONFIG = {
  topics: [{ id: 't' }],
  dimensions: ['cost', 'risk', 'law'],
  freshness: { default_days: 180, by_citation_type: { paper: 365, website: 30 } },
};

/** A harness with the topic `t`: a fresh and a stale finding on cost, one on risk, and a falsified one on law. */
export function harness(more = {}) {
  return {
    'harness.config.json': CONFIG,
    'reports/t/goal.json': goal(),
    'reports/t/findings/a.json': finding('a', 'cost'),
    'reports/t/findings/b.json': finding('b', 'cost', { at: OLD }),
    'reports/t/findings/c.json': finding('c', 'risk'),
    'reports/t/findings/d.json': finding('d', 'law', { verdict: 'falsified' }),
    ...more,
  };
}

export function item(key, dependencies = [], template = 'deliver') {
  return { key, title: 'Title', objective: 'Do it.', acceptance: ['Done'], dependencies, template };
}

export const plan = (work, more = {}) => ({ decision: 'apply', rationale: 'Because.', work, ...more });

export const POLICY = {
  planner_specialist: 'planner',
  templates: { deliver: { workflow: 'd.mjs', root: true }, step: { workflow: 's.mjs' } },
};

export const lines = (...values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');

export const GOVERNOR = '.harnery/governors/g';
export const APPLIED = 'plan-0001-0000000a';
export const REFUSED = 'plan-0002-0000000b';
export const PROPOSED = 'plan-0003-0000000c';
export const proposalPath = (id) => `${GOVERNOR}/plans/${id}/proposal.json`;

export function proposal(id, work, root = work.at(-1).key) {
  return {
    schema_version: 1,
    plan_id: id,
    decision: 'apply',
    rationale: 'Because.',
    root,
    work,
    proposed_at: NOW,
  };
}

/** A governor with an applied plan, one refused for its two outcomes, and one proposed. */
export function governor(more = {}) {
  const request = (id, prior) => ({
    [`${GOVERNOR}/plans/${id}/request.json`]: {
      prior_root_work_id: prior,
      workflow_run_id: `${id}-workflow`,
      created_at: NOW,
    },
  });
  const dig = `${APPLIED}-dig`;
  const sow = `${APPLIED}-sow`;
  return {
    [`${GOVERNOR}/intent.json`]: { title: 'Grow beans', root_work_id: 'first', replanning: POLICY },
    '.harnery/work/first/intent.json': { title: 'First try', dependencies: [] },
    [`.harnery/work/${dig}/intent.json`]: { title: 'Dig the bed', dependencies: [] },
    [`.harnery/work/${dig}/events.jsonl`]: lines({ event: 'work.accepted', ts: FRESH }),
    [`.harnery/work/${sow}/intent.json`]: { title: 'Sow', dependencies: [dig] },
    [`.harnery/work/${sow}/events.jsonl`]: lines({ event: 'attempt.started', run_id: 'gone', ts: FRESH }),
    ...request(APPLIED, 'first'),
    [proposalPath(APPLIED)]: proposal(APPLIED, [item('dig', [], 'step'), item('sow', ['dig'])]),
    [`${GOVERNOR}/plans/${APPLIED}/events.jsonl`]: lines(
      { event: 'plan.proposed' },
      { event: 'plan.applied', root_work_id: sow },
    ),
    ...request(REFUSED, sow),
    [`${GOVERNOR}/plans/${REFUSED}/events.jsonl`]: lines({ event: 'plan.failed', reason: 'two outcomes' }),
    [`.harnery/workflows/${REFUSED}-workflow/transcript.jsonl`]: lines(
      { event: 'agent.start' },
      { event: 'agent.end', result: plan([item('water', [dig], 'step'), item('resow')]) },
    ),
    ...request(PROPOSED, sow),
    [proposalPath(PROPOSED)]: proposal(PROPOSED, [item('resow', [dig])]),
    [`${GOVERNOR}/plans/${PROPOSED}/events.jsonl`]: lines({ event: 'plan.proposed' }),
    ...more,
  };
}
