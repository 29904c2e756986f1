import { basename } from 'node:path';
import { MAX_BYTES } from '../../../base/json/limits';
import { recognise } from '../../../base/store/recognise';
import { FILE, type Outcome } from '../../../core/operation';
import { topicAround } from '../../../goal/topics';
import { Refusal } from '../../../protocol/refusal';
import { placeOf } from '../file';
import { researchOperation } from '../operation';
import { planMoveIntoFindings } from '../recording';

export const moveFinding = researchOperation({
  summary: 'move a finding that lies astray into findings/',
  editorCommand: 'moveFinding',
  scope: 'writes topic',
  records: true,
  parameters: { file: FILE },
  prepare(topic, { file }): Outcome<{ path: string }> {
    const { workspace, paths } = topic;
    const { document, fileRevision = 0 } = workspace.host.readWithRevision(file, MAX_BYTES) ?? {};
    const isFinding = document && recognise(workspace, file, document) === 'finding';
    if (
      !isFinding ||
      topicAround(workspace, file)?.folder !== topic.folder ||
      placeOf(file, topic) !== 'astray'
    ) {
      throw new Refusal(`Not moved: ${basename(file)} is not a finding that lies astray in ${topic.name}.`);
    }
    const { to: path, ...admitted } = planMoveIntoFindings(topic, file, { document, fileRevision });
    return { result: { path }, summary: `Moved to ${paths.shown(path)}.`, ...admitted };
  },
});
