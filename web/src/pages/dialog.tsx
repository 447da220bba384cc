import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  readonly name: string;
  /** Called on Escape. */
  readonly onDismiss: () => void;
  readonly children: ComponentChildren;
}

/** A panel over the match, which takes the pointer and the keys from it. */
export function Dialog({ name, onDismiss, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    if (document.pointerLockElement) document.exitPointerLock();
    dialog.current?.showModal();
    // Not a button, which a key still held from the fight would press.
    dialog.current?.focus();
  }, []);
  return (
    <dialog ref={dialog} class={name} data-screen={name} aria-label={name} tabIndex={-1} onClose={onDismiss}>
      {children}
    </dialog>
  );
}
