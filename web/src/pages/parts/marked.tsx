import type { ComponentChildren } from 'preact';

/** Puts markup in the places of a translated text, such as a link for `{inbox}`. */
export function marked(text: string, parts: Readonly<Record<string, ComponentChildren>>): ComponentChildren {
  return text.split(/(\{\w+\})/).map((piece, index) => {
    const name = piece.slice(1, -1);
    return index % 2 === 1 && Object.hasOwn(parts, name) ? parts[name] : piece;
  });
}
