import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

const LAYERS = [
  'shared',
  'json',
  'goal',
  'plan',
  'workspace',
  'rules',
  'features',
  'operations',
  'lsp',
  'cli',
];
const PURE = ['shared', 'json', 'goal', 'plan'];
const MAY_IMPORT = {
  shared: [],
  json: ['shared'],
  goal: ['shared', 'json'],
  plan: ['shared', 'json'],
  workspace: PURE,
  rules: [...PURE, 'workspace'],
  features: [...PURE, 'workspace'],
  operations: [...PURE, 'workspace', 'rules'],
  lsp: LAYERS.filter((layer) => layer !== 'cli'),
  cli: LAYERS,
};

function boundary(layer) {
  const forbidden = LAYERS.filter((other) => other !== layer && !MAY_IMPORT[layer].includes(other));
  // Rules are grouped in folders named after other layers, which are two levels up from them.
  const up = layer === 'rules' ? '(\\.\\./)+' : '\\.\\./';
  const patterns = [
    forbidden.length > 0 && {
      regex: `^${up}(${forbidden.join('|')})/`,
      message: 'Imports point one way: see docs/architecture.md.',
    },
    layer !== 'workspace' && {
      regex: '^(node:(fs|child_process)|atomically|tinyglobby)',
      message: 'Only workspace/ touches the disk or other processes.',
    },
    layer !== 'lsp' && { regex: '^vscode-languageserver(/|$)', message: 'Only lsp/ knows the protocol.' },
  ];
  const clock = PURE.includes(layer)
    ? {
        'no-restricted-properties': [
          'error',
          { object: 'Date', property: 'now', message: 'Take the time as an argument.' },
        ],
      }
    : {};
  return {
    files: [`server/src/${layer}/**/*.ts`],
    rules: { 'no-restricted-imports': ['error', { patterns: patterns.filter(Boolean) }], ...clock },
  };
}

export default typescript.config(
  { ignores: ['dist', '.cache', '.vscode-test', 'server/src/json/validators.js'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['{client,server}/src/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      eqeqeq: 'error',
    },
  },
  ...LAYERS.map(boundary),
  {
    files: ['client/src/**/*.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: 'server/src/(?!shared/)',
              message: 'The client asks the server, and imports only shared/.',
            },
          ],
        },
      ],
    },
  },
  { files: ['test/host/**'], languageOptions: { globals: globals.mocha } },
  { files: ['test/editor/**', 'scripts/**'], languageOptions: { globals: globals.browser } },
);
