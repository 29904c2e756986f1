// The two quick fixes that no text edit can make.
import type { ArgumentsOf } from '../shared/operations';
import { writing } from '../workspace/commit';
import { Refusal } from '../shared/refusal';
import type { Topic } from '../workspace/topic';
import type { Workspace } from '../workspace/workspace';
import { moving } from './archive';
import type { Outcome } from './operation';

export function moveFinding(topic: Topic, { file }: ArgumentsOf<'moveFinding'>): Outcome<'moveFinding'> {
  const changes = moving([file], topic.paths.findings);
  const path = changes[0]?.to ?? file;
  return { result: { path }, report: [`Moved to ${topic.paths.shown(path)}.`], changes };
}

export function removeBom({ files }: Workspace, { file }: ArgumentsOf<'removeBom'>): Outcome<'removeBom'> {
  if (files.unsaved(file)) throw new Refusal(`${file} has unsaved changes. Save or revert it first.`);
  const document = files.peek(file);
  if (!document?.bom) throw new Refusal(`${file} has no byte order mark.`);
  return {
    result: { path: file },
    report: ['Removed the byte order mark.'],
    changes: writing(file, document, document.text),
  };
}
