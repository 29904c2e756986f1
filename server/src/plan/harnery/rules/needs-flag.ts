import { dirname, join } from 'node:path';
import { set } from '../../../base/json/edits';
import { arrayOf, numberOf, objectOf } from '../../../base/json/values';
import { MISSION_NAME, POLICY_NAME, TEAM_NAME } from '../../../base/store/layout';
import { planRule } from '../../file';
import { objectBeside } from './set';

const DEFAULT_AGENTS = 20;

export default planRule({
  code: 'policy/needs-flag',
  severity: 'warning',
  explanation:
    '`harn governor create` takes these files only with root work, another file or a higher limit on its command line.',
  kinds: ['policy', 'mission', 'team'],
  *check(context) {
    const { kind, document } = context;
    const own = objectOf(document.value);
    if (kind === 'mission' && !objectBeside(context, POLICY_NAME)) {
      yield {
        span: document.span([]),
        message: `A mission needs a policy, and there is no ${POLICY_NAME} beside it to give as --replanning.`,
      };
    }
    const adapters = new Set(Object.values(own).map((profile) => objectOf(profile).adapter));
    if (kind === 'team' && Object.keys(own).length > 1 && adapters.size === 1 && !adapters.has(undefined)) {
      yield {
        span: document.span([]),
        severity: 'info',
        message:
          'Every specialist has one adapter. On a subscription-only host with another one idle, that needs --allow-single-adapter.',
      };
    }
    if (kind !== 'policy') return;
    const mission = objectBeside(context, MISSION_NAME);
    const milestones = numberOf(mission?.max_milestones) ?? 4;
    const replans = numberOf(own.max_replans) ?? 5;
    if (mission && replans <= milestones) {
      yield {
        span: document.span(['max_replans']),
        message: `Without root work, "max_replans" (${replans}) must be more than the mission's ${milestones} milestones.`,
        fixes: [
          {
            title: `Set it to ${milestones + 1}`,
            edits: () => set(document, ['max_replans'], milestones + 1),
          },
        ],
      };
    }
    if (
      objectBeside(context, TEAM_NAME) &&
      !context.workspace.files.exists(join(dirname(context.key), MISSION_NAME))
    ) {
      yield {
        span: document.span([]),
        message: `There is no ${MISSION_NAME} beside this, so creating the governor needs root work.`,
      };
    }
    const { reviewer_specialists: reviewers, max_revision_rounds: most } = objectOf(own.review);
    const rounds = numberOf(most) ?? 0;
    const agents = 1 + arrayOf(reviewers).length * (rounds + 1) + rounds;
    if (agents > DEFAULT_AGENTS) {
      yield {
        span: document.span(['review']),
        message: `A review may take ${agents} agents, which needs --max-agents-per-work ${agents}.`,
      };
    }
  },
});
