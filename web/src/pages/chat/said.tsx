import type { JSX } from 'preact';
import type { Message } from '../../sdk/services';
import type { Model } from '../model';
import { t } from '../texts';

/** A quick phrase is in the reader's language. What a player has typed stays as it is. */
export function textOf({ game }: Model, { phrase, text }: Message): string {
  if (phrase === null) return text;
  return t(game.value?.services.social.phrases.find(({ id }) => id === phrase)?.name ?? text);
}

/** A message on one line. */
export function Said({ model, message }: { model: Model; message: Message }): JSX.Element {
  return <p><b><bdi>{message.author.name}</bdi></b> <bdi>{textOf(model, message)}</bdi></p>;
}
