/** A gettext plural rule, as a tree: a number, `"n"`, or one of C's operators and its operands. */

const BINARY = new Map<unknown, (left: number, right: number) => number | boolean>([
  ['||', (left, right) => left !== 0 || right !== 0],
  ['&&', (left, right) => left !== 0 && right !== 0],
  ['==', (left, right) => left === right],
  ['!=', (left, right) => left !== right],
  ['<', (left, right) => left < right],
  ['<=', (left, right) => left <= right],
  ['>', (left, right) => left > right],
  ['>=', (left, right) => left >= right],
  ['+', (left, right) => left + right],
  ['-', (left, right) => left - right],
  ['*', (left, right) => left * right],
  ['/', (left, right) => Math.trunc(left / right)],
  ['%', (left, right) => left % right],
]);

/** The index of the form for `n`. A rule that makes no sense gives a number that is no index. */
export function evaluate(rule: unknown, n: number): number {
  if (typeof rule === 'number') return rule;
  if (rule === 'n') return n;
  if (!Array.isArray(rule)) return NaN;
  const [operator, first, second, third] = rule as unknown[];
  const left = evaluate(first, n);
  if (operator === '?') return evaluate(left !== 0 ? second : third, n);
  if (operator === '!') return Number(left === 0);
  return Number(BINARY.get(operator)?.(left, evaluate(second, n)));
}
