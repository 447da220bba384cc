/** ESLint's rules for the whole repository. */
import js from '@eslint/js';
import stylistic from '@stylistic/eslint-plugin';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';
// The rules that read types need those of the routes.
import './scripts/generate.js';

const layout = stylistic.configs.customize({ semi: true, braceStyle: '1tbs', arrowParens: true, jsx: true });

export default defineConfig(
  globalIgnores(['**/target/', '**/dist/', '**/generated/']),
  js.configs.recommended,
  typescript.configs.strict,
  layout,
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      'eqeqeq': 'error',
      'max-lines': ['error', 400],
      // The globals of browsers and of Node are for the compiler to check.
      'no-undef': 'off',
      'no-warning-comments': 'error',
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => {
          return { property, message: 'Players write some of the text: set textContent.' };
        }),
      ],
      '@stylistic/max-len': ['error', 120],
      '@stylistic/quotes': ['error', 'single', { avoidEscape: true }],
      // Where a line breaks is left to its writer.
      '@stylistic/indent-binary-ops': 'off',
      '@stylistic/jsx-one-expression-per-line': 'off',
      '@stylistic/lines-between-class-members': 'off',
      '@stylistic/multiline-ternary': 'off',
      '@stylistic/operator-linebreak': 'off',
      '@stylistic/quote-props': 'off',
    },
  },
  {
    files: ['**/src/**/*.{ts,tsx}'],
    // Only the benchmark installs their packages, and with them their types.
    ignores: ['bench/peers/**'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  // `matchlock types` lays these out.
  { files: ['**/schema.ts'], rules: { '@stylistic/indent': 'off' } },
);
