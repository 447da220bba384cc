/** Stretches of a text whose lines end in `\n`. */

export type Range = readonly [start: number, end: number];

/** The ranges must not overlap. */
export function splice(text: string, ...changes: (readonly [Range, string])[]): string {
  return changes.toSorted(([one], [other]) => one[0] - other[0]).reduceRight((whole, [[start, end], put]) => {
    return whole.slice(0, start) + put + whole.slice(end);
  }, text);
}

export function lineStart(text: string, at: number): number {
  return text.slice(0, at).lastIndexOf('\n') + 1;
}

/** Before the `\n`. */
export function lineEnd(text: string, at: number): number {
  const end = text.indexOf('\n', at);
  return end < 0 ? text.length : end;
}

/** The start of the line, or of the comments that stand directly above it. */
export function commentsStart(text: string, at: number): number {
  let start = lineStart(text, at);
  while (start > 0 && /^\s*#/.test(text.slice(lineStart(text, start - 1), start))) start = lineStart(text, start - 1);
  return start;
}

/** What stands before it on its line. */
export function indentOf(text: string, at: number): string {
  return text.slice(lineStart(text, at), at);
}

/** Whether it shares its lines with nothing but a comment. */
export function standsAlone(text: string, [start, end]: Range): boolean {
  return indentOf(text, start).trim() === '' && /^\s*(#|$)/.test(text.slice(end, lineEnd(text, end)));
}

/** An item with the comma after it, if it has one. */
export function withComma(text: string, [start, end]: Range): Range {
  return [start, end + (/^(\s|#[^\n]*\n)*,/.exec(text.slice(end))?.[0].length ?? 0)];
}
