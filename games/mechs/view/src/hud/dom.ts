/** Adds an element to `parent`. `hudName` becomes its `data-hud`, by which browser tests find it. */
export function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
  className = '',
  hudName?: string,
): HTMLElementTagNameMap[Tag] {
  const element = parent.appendChild(document.createElement(tag));
  if (className) element.className = className;
  if (hudName) element.dataset.hud = hudName;
  return element;
}

/** The only way that text gets into the HUD, so a player's name is never read as markup. */
export function setText(element: Element, text: string | number): void {
  if (element.textContent !== String(text)) element.textContent = String(text);
}

export function setAttribute(element: Element, name: string, value: string): void {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** Sets a `data-` attribute for the style sheet to match. False and null remove it. */
export function setData(element: Element, name: string, value: string | boolean | null): void {
  if (typeof value !== 'string') element.toggleAttribute(`data-${name}`, value === true);
  else setAttribute(element, `data-${name}`, value);
}

/** Sets a numeric custom property. */
export function setNumber(element: HTMLElement, name: string, value: number): void {
  element.style.setProperty(`--${name}`, value.toFixed(3));
}

export function setShown(element: Element, shown: boolean): void {
  element.toggleAttribute('hidden', !shown);
}

export function moveTo(element: HTMLElement, { x, y }: { readonly x: number; readonly y: number }): void {
  element.style.translate = `${x.toFixed(1)}px ${y.toFixed(1)}px`;
}

/** Makes a row: it fills the new element, and returns the function that shows an item in it. */
export type RowBuilder<Item> = (row: HTMLElement, index: number) => (item: Item) => void;

/** A list whose elements are reused from frame to frame. Spare ones leave the document. */
export class Rows<Item> {
  private readonly rows: { readonly element: HTMLElement; readonly show: (item: Item) => void }[] = [];

  constructor(
    private readonly parent: HTMLElement,
    private readonly className: string,
    private readonly build: RowBuilder<Item>,
    private readonly tag: keyof HTMLElementTagNameMap = 'div',
  ) {}

  show(items: readonly Item[]): void {
    items.forEach((item, index) => {
      const row = (this.rows[index] ??= this.create(index));
      if (!row.element.parentNode) this.parent.append(row.element);
      row.show(item);
    });
    for (const { element } of this.rows.slice(items.length)) element.remove();
  }

  private create(index: number): { element: HTMLElement; show: (item: Item) => void } {
    const element = add(this.parent, this.tag, this.className);
    return { element, show: this.build(element, index) };
  }
}
