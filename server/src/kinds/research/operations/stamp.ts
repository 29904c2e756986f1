import type { Outcome } from '../../../core/operation';
import { aFlag, aText, optional } from '../../../core/parameters';
import { FINDINGS } from '../../../goal/common-parameters';
import { planSnapshot } from '../../../goal/record-changes';
import { versionOrCurrent } from '../../../goal/require';
import { contentOf } from '../../../goal/versions';
import { Refusal } from '../../../protocol/refusal';
import { count } from '../../../protocol/text';
import { researchOperation } from '../operation';
import { planOrigins } from '../origins';
import { planRefreshedRecords } from '../recording';
import { requireFindingFile } from '../require';

export const stamp = researchOperation({
  summary: 'record the version that findings with no origin were gathered under',
  command: { name: 'stamp', example: 'my-topic finding-cost-tariffs.json' },
  editorCommand: 'stamp',
  scope: 'writes topic',
  records: true,
  parameters: {
    findings: FINDINGS,
    under: optional(aText('by default the current version', '--under <version>')),
    correct: aFlag(
      'replace an origin that is wrong; once it is committed, `lint --since` reports that',
      '--correct',
    ),
  },
  prepare(topic, args): Outcome<{ version: string; stamped: string[] }> {
    const version = versionOrCurrent(topic, args.under);
    const named = [...new Set(args.findings.map((name) => requireFindingFile(topic, name).finding))];
    const other = named.find(({ gatheredUnder: origin = version }) => origin !== version);
    if (other && !args.correct) {
      throw new Refusal(
        `An origin is written once, and ${other.name} was gathered under ${other.gatheredUnder}. If that is wrong, add --correct.`,
      );
    }
    const unstamped = named.filter(({ gatheredUnder: origin }) => origin !== version);
    const goal = contentOf(topic, version);
    const record = planRefreshedRecords(topic, new Map());
    return {
      result: { version, stamped: unstamped.map(({ id }) => id) },
      summary: `Stamped ${count(unstamped.length, 'finding')} with ${version}.`,
      warnings: record.warnings,
      // The findings name this version for good, so it must outlast goal.json.
      changes: [
        ...(goal ? planSnapshot(topic, goal) : []),
        ...planOrigins(topic, unstamped, version),
        ...record.changes,
      ],
    };
  },
});
