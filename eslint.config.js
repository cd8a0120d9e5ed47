import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const ENGINE = [
  'core',
  'answers',
  'thinking',
  'reasoning',
  'strategies',
  'tasks',
  'tools',
  'models',
  'runner',
  'engine',
];
const ANALYSIS = ['layout', 'formats', 'diagnosis', 'share'];

/** The folders of `lib` that each folder may import. ARCHITECTURE.md gives the reasons. */
const MAY_IMPORT = {
  'lib/core': [],
  'lib/answers': ['core'],
  'lib/thinking': ['core', 'answers'],
  'lib/reasoning': ['core'],
  'lib/tools': ['core'],
  'lib/strategies': ['core', 'answers', 'thinking', 'reasoning', 'tools'],
  'lib/tasks': ['core', 'answers', 'reasoning', 'tools'],
  'lib/models': ['core'],
  'lib/runner': ['core'],
  'lib/store': ['core'],
  'lib/install': ['core'],
  'lib/layout': ['core'],
  'lib/engine': [...ENGINE, 'store'],
  'lib/formats': ['core', 'answers', 'thinking', 'layout', 'tasks', 'reasoning', 'install'],
  'lib/diagnosis': [...ENGINE, 'store'],
  'lib/server': [
    ...ENGINE,
    ...ANALYSIS,
    'store',
    'providers',
    'local',
    'course',
    'install',
    'otel',
    'workers',
    // Runs are searched by the words that their rows show.
    'client/run-rows',
  ],
  'lib/workers': [...ENGINE, ...ANALYSIS, 'store', 'server'],
  'lib/share': [...ENGINE, ...ANALYSIS],
  'lib/otel': ['core', 'runner', 'engine', 'formats'],
  'lib/providers': ['core', 'thinking'],
  'lib/local': ['core', 'thinking', 'providers', 'install'],
  'lib/agent': ['core'],
  'lib/cli': [...ENGINE, ...ANALYSIS, 'server', 'mcp', 'course', 'workers'],
  'lib/mcp': [...ENGINE],
  'lib/course': [...ENGINE, ...ANALYSIS, 'store'],
  'lib/client': [...ENGINE, ...ANALYSIS, 'store', 'course'],
  components: [...ENGINE, ...ANALYSIS, 'client', 'course'],
  app: ['core', 'server', 'client'],
};
const WITH_REACT = ['lib/client', 'components', 'app'];
const TESTS = ['**/*.test.{ts,tsx}', '**/testing/**'];

function importRule(folder, allowed) {
  const names = [folder.replace('lib/', ''), ...allowed].join('|');
  const patterns = [
    {
      regex: `^@/lib/(?!(${names})(/|$))`,
      message: `${folder} may import: ${allowed.join(', ')}.`,
    },
    { regex: '^\\.\\./\\.\\./', message: 'Import distant files through "@/".' },
  ];
  if (!WITH_REACT.includes(folder)) {
    patterns.push({
      regex: `^(react|react-dom|@/components|@/app${folder === 'lib/server' ? '' : '|next'})(/|$)`,
      message: 'No React or Next below lib/client.',
    });
  }
  return {
    files: [`${folder}/**`],
    ignores: TESTS,
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

export default tseslint.config(
  { ignores: ['.next*', 'dist', 'next-env.d.ts', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      'no-eval': 'error',
      'no-new-func': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: [...TESTS, 'e2e/**'],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  {
    files: WITH_REACT.map((folder) => `${folder}/**/*.{ts,tsx}`),
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  Object.entries(MAY_IMPORT).map(([folder, allowed]) => importRule(folder, allowed)),
);
