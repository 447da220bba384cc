import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../texts';

interface Props {
  readonly label: string;
  readonly value: string;
  readonly action?: string;
}

export function CopyField({ label, value, action = t('Copy') }: Props): JSX.Element {
  const [copied, setCopied] = useState<string | null>(null);
  // A page that is not secure has no clipboard, so the text can always be copied by hand.
  const copy = async (): Promise<void> => navigator.clipboard.writeText(value);
  const press = (event: MouseEvent): void => {
    (event.currentTarget as Element).parentElement?.querySelector('input')?.select();
    copy().then(() => setCopied(value), () => setCopied(null));
  };
  return (
    <div class="field with-button">
      <input type="text" dir="ltr" readOnly aria-label={label} value={value} />
      <button type="button" class="button" onClick={press}>{copied === value ? t('Copied') : action}</button>
    </div>
  );
}
