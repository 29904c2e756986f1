// Writes a harness of a given size, shaped like a real one.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../scripts/tools/shell.mjs';
import { finding, goal, json, NOW, OLD, urn } from '../test/support/documents.mjs';

export const CLI = join(ROOT, 'dist/cli.js');
const DIMENSIONS = ['technical', 'landscape', 'trajectory', 'market'];
const sentence = (times) => 'The evidence points the same way in every source that was read. '.repeat(times);

export const nameOf = (n) =>
  `concept:harness/t:${DIMENSIONS[n % 4]}-claim-number-${String(n).padStart(6, '0')}`;

/** About 6 KB, and one in three is stale. */
export function findingText(n, options = {}) {
  const citations = Array.from({ length: 5 }, (_, at) => ({
    '@type': 'Citation',
    citationType: at ? 'paper' : 'article',
    citationRole: 'supports',
    title: sentence(1),
    url: `https://example.org/${n}/${at}`,
    note: sentence(2),
  }));
  return json(
    finding(nameOf(n), DIMENSIONS[n % 4], {
      ...(n % 3 === 0 && { at: OLD }),
      content: sentence(58),
      citations,
      ...options,
    }),
  );
}

function goalOfRealSize(counted, otherVerify = sentence(3)) {
  const checks = Array.from({ length: 10 }, (_, n) => ({
    id: `check_${n}`,
    assertion: sentence(2),
    verify:
      n < counted ? `goalpost count --dimension ${DIMENSIONS[n % 4]} --fresh prints >= ${n}` : otherVerify,
  }));
  return {
    $schema: '../../schemas/goal.schema.json',
    topic: 't',
    ...goal(DIMENSIONS, {
      scope: { in_scope: Array.from({ length: 10 }, (_, n) => `${n}. ${sentence(2)}`) },
      completion_condition: { summary: sentence(5), checks },
      bound: { max_rounds: 3 },
    }),
  };
}

/** The same goal as a harness gets, as a command goal whose checks are all this command. Returns its path. */
export function writeGoal(root, { verify }) {
  const path = join(root, 'reports/t/goal.json');
  mkdirSync(join(root, 'reports/t'), { recursive: true });
  cpSync(join(ROOT, 'schemas/goal.schema.json'), join(root, 'schemas/goal.schema.json'));
  writeFileSync(path, json({ ...goalOfRealSize(0, verify), kind: 'command' }));
  return path;
}

/** Writes a harness in a new folder below `parent`. */
export function writeHarness(parent, findings, versions, { counted = 0, topics = 1, indexed = false } = {}) {
  const root = mkdtempSync(join(parent, 'harness-'));
  const topic = join(root, 'reports/t');
  const paths = {
    root,
    topic,
    findings,
    goal: join(topic, 'goal.json'),
    finding: (n) => join(topic, `findings/finding-${n}.json`),
  };
  const goalpost = (...args) =>
    execFileSync(process.execPath, [CLI, ...args, topic, '--now', NOW], { stdio: 'ignore' });
  mkdirSync(join(topic, 'findings'), { recursive: true });
  cpSync(join(ROOT, 'schemas/goal.schema.json'), join(root, 'schemas/goal.schema.json'));
  writeFileSync(join(root, 'harness.config.json'), json({ topics: ['t'], dimensions: DIMENSIONS }));
  writeFileSync(paths.goal, json(goalOfRealSize(counted)));
  for (let version = 1; version < versions; version++) {
    writeFileSync(
      join(root, 'next.json'),
      json({ ...goalOfRealSize(counted), goal_statement: `Decide question ${version}.` }),
    );
    goalpost('reshape', '--from', join(root, 'next.json'), '--rationale', sentence(1));
  }
  for (let n = 0; n < findings; n++) writeFileSync(paths.finding(n), findingText(n));
  goalpost('snapshot');
  // Every version's record lists the whole corpus, which is the most that it could.
  const members = Array.from({ length: findings }, (_, n) => urn(nameOf(n)));
  for (const name of readdirSync(join(topic, 'goals')).filter((file) => file.endsWith('.members.json'))) {
    const path = join(topic, 'goals', name);
    writeFileSync(path, json({ ...JSON.parse(readFileSync(path, 'utf8')), members }));
  }
  if (indexed)
    writeFileSync(join(topic, 'research-index.json'), json({ findings: members.map((id) => ({ id })) }));
  goalpost('update');
  for (let other = 1; other < topics; other++) cpSync(topic, `${topic}${other}`, { recursive: true });
  return paths;
}
