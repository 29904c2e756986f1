import { unfinishedInWords, unfinishedRun } from '../../research/run-record';
import { onTopic, rule } from '../rule';

export default rule({
  code: 'run/unfinished',
  severity: 'warning',
  explanation:
    'A research run has ended without Goalpost being there to stamp its findings, after a kill or a window reload for instance.',
  fix: 'Update Research, which finishes it.',
  kinds: ['goal'],
  aboutRecords: true,
  *check(subject) {
    const ended = subject.topic && unfinishedRun(subject.workspace, subject.topic.folder);
    if (ended)
      yield {
        span: subject.document.span(['version']),
        message: unfinishedInWords(ended),
        fixes: onTopic(subject, 'Update Research', 'update'),
      };
  },
});
