import type { ComponentChildren, JSX } from 'preact';
import type { Model } from './model';
import { t } from './texts';

interface Props {
  readonly model: Model;
  readonly step: string;
  readonly children?: ComponentChildren;
}

export function Joining({ model, step, children }: Props): JSX.Element {
  return (
    <div class="joining backdrop" data-screen="joining">
      <div class="spinner" />
      <p role="status">{step}</p>
      {children}
      <button type="button" class="button" onClick={() => model.play.stepOut()}>{t('Cancel')}</button>
    </div>
  );
}
