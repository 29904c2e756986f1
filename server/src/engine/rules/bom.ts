import { anyRule } from '../contexts';

export default anyRule({
  code: 'json/bom',
  severity: 'warning',
  explanation:
    "The file starts with a byte order mark. It does not change an id, but the harness's Rust tools cannot read it. In a stored proposal it is an error, because Harnery then cannot read the whole governor, and so it is in a policy, a mission or a team.",
  fix: 'Remove the mark.',
  kinds: 'all',
  onBrokenText: true,
  *check(context) {
    if (!context.document.bom) return;
    const fatal = context.kind === 'plan' && context.analysis.plan.stored;
    yield {
      span: { start: 0, end: Math.min(1, context.document.text.length) },
      severity: fatal || ['policy', 'mission', 'team'].includes(context.kind) ? 'error' : 'warning',
      message: `The file starts with a byte order mark, which ${fatal ? 'makes the whole governor unreadable' : 'some tools cannot read'}. Save it as UTF-8 without one.`,
      // The mark is not in an editor's buffer, so no text edit can reach it.
      fixes: [
        { title: 'Remove the byte order mark', command: 'goalpost.removeBom', args: { file: context.key } },
      ],
    };
  },
});
