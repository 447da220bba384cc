/** One widget for any ability. */
import type { AbilityReading, PartReading } from './read';

/** Fills an empty element with the game's icon of this name. */
export type DrawIcon = (holder: HTMLElement, name: string) => void;

/** A plain look, in the colour of the text around it. Any rule of the view's own overrides it. */
export const ABILITY_STYLE = `@layer matchlock-ability {
  .ability { display: flex; flex-direction: column; align-items: center; justify-content: center; gap: 0.25em; }
  .ability-icon { font-size: 1.3em; line-height: 1; }
  .ability:not([data-ready]) .ability-icon { opacity: 0.5; }
  .ability-button, .ability-bar { max-width: 100%; overflow: hidden; white-space: nowrap; }
  .ability-charges { display: flex; width: 100%; gap: 3px; }
  .ability-charge { height: 0.35em; flex: 1; }
  .ability-bar { width: 100%; padding-bottom: 0.45em; font-size: 0.75em; text-align: center; }
  .ability-bar, .ability-charge {
    background: linear-gradient(to right, currentcolor calc(var(--share) * 100%), #8886 0) no-repeat bottom;
    background-size: 100% 0.35em;
  }
}`;

function addChild(parent: HTMLElement, className: string): HTMLElement {
  const child = parent.appendChild(parent.ownerDocument.createElement('div'));
  child.className = className;
  return child;
}

function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

function update(element: HTMLElement, part: PartReading): void {
  if (part.kind === 'button') setText(element, part.label);
  if (part.kind === 'bar') {
    setText(element, `${part.label} ${Math.ceil(part.seconds).toFixed(0)}`);
    element.style.setProperty('--share', part.share.toFixed(3));
  }
  if (part.kind === 'charges') {
    part.levels.forEach((level, index) => {
      const charge = (element.children[index] as HTMLElement | undefined) ?? addChild(element, 'ability-charge');
      charge.style.setProperty('--share', level.toFixed(3));
    });
  }
}

/** Two readings with the same layout are drawn in the same elements. */
function layoutOf({ name, parts }: AbilityReading): string {
  const outline = (part: PartReading): string | number =>
    part.kind === 'charges' ? part.levels.length : part.kind === 'icon' ? part.name : '';
  return JSON.stringify([name, ...parts.map((part) => [part.kind, outline(part)])]);
}

/** Whether it shows a button, and has a charge if it shows those. */
function isReady({ parts }: AbilityReading): boolean {
  const isSpent = parts.some((part) => part.kind === 'charges' && part.levels[0] !== 1);
  return !isSpent && parts.some(({ kind }) => kind === 'button');
}

/**
 * Adds a widget to `parent`, and returns the function that shows a reading in it. The widget has the class `ability`,
 * `data-state`, and `data-ready` while its button works. Without an icon to draw, it shows the ability's name.
 */
export function abilityWidget(parent: HTMLElement, drawIcon?: DrawIcon): (reading: AbilityReading) => void {
  const widget = addChild(parent, 'ability');
  let layout = '';
  return (reading) => {
    const { name, state, parts } = reading;
    if (layout !== layoutOf(reading)) {
      layout = layoutOf(reading);
      widget.replaceChildren();
      widget.setAttribute('aria-label', name);
      for (const part of parts) {
        const element = addChild(widget, `ability-${part.kind}`);
        if (part.kind === 'icon') drawIcon?.(element, part.name);
      }
      if (!drawIcon || !parts.some(({ kind }) => kind === 'icon')) setText(addChild(widget, 'ability-name'), name);
    }
    parts.forEach((part, index) => {
      update(widget.children[index] as HTMLElement, part);
    });
    widget.setAttribute('data-state', state);
    widget.toggleAttribute('data-ready', isReady(reading));
  };
}
