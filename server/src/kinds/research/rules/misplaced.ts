import { topicCommandFix } from '../../../core/rule';
import { researchRule } from '../file';

export default researchRule({
  code: 'finding/misplaced',
  severity: 'warning',
  explanation:
    'The finding is beside findings/, or in a folder inside it. Only files directly in findings/ are counted.',
  fix: 'Move it.',
  kinds: ['finding'],
  *check(context) {
    if (context.place !== 'astray') return;
    yield {
      span: context.document.span(['@id']),
      message: 'This finding is not directly in findings/, so no version counts it.',
      fixes: topicCommandFix(context, 'Move it into findings/', 'moveFinding', { file: context.key }),
    };
  },
});
