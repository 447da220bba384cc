/** All that can be done about another player, in one dialog. */
import type { ComponentChildren, JSX } from 'preact';
import type { Message, Person } from '../../../sdk/services';
import type { Place } from '../../address';
import { textOf } from '../../chat/said';
import { Dialog } from '../../dialog';
import { Icon } from '../../icons';
import type { Model } from '../../model';
import { go } from '../../navigation';
import { Opener } from '../../parts/opener';
import { shortIdOf } from '../../parts/person';
import { t, tc } from '../../texts';
import { InviteToClan, InviteToParty } from './inviting';
import { Befriend, Block, relationOf, Report, Unfriend } from './relations';

interface Props {
  readonly model: Model;
  readonly person: Person;
  /** A message of theirs that it was opened from. */
  readonly message?: Message;
  /** What can be done only on this page. */
  readonly extras?: (close: () => void) => ComponentChildren;
}

export function PersonMenu(props: Props): JSX.Element {
  return (
    <Opener
      class="icon"
      label={t('More about {name}', { name: props.person.name })}
      dialog={(close) => <PersonDialog {...props} onClose={close} />}
    >
      <Icon name="options" />
    </Opener>
  );
}

export function PersonDialog(props: Props & { onClose: () => void }): JSX.Element {
  const { model, person, message, extras, onClose } = props;
  const about = { model, person, onDone: onClose };
  const way = (words: string, to: Place): JSX.Element => {
    const follow = (): void => {
      onClose();
      go(to);
    };
    return <button type="button" class="button" onClick={follow}>{words}</button>;
  };
  const canWrite = relationOf(model, person) !== 'blocked';
  return (
    <Dialog light name="options" label={person.name} onDismiss={onClose}>
      <div class="heading">
        <h2><bdi>{person.name}</bdi> <small>{shortIdOf(person)}</small></h2>
        <button type="button" class="button icon" aria-label={t('Close')} onClick={onClose}>
          <Icon name="close" />
        </button>
      </div>
      {message && <blockquote dir="auto">{textOf(model, message)}</blockquote>}
      <div class="choices">
        {way(t('Profile'), { page: 'profile', subject: person.player_id })}
        {canWrite && way(tc('verb', 'Message'), { page: 'chat', subject: `direct.${person.player_id}` })}
        <Befriend {...about} onDone={undefined} />
        <InviteToParty {...about} />
        <InviteToClan {...about} onDone={undefined} />
      </div>
      <div class="choices">{extras?.(onClose)}</div>
      <div class="choices">
        <Unfriend {...about} />
        <Block {...about} />
        <Report {...about} message={message} />
      </div>
    </Dialog>
  );
}
