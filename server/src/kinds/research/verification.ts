// What the harness does to a finding for each verdict.
import type { JsonDocument } from '../../base/json/document';
import { append, revise, set } from '../../base/json/edits';
import { arrayOf, objectOf, stringOf, type JsonObject } from '../../base/json/values';
import type { Edit } from '../../protocol/span';
import { shorten } from '../../protocol/text';
import { VERIFICATION } from './finding';

const TRUST = ['verified', 'high_confidence', 'moderate_confidence', 'low_confidence', 'uncertain'];
const LONGEST_NOTE = 160;
const LONGEST_SUMMARY = 500;
/** The harness lowers confidence by no formula. */
const WEAKENING = 0.8;

export interface Verification {
  verdict: string;
  verdict_basis: string;
  disconfirming_evidence: string[];
  attempted_at: string;
}

type EditStep = (current: JsonDocument) => Edit[];

function editsToWeaken(
  finding: JsonObject,
  { verdict_basis: basis, disconfirming_evidence: evidence, attempted_at: at }: Verification,
): EditStep[] {
  const { trustLevel, confidence } = objectOf(finding.provenance);
  const lower =
    typeof trustLevel === 'string' && TRUST.includes(trustLevel)
      ? TRUST[TRUST.indexOf(trustLevel) + 1]
      : undefined;
  const cited = new Set(
    arrayOf(finding.citations)
      .map(objectOf)
      .filter(({ citationRole }) => citationRole === 'refutes')
      .map(({ url }) => url),
  );
  const citations = evidence
    .filter((url) => !cited.has(url))
    .map((url) => ({
      '@type': 'Citation',
      citationType: 'website',
      citationRole: 'refutes',
      title: url,
      url,
      accessed: at.slice(0, 10),
    }));
  const note = `${shorten(` [Falsification note: ${basis}`, LONGEST_NOTE - 1)}]`;
  const summary = stringOf(finding.summary)?.replace(/ \[Falsification note: [^]*\]$/, '');
  return [
    (current) => (lower ? set(current, ['provenance', 'trustLevel'], lower) : []),
    (current) =>
      typeof confidence === 'number'
        ? set(current, ['provenance', 'confidence'], Math.floor(confidence * WEAKENING * 100) / 100)
        : [],
    (current) => append(current, ['citations'], citations),
    (current) =>
      summary === undefined
        ? []
        : set(current, ['summary'], shorten(summary, LONGEST_SUMMARY - note.length) + note),
  ];
}

export function applyVerification(
  document: JsonDocument,
  verification: Verification,
): { document: JsonDocument; quarantined: boolean } {
  const finding = objectOf(document.value);
  const weakened = verification.verdict === 'weakened';
  return {
    document: revise(
      document,
      (current) => set(current, VERIFICATION, verification),
      ...(weakened ? editsToWeaken(finding, verification) : []),
    ),
    quarantined:
      verification.verdict === 'falsified' ||
      (weakened && objectOf(finding.provenance).trustLevel === 'uncertain'),
  };
}
