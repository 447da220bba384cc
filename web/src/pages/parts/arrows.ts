const STEPS: Partial<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1 };

/** Lets the up and down keys move the focus among what the selector finds inside the element that listens. */
export function moveFocus(event: KeyboardEvent, selector: string): void {
  const step = STEPS[event.key];
  if (step === undefined || event.isComposing) return;
  const stops = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>(selector)];
  const here = stops.indexOf(event.target as HTMLElement);
  if (here < 0) return;
  event.preventDefault();
  stops[here + step]?.focus();
}
