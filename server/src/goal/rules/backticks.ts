import { replace } from '../../base/json/edits';
import { runsItsOutput } from '../../base/shell/command';
import { methodIn } from '../checks/verify';
import { goalRule } from '../file';
import { checksOf } from '../kind';

export default goalRule({
  code: 'check/backticks',
  severity: 'warning',
  explanation:
    "A command has backticks where a program's name belongs. Bash would run what is inside them, and then run its output as a command, so Goalpost does not run it. Backticks around the whole command are read as Markdown, and are fine.",
  fix: "Remove the backticks. To run a command's output on purpose, write `$(…)`.",
  kinds: ['goal'],
  *check({ goal, topic, document }) {
    for (const { verify, path } of goal ? checksOf(goal) : []) {
      const method = methodIn(topic, verify);
      if (method.kind !== 'command' || !runsItsOutput(method)) continue;

      const span = document.span([...path, 'verify']);
      yield {
        span,
        message: "These backticks would run a command's output, so this check is never run.",
        fixes: [{ title: 'Remove the backticks', edits: () => replace(span, verify.replaceAll('`', '')) }],
      };
    }
  },
});
