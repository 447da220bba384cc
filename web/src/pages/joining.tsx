import type { JSX } from 'preact';
import type { Model } from './model';

export function Joining({ model, step }: { model: Model; step: string }): JSX.Element {
  return (
    <div class="joining backdrop" data-screen="joining">
      <div class="spinner" />
      <p role="status">{step}</p>
      <button type="button" class="button" onClick={() => model.leave()}>Cancel</button>
    </div>
  );
}
