import { isoSecond } from '../goal/dates';
import { VERIFICATION } from '../goal/finding';
import type { JsonDocument } from '../json/document';
import { revise, set } from '../json/edits';
import { VERDICTS, type ArgumentsOf } from '../shared/operations';
import { writing } from '../workspace/commit';
import { Refusal } from '../shared/refusal';
import type { Topic } from '../workspace/topic';
import type { Outcome } from './operation';
import { requireFinding, requireOneOf, requireText } from './require';

export function verify(topic: Topic, args: ArgumentsOf<'verify'>): Outcome<'verify'> {
  const finding = requireFinding(topic, args.finding);
  const fields = {
    verdict: requireOneOf(args.verdict, VERDICTS, 'a verdict'),
    verdict_basis: requireText(args.basis, 'The basis'),
    attempted_at: isoSecond(topic.workspace.now()),
  };
  const path = topic.pathOf(finding);
  const document = topic.workspace.files.peek(path);
  if (document?.value === undefined) throw new Refusal(`${finding.name} is being rewritten. Try again.`);
  const verified = revise(
    document,
    ...Object.entries(fields).map(
      ([key, value]) =>
        (current: JsonDocument) =>
          set(current, [...VERIFICATION, key], value),
    ),
  );
  return {
    result: { id: finding.id, path },
    report: [`${fields.verdict}: ${finding.title}`],
    changes: writing(path, document, verified.source),
  };
}
