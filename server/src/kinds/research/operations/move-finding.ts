import { basename } from 'node:path';
import { MAX_BYTES } from '../../../base/json/limits';
import { recognise } from '../../../base/store/recognise';
import { topicOperation, type Outcome } from '../../../core/operation';
import { ruleContextOf } from '../../../engine/contexts';
import { FILE } from '../../../goal/common-parameters';
import { Refusal } from '../../../protocol/refusal';
import { planMoveIntoFindings } from '../recording';

export const moveFinding = topicOperation({
  summary: 'move a finding that lies astray into findings/',
  editorCommand: 'moveFinding',
  scope: 'writes topic',
  records: true,
  parameters: { file: FILE },
  prepare(topic, { file }): Outcome<{ path: string }> {
    const { workspace, paths } = topic;
    const { document, fileRevision = 0 } = workspace.host.readWithRevision(file, MAX_BYTES) ?? {};
    const kind = document && recognise(workspace, file, document);
    const context = kind && ruleContextOf(workspace, file, document, kind);
    if (context?.kind !== 'finding' || context.place !== 'astray' || context.topic?.folder !== topic.folder) {
      throw new Refusal(`Not moved: ${basename(file)} is not a finding that lies astray in ${topic.name}.`);
    }
    const { to: path, ...admitted } = planMoveIntoFindings(topic, file, {
      document: context.document,
      fileRevision,
    });
    return { result: { path }, summary: `Moved to ${paths.shown(path)}.`, ...admitted };
  },
});
