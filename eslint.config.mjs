// The order of the layers, and import circles, are held by scripts/check-imports.mjs.
import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

const ONLY_HOST = {
  regex: '^(node:(fs|child_process|os)|stubborn-fs|tinyglobby|cross-spawn|env-paths)',
  message: 'Only host/ touches the disk or other processes.',
};
const THROUGH_HOST = {
  regex: '/host/(disk|writes|walk|git|processes|shell|launcher)$',
  message: "Go through the workspace's host, which a test can replace.",
};
const ONLY_LSP = { regex: '^vscode-languageserver(/|$)', message: 'Only lsp/ knows the protocol.' };
const CLIENT_ASKS = [
  {
    regex: 'server/src/(?!protocol/|engine/operations/all$)',
    message: 'The client asks the server, and imports only protocol/.',
  },
  {
    regex: 'server/src/engine/operations/all$',
    allowTypeImports: true,
    message: "The client takes only the operations' types.",
  },
];

const ONE_VALUE = {
  selector: 'VariableDeclarator[id.type="ArrayPattern"] > ArrayExpression:not(:has(> SpreadElement))',
  message: 'One declaration holds one value.',
};

function forbidImports(files, patterns) {
  return { files: [files], rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] } };
}

export default typescript.config(
  {
    ignores: ['dist', '.cache', '.vscode-test', '**/json/validators.js', '**/json/compiled'],
  },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { 'no-restricted-syntax': ['error', ONE_VALUE] } },
  {
    files: ['{client,server}/src/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      eqeqeq: 'error',
      curly: ['error', 'multi-line', 'consistent'],
      'no-nested-ternary': 'error',
      'no-sequences': ['error', { allowInParentheses: false }],
      'no-restricted-syntax': [
        'error',
        ONE_VALUE,
        { selector: 'ReturnStatement > AssignmentExpression', message: 'Assign on a line of its own.' },
      ],
    },
  },
  forbidImports('server/src/**/*.ts', [ONLY_HOST, THROUGH_HOST, ONLY_LSP]),
  forbidImports('server/src/base/host/*.ts', [ONLY_LSP]),
  forbidImports('server/src/change/runners/reporters/*.ts', [
    { regex: '^\\.\\./', message: "It runs in the user's test processes." },
  ]),
  forbidImports('server/src/adapters/cli/*.ts', [ONLY_HOST, ONLY_LSP]),
  forbidImports('server/src/adapters/lsp/*.ts', [ONLY_HOST, THROUGH_HOST]),
  forbidImports('client/src/**/*.ts', CLIENT_ASKS),
  {
    files: ['server/src/{protocol,base/json,plan,goal}/**/*.ts'],
    rules: {
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now', message: 'Take the time as an argument, or from the workspace.' },
      ],
    },
  },
  { files: ['test/host/**'], languageOptions: { globals: globals.mocha } },
  { files: ['test/editor/**', 'scripts/**'], languageOptions: { globals: globals.browser } },
);
