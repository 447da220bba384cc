/** Closing the queues, with a message for the players. */
import type { JSX } from 'preact';
import { call } from '../api';
import type { Reply } from '../api';
import { Action, Field, Question } from '../parts/action';
import { When } from '../parts/links';

export function Maintenance({ now: { message, since } }: { now: Reply<'PUT /v1/admin/maintenance'> }): JSX.Element {
  return (
    <section class="alert" aria-label="Maintenance">
      <p>The queues have been closed since <When at={since} />: <bdi>{message}</bdi></p>
      <div class="buttons">
        <StartMaintenance message={message} />
        <Action
          label="End maintenance"
          needs="DELETE /v1/admin/maintenance"
          class="primary"
          done="The queues are open."
          run={() => call('DELETE /v1/admin/maintenance')}
        />
      </div>
    </section>
  );
}

/** With the `message` of one that has begun, it changes that. */
export function StartMaintenance({ message }: { message?: string }): JSX.Element {
  return (
    <Question
      label={message === undefined ? 'Start maintenance' : 'Change the message'}
      title="Maintenance"
      answer={message === undefined ? 'Close the queues' : 'Save'}
      needs="PUT /v1/admin/maintenance"
      done="The queues are closed."
      run={(read) => call('PUT /v1/admin/maintenance', { message: read('message') })}
    >
      <p>No new match is made in any game, and those who wait leave their queues. Running matches go on.</p>
      <Field label="Message to players" name="message" kind="line" initial={message} />
    </Question>
  );
}
