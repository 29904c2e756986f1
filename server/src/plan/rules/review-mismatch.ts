import { dirname, join } from 'node:path';
import type { JsonDocument } from '../../base/json/document';
import { remove, revise, set } from '../../base/json/edits';
import { isObject, objectOf, type JsonPath } from '../../base/json/values';
import { asDocument } from '../../base/store/files';
import { rewrite } from '../../core/rule';
import type { Edit } from '../../protocol/span';
import { planRule } from '../file';
import { owningPlanOf } from '../harnery/plan-context';
import { reviewDigest } from '../stored';

/** Sets only the values that differ, so that the rest keep their formatting. */
function editsToRestore(document: JsonDocument, path: JsonPath, now: unknown, reviewed: unknown): Edit[] {
  if (JSON.stringify(now) === JSON.stringify(reviewed)) return [];
  if (reviewed === undefined) return remove(document, path);
  const alike = (isObject(now) && isObject(reviewed)) || (Array.isArray(now) && Array.isArray(reviewed));
  if (!alike || JSON.stringify(Object.keys(now)) !== JSON.stringify(Object.keys(reviewed as object))) {
    return set(document, path, reviewed);
  }
  const wanted = Object.values(reviewed as object) as unknown[];
  return Object.entries(now).flatMap(([key, value], at) =>
    editsToRestore(document, [...path, Array.isArray(now) ? at : key], value, wanted[at]),
  );
}

const REVIEWED_KEYS = ['schema_version', 'plan_id', 'decision', 'rationale', 'root', 'work', 'milestone'];

export default planRule({
  code: 'plan/review-mismatch',
  severity: 'error',
  explanation:
    'The proposal has changed since it was reviewed: its digest is not the `candidate_sha256` in review.json, so approval will refuse it.',
  fix: 'Restore the reviewed plan.',
  kinds: ['plan'],
  *check({ workspace, key, document }) {
    const path = join(dirname(key), 'review.json');
    const review = owningPlanOf(workspace, key) && workspace.files.read(path, asDocument);
    if (!review) return;
    const { candidate_sha256: digest, final_candidate: candidate } = objectOf(review.value);
    const proposal = objectOf(document.value);
    const reviewed = objectOf(candidate);
    if (digest === reviewDigest(proposal)) return;
    const restored = (): JsonDocument =>
      revise(
        document,
        ...REVIEWED_KEYS.map(
          (name) => (current: JsonDocument) =>
            editsToRestore(current, [name], proposal[name], reviewed[name]),
        ),
      );
    yield {
      span: document.span(['plan_id']),
      message:
        typeof digest === 'string'
          ? 'This proposal is not the one that was reviewed, so approval will refuse it.'
          : 'review.json is unreadable or has no digest, so approval will refuse this proposal.',
      related: [{ key: path, message: 'The review' }],
      fixes:
        reviewDigest(reviewed) === digest ? [rewrite('Restore the reviewed plan', document, restored)] : [],
    };
  },
});
