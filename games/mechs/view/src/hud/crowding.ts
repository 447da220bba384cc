/** Which labels give way where several would be drawn over each other. */

/** A label's middle and size, in pixels. */
export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

function overlap(first: Box, second: Box): boolean {
  return Math.abs(first.x - second.x) < (first.width + second.width) / 2
    && Math.abs(first.y - second.y) < (first.height + second.height) / 2;
}

/** The labels that lie on a better one which stays, or on a place that is `taken`. The best label comes first. */
export function crowdedOut<Label>(
  labels: readonly Label[],
  boxOf: (label: Label) => Box,
  taken: readonly Box[] = [],
): Set<Label> {
  const [kept, crowded] = [[...taken], new Set<Label>()];
  for (const label of labels) {
    const box = boxOf(label);
    if (kept.some((other) => overlap(box, other))) crowded.add(label);
    else kept.push(box);
  }
  return crowded;
}
