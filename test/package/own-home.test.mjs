import { expect, test } from 'vitest';
import { variablesForHome } from '../../scripts/tools/own-home.mjs';
import { AGENTS } from '../../server/src/guard/agents/all';

test.each(AGENTS)("under npm start, the hooks of $name stay out of the user's real home", (agent) => {
  const variables = variablesForHome('tried');
  expect(agent.homeIn(variables.HOME ?? 'real', (name) => variables[name])).toMatch(/^tried/);
});
