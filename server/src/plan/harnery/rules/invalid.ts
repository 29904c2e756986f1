import { dirname, isAbsolute, resolve } from 'node:path';
import { violations } from '../../../base/json/schema';
import { closest, didYouMean } from '../../../base/json/suggest';
import { validators } from '../../../base/json/validators';
import { arrayOf, objectOf, stringOf } from '../../../base/json/values';
import { TEAM_NAME } from '../../../base/store/layout';
import { changeTo } from '../../../core/rule';
import { quote } from '../../../protocol/text';
import { policyOf } from '../../context';
import { planRule } from '../../file';
import { objectBeside } from './set';

export default planRule({
  code: 'policy/invalid',
  severity: 'error',
  explanation:
    'Harnery would refuse this replanning.json: a key is missing or out of range, no template is root-capable, one plan may have more items than all plans together, a workflow is not a file, a reviewer is repeated, the planner reviews its own plans, or the team.json beside it lacks the planner or a reviewer.',
  kinds: ['policy'],
  *check(context) {
    const { document, key, workspace } = context;
    yield* violations(document, validators.policy);
    const { templates, perPlan, total } = policyOf(document.value);
    const { planner_specialist: planner, review, max_work_items_per_plan: stated } = objectOf(document.value);
    if (templates.size > 0 && ![...templates.values()].includes(true)) {
      yield {
        span: document.span(['templates']),
        message: 'No template may be a final outcome, so no plan could pass. Give one "root": true.',
      };
    }
    if (perPlan > total) {
      const span = document.span([stated === undefined ? 'max_total_work_items' : 'max_work_items_per_plan']);
      yield {
        span,
        message: `"max_work_items_per_plan" (${perPlan}) is more than "max_total_work_items" (${total}).`,
      };
    }
    for (const [id, template] of Object.entries(objectOf(objectOf(document.value).templates))) {
      const script = stringOf(objectOf(template).workflow)?.trim();
      const isFile = (path: string): boolean =>
        workspace.files.exists(path) && !workspace.host.statOf(path)?.isDirectory();
      if (script && isAbsolute(key) && !isFile(resolve(dirname(key), script))) {
        yield {
          span: document.span(['templates', id, 'workflow']),
          message: `There is no file ${quote(script)}, from this one's folder.`,
        };
      }
    }
    const team = objectBeside(context, TEAM_NAME);
    const parts = [
      ['planner_specialist'],
      ...arrayOf(objectOf(review).reviewer_specialists).map((_, at) => [
        'review',
        'reviewer_specialists',
        at,
      ]),
    ];
    for (const path of parts) {
      const name = stringOf(document.node(path)?.value)?.trim();
      if (!team || !name || Object.hasOwn(team, name)) continue;
      const meant = closest(name, Object.keys(team));
      yield {
        span: document.span(path),
        message: `${TEAM_NAME} has no specialist ${quote(name)}.${didYouMean(meant)}`,
        fixes: changeTo(document.span(path), meant),
      };
    }
    // Harnery trims each name first. The schema has said so of one that is repeated exactly.
    const typed = arrayOf(objectOf(review).reviewer_specialists);
    const reviewers = typed.map((name) => stringOf(name)?.trim());
    for (const [at, name] of reviewers.entries()) {
      if (name === undefined || reviewers.indexOf(name) === at || typed.indexOf(typed[at]) < at) continue;
      yield {
        span: document.span(['review', 'reviewer_specialists', at]),
        message: `${quote(name)} is already a reviewer.`,
      };
    }

    const position = typeof planner === 'string' ? reviewers.indexOf(planner.trim()) : -1;
    if (position >= 0) {
      yield {
        span: document.span(['review', 'reviewer_specialists', position]),
        message: 'The planner cannot review its own plans.',
      };
    }
  },
});
