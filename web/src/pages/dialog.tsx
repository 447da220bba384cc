import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  readonly name: string;
  /** What a screen reader calls it, if not by its name. */
  readonly label?: string;
  /** Whether a press outside it dismisses it too, in the browsers that can. */
  readonly light?: boolean;
  /** Called on Escape. */
  readonly onDismiss: () => void;
  readonly children: ComponentChildren;
}

/** A panel over the match or the lobby, which takes the pointer and the keys from it. */
export function Dialog({ name, label = name, light = false, onDismiss, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    if (document.pointerLockElement) document.exitPointerLock();
    const opener = document.activeElement;
    dialog.current?.showModal();
    // Not a button, which a key still held from the fight would press.
    dialog.current?.focus();
    // Later, since nothing else can have the focus until the dialog is gone.
    return () => queueMicrotask(() => (opener as HTMLElement | null)?.focus());
  }, []);
  return (
    <dialog
      ref={dialog}
      class={name}
      data-screen={name}
      aria-label={label}
      tabIndex={-1}
      closedby={light ? 'any' : undefined}
      onClose={onDismiss}
      onKeyDown={keepKey}
    >
      {children}
    </dialog>
  );
}

/** No view is steered by what is typed here. It still hears a key go up, so none stays held. */
function keepKey(event: KeyboardEvent): void {
  const isFunctionKey = /^F\d+$/.test(event.key);
  if (!isFunctionKey) event.stopPropagation();
}
