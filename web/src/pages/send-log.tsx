import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isTester, uploadLog } from './errors';
import type { Model } from './model';
import { Action } from './parts/action';
import { CopyField } from './parts/copy-field';
import { t } from './texts';
import './send-log.css';

/** A tester's button, and then the link for their bug report. */
export function SendLog({ model }: { model: Model }): JSX.Element | null {
  const [link, setLink] = useState<string | null>(null);
  if (!isTester(model)) return null;
  return (
    <div class="send-log">
      <Action run={() => uploadLog(model).then(setLink)}>{t('Send log')}</Action>
      {link && <CopyField label={t('Link for a bug report')} value={link} action={t('Copy link')} />}
    </div>
  );
}
