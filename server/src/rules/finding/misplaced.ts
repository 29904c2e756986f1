import { onTopic, rule } from '../rule';

export default rule({
  code: 'finding/misplaced',
  severity: 'warning',
  explanation:
    'The finding is beside findings/, or in a folder inside it. Only files directly in findings/ are counted.',
  fix: 'Move it.',
  kinds: ['finding'],
  *check(subject) {
    if (subject.place !== 'astray') return;
    yield {
      span: subject.document.span(['@id']),
      message: 'This finding is not directly in findings/, so no version counts it.',
      fixes: onTopic(subject, 'Move it into findings/', 'moveFinding', { file: subject.key }),
    };
  },
});
