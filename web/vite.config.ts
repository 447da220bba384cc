import { po } from 'gettext-parser';
import { defineConfig, parseAst } from 'vite';
import type { ESTree, Plugin } from 'vite';

/** `npm run dev` serves the pages alone, and leaves the rest to a running `matchlock serve`. */
const server = process.env.MATCHLOCK_SERVER ?? 'http://127.0.0.1:8080';

/** Turns a `.po` file into a module with what a release has for a language. Fuzzy and empty entries are left out. */
export function catalogues(): Plugin {
  return {
    name: 'catalogues',
    transform(source, path) {
      if (!path.endsWith('.po')) return null;
      const { headers, translations } = po.parse(source);
      const texts = Object.values(translations).flatMap((context) => Object.values(context))
        .filter(({ msgid, msgstr, comments }) => msgid && msgstr.every(Boolean) && !comments?.flag?.includes('fuzzy'))
        .map(({ msgctxt, msgid, msgid_plural, msgstr }) => {
          return [msgctxt ? `${msgctxt}\u0004${msgid}` : msgid, msgid_plural ? msgstr : msgstr[0]];
        });
      const [rule] = parseAst(/plural\s*=([^;]+)/.exec(headers['Plural-Forms'] ?? '')?.[1] ?? 'n != 1').body;
      const file = { language: headers.Language, plural: treeOf(rule), texts: Object.fromEntries(texts) };
      return { code: `export default JSON.parse(${JSON.stringify(JSON.stringify(file))});`, map: null };
    },
  };
}

/** A plural rule is C, and reads the same as JavaScript. */
function treeOf(node: ESTree.Node): unknown {
  switch (node.type) {
    case 'Literal': return node.value;
    case 'Identifier': return node.name;
    case 'ExpressionStatement':
    case 'ParenthesizedExpression': return treeOf(node.expression);
    case 'UnaryExpression': return [node.operator, treeOf(node.argument)];
    case 'BinaryExpression':
    case 'LogicalExpression': return [node.operator, treeOf(node.left), treeOf(node.right)];
    case 'ConditionalExpression': return ['?', ...[node.test, node.consequent, node.alternate].map(treeOf)];
    default: throw new Error(`A plural rule cannot hold a ${node.type}.`);
  }
}

export default defineConfig({
  publicDir: false,
  plugins: [catalogues()],
  build: {
    target: 'es2022',
    emptyOutDir: false,
    reportCompressedSize: false,
    modulePreload: false,
    assetsInlineLimit: 0,
    // The page's import map gives a view with no bundler `matchlock/ability`, so that file has a fixed name.
    rolldownOptions: {
      input: { index: 'index.html', console: 'console/index.html', ability: 'src/sdk/ability.ts' },
      preserveEntrySignatures: 'exports-only',
      output: { entryFileNames: ({ name }) => (name === 'ability' ? 'sdk/ability.js' : 'assets/[name]-[hash].js') },
    },
  },
  server: { proxy: { '/v1': { target: server, ws: true }, '/games': server, '/sdk': server } },
});
