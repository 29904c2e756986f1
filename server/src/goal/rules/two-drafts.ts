import { topicCommandFix } from '../../core/rule';
import { goalRule } from '../file';

export default goalRule({
  code: 'goal/two-drafts',
  severity: 'warning',
  explanation:
    'goal.json changed on disk while the editor had unsaved edits of it. Nothing is minted or restored until you choose one.',
  fix: 'Compare them and choose. A copy of the other is kept.',
  kinds: ['goal'],
  aboutRecords: true,
  onBrokenText: true,
  *check(context) {
    if (context.topic && context.editor && context.workspace.files.hasTwoDrafts(context.key)) {
      yield {
        span: context.document.span([]),
        message: 'There are two drafts: this file changed on disk while you had unsaved edits.',
        fixes: topicCommandFix(context, 'Compare the two drafts and choose', 'chooseDraft'),
      };
    }
  },
});
