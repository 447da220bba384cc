/** Marks a text for the extractor where it is only kept, as in a table. Whoever shows it passes it to `t`. */
export function later<Text extends string>(text: Text): Text {
  return text;
}
