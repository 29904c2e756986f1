import { topicCommandFix } from '../../core/rule';
import { goalRule } from '../file';
import { unfinishedInWords, unfinishedRun } from '../run-record';

export default goalRule({
  code: 'run/unfinished',
  severity: 'warning',
  explanation:
    'A research run has ended without Goalpost being there to stamp its findings, after a kill or a window reload for instance.',
  fix: 'Update Research, which finishes it.',
  kinds: ['goal'],
  aboutRecords: true,
  *check(context) {
    const ended = context.topic && unfinishedRun(context.workspace, context.topic.folder);
    if (ended) {
      yield {
        span: context.document.span(['version']),
        message: unfinishedInWords(ended),
        fixes: topicCommandFix(context, 'Update Research', 'update'),
      };
    }
  },
});
