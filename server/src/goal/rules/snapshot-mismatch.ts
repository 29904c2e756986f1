import { topicCommandFix } from '../../core/rule';
import { goalRule } from '../file';

export default goalRule({
  code: 'lineage/snapshot-mismatch',
  severity: 'error',
  explanation:
    'A snapshot does not hash to the id in its name. It was edited, or saved under the wrong name, and no longer proves what that version said.',
  fix: 'Recover, which finds the real content by its hash and sets this file aside.',
  kinds: ['snapshot'],
  aboutRecords: true,
  *check(context) {
    const { goal, named, document } = context;
    if (goal?.id === named) return;
    yield {
      span: document.span(['version']),
      message: `This snapshot is named ${named}, but ${goal ? `its content is ${goal.id}` : 'it holds no goal'}. A snapshot must never change.`,
      fixes: topicCommandFix(context, `Recover ${named}`, 'recover'),
    };
  },
});
