import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';

interface Props {
  readonly class?: string;
  /** For a screen reader, where what is on the button is not enough. */
  readonly label?: string;
  readonly dialog: (close: () => void) => ComponentChildren;
  readonly children: ComponentChildren;
}

/** A button that opens a dialog. */
export function Opener({ class: look = '', label, dialog, children }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const state = { 'aria-label': label, 'aria-haspopup': 'dialog' } as const;
  return (
    <>
      <button type="button" class={`button ${look}`} {...state} onClick={() => setOpen(true)}>{children}</button>
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}
