import { basename } from 'node:path';
import { Refusal } from '../../protocol/refusal';
import { admitting } from '../../research/recording';
import { subjectOf } from '../../rules/context/context';
import { recognise } from '../../store/recognise';
import { FILE } from '../common-parameters';
import { topicOperation, type Outcome } from '../operation';

export const moveFinding = topicOperation({
  summary: 'move a finding that lies astray into findings/',
  editorCommand: 'moveFinding',
  scope: 'writes topic',
  records: true,
  parameters: { file: FILE },
  plan(topic, { file }): Outcome<{ path: string }> {
    const { workspace, paths } = topic;
    const { document, stamp = 0 } = workspace.host.readStamped(file) ?? {};
    const kind = document && recognise(workspace, file, document);
    const subject = kind && subjectOf(workspace, file, document, kind);
    if (subject?.kind !== 'finding' || subject.place !== 'astray' || subject.topic?.folder !== topic.folder)
      throw new Refusal(`Not moved: ${basename(file)} is not a finding that lies astray in ${topic.name}.`);
    const { to: path, ...admitted } = admitting(topic, file, { document: subject.document, stamp });
    return { result: { path }, summary: `Moved to ${paths.shown(path)}.`, ...admitted };
  },
});
