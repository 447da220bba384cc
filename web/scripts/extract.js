/** Finds the texts that source files pass to `t`, `tc`, `tn` and `later`. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

/** @typedef {{ msgctxt?: string, msgid: string, msgid_plural?: string, files: string[] }} Text */

/** What the first arguments of each function are. */
const CALLS = new Map([
  ['t', ['msgid']],
  ['later', ['msgid']],
  ['tc', ['msgctxt', 'msgid']],
  ['tn', ['msgid', 'msgid_plural']],
]);
const SKIPPED = new Set(['node_modules', 'dist', 'test', 'tests']);

/**
 * Each text once, in the order of the files. A call whose text is not written out, as in `t(item.name)`, is left out.
 * @param {readonly string[]} paths Folders and files.
 * @returns {Text[]}
 */
export function extract(paths) {
  const texts = new Map();
  for (const file of paths.flatMap(sourcesIn)) {
    for (const text of textsIn(file)) {
      const key = keyOf(text);
      const known = texts.get(key);
      texts.set(key, { ...known, ...text, files: [...new Set([...known?.files ?? [], file])] });
    }
  }
  return [...texts.values()];
}

/** @param {{ msgctxt?: string, msgid: string }} text */
export function keyOf({ msgctxt, msgid }) {
  return msgctxt ? `${msgctxt}\u0004${msgid}` : msgid;
}

function sourcesIn(path) {
  if (!statSync(path).isDirectory()) return /\.[jt]sx?$/.test(path) ? [path] : [];
  return readdirSync(path).sort().filter((name) => !SKIPPED.has(name)).flatMap((name) => sourcesIn(join(path, name)));
}

function textsIn(file) {
  const source = ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest);
  const texts = [];
  const visit = (node) => {
    const fields = ts.isCallExpression(node) && CALLS.get((node.expression.name ?? node.expression).text);
    if (fields) {
      const given = node.arguments.slice(0, fields.length);
      if (given.some(ts.isTemplateExpression)) {
        const { line } = source.getLineAndCharacterOfPosition(node.getStart(source));
        throw new Error(`${file}:${line + 1}: a text is its own key, so write {name} in it and pass the value apart`);
      }
      texts.push(...fields.reduce((begun, field, index) => {
        return begun.flatMap((text) => stringsOf(given[index]).map((string) => ({ ...text, [field]: string })));
      }, [{}]));
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  return texts.filter(({ msgid }) => msgid !== '');
}

/** What an expression can be, as far as it is written out. */
function stringsOf(node) {
  if (!node) return [];
  if (ts.isStringLiteralLike(node)) return [node.text];
  if (ts.isParenthesizedExpression(node)) return stringsOf(node.expression);
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(stringsOf);
  if (!ts.isBinaryExpression(node)) return [];
  const [left, right] = [stringsOf(node.left), stringsOf(node.right)];
  if (node.operatorToken.kind === ts.SyntaxKind.QuestionQuestionToken) return [...left, ...right];
  return node.operatorToken.kind === ts.SyntaxKind.PlusToken ? left.flatMap((a) => right.map((b) => a + b)) : [];
}
