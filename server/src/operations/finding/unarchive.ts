import { Refusal } from '../../protocol/refusal';
import { planMoveIntoFindings } from '../../research/recording';
import { requireFindingFile, requireSavedText } from '../../research/require';
import { FINDING } from '../common-parameters';
import { topicOperation, type Outcome } from '../operation';

export const unarchive = topicOperation({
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
