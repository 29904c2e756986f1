import type { Outcome } from '../../../core/operation';
import { FINDING } from '../../../goal/common-parameters';
import { Refusal } from '../../../protocol/refusal';
import { researchOperation } from '../operation';
import { planMoveIntoFindings } from '../recording';
import { requireFindingFile, requireSavedText } from '../require';

export const unarchive = researchOperation({
  summary: 'bring a finding back from archive/',
  scope: 'writes topic',
  records: true,
  parameters: { finding: FINDING },
  prepare(topic, args): Outcome<{ archived: string[]; restored: string[] }> {
    const { finding, path } = requireFindingFile(topic, args.finding, ['archive']);
    const twin = topic.corpus?.find(finding.id);
    if (twin) throw new Refusal(`findings/${twin.name} already has the id ${finding.id}.`);
    return {
      result: { archived: [], restored: [finding.id] },
      summary: `Back in findings/: ${finding.title}`,
      ...planMoveIntoFindings(topic, path, {
        document: requireSavedText(topic, path, finding),
        fileRevision: finding.fileRevision,
      }),
    };
  },
});
