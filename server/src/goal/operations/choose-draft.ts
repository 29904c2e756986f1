import { planWrite } from '../../base/write/changes';
import { copyToKeep } from '../../base/write/discarded';
import type { Outcome } from '../../core/operation';
import { aChoice } from '../../core/parameters';
import { Refusal } from '../../protocol/refusal';
import { topicOperation } from '../operation';

export const chooseDraft = topicOperation({
  summary: 'go on with one of two drafts of goal.json, and keep a copy of the other',
  editorCommand: 'chooseDraft',
  scope: 'writes topic',
  parameters: { keep: aChoice(['editor', 'disk'], 'the unsaved text, or the saved file') },
  prepare(topic, { keep }): Outcome<{ kept: string }> {
    const { workspace, paths, savedText } = topic;
    const typed = workspace.files.unsaved(paths.goal);
    if (!typed || !savedText || !workspace.files.hasTwoDrafts(paths.goal)) {
      throw new Refusal('There is only one draft of goal.json now.');
    }
    const copy = copyToKeep(workspace, paths.goal, (keep === 'editor' ? savedText : typed).source);
    return {
      result: { kept: copy.path },
      summary: `Going on with the draft ${keep === 'editor' ? 'in the editor' : 'on disk'}. The other is kept in ${copy.path}`,
      changes: keep === 'editor' ? planWrite(paths.goal, savedText, typed.source) : [],
      absorbs: paths.goal,
      discarded: [copy],
    };
  },
});
