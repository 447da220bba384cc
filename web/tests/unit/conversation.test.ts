import { effect } from '@preact/signals-core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Conversation, Message } from '../../src/sdk/services';
import { cutOff, FakeChannel, HISTORY, ME, pass, PEST, signedIn, socket } from './channel';
import { answer, finished, heard, lost, refusal } from './network';
import { SEEDED } from './specimens';

const idsOf = (messages: readonly Message[] | null) => messages?.map(({ id }) => Number(id)) ?? [];
const range = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

async function opened(): Promise<Conversation> {
  const conversation = (await signedIn()).social.chat.open('global');
  await pass();
  return conversation;
}

test('it begins with the newest page, and goes back to the first message on demand', async () => {
  new FakeChannel(120);
  const conversation = await opened();
  expect([idsOf(conversation.messages.value), conversation.hasOlder.value]).toEqual([range(71, 120), true]);
  await finished(Promise.all([conversation.loadOlder(), conversation.loadOlder()]));
  expect([idsOf(conversation.messages.value), conversation.hasOlder.value]).toEqual([range(1, 120), false]);
});

test('pushed messages cost no request, and one that is both a reply and a push shows once', async () => {
  const channel = new FakeChannel(8);
  const conversation = await opened();
  channel.write(3);
  await finished(conversation.send({ text: 'Hello' }));
  channel.erase(9);
  expect([idsOf(conversation.messages.value), heard(HISTORY).length]).toEqual([[...range(1, 8), 10, 11, 12], 1]);
});

test('after an outage it has what it missed, and not what was deleted meanwhile', async () => {
  const channel = new FakeChannel(40);
  const conversation = await opened();
  channel.isHeard = false;
  await cutOff();
  channel.write(150);
  channel.erase(2);
  socket().push('ready', 10);
  await pass();
  expect(idsOf(conversation.messages.value)).toEqual([1, ...range(3, 190)]);
});

test('a page that was read before a deletion does not bring the message back', async () => {
  const channel = new FakeChannel(60);
  const conversation = await opened();
  channel.delay = () => 500;
  const loading = conversation.loadOlder();
  await pass();
  channel.erase(5);
  await finished(loading);
  expect(idsOf(conversation.messages.value)).toEqual([...range(1, 4), ...range(6, 60)]);
});

test('it keeps 300 messages of a flood, and can still go back from there', async () => {
  const channel = new FakeChannel();
  const conversation = await opened();
  for (let push = 0; push < 40; push++) channel.write(50);
  expect(idsOf(conversation.messages.value)).toEqual(range(1701, 2000));
  await finished(conversation.loadOlder());
  expect(idsOf(conversation.messages.value)).toEqual(range(1601, 2000));
});

test('a message whose reply was lost is sent again with the same key, and the next one with another', async () => {
  const channel = new FakeChannel();
  const conversation = await opened();
  answer('POST /v1/chat/global/messages', lost, () => channel.write(1, ME)[0]);
  await finished(conversation.send({ text: 'gg' }));
  await finished(conversation.send({ text: 'gg' }));
  const [first, again, next] = heard('POST /v1/chat/global/messages').map(({ headers }) => headers['Idempotency-Key']);
  expect([first, again, next === first]).toEqual([expect.stringMatching(/^\w{32}$/), first, false]);
});

test('a block hides what the player has said, and lifting it brings that back', async () => {
  const channel = new FakeChannel(2);
  const conversation = await opened();
  channel.write(2, PEST);
  for (const [blocked, shown] of [[[PEST], range(1, 2)], [[], range(1, 4)]] as const) {
    channel.blocked = blocked;
    socket().push('friends', 11);
    await pass();
    expect(idsOf(conversation.messages.value)).toEqual(shown);
  }
});

test('one who is thrown out of a channel is left with none of it, and is told why', async () => {
  new FakeChannel(5);
  const conversation = await opened();
  answer('GET /v1/chat', { channels: [], mute: null });
  answer('GET /v1/chat/global', refusal(403, 'not_a_member'));
  socket().push('chat', 11);
  await pass(60_000);
  expect([conversation.messages.value, conversation.channel.value]).toEqual([null, null]);
  expect(conversation.problem.value).toMatchObject({ code: 'not_a_member' });
  expect(heard('GET /v1/chat/global')).toHaveLength(2);
});

test('a history that cannot be reached is asked for until it can', async () => {
  new FakeChannel(5);
  answer('GET /v1/chat/global', lost);
  const conversation = await opened();
  await pass(20_000);
  expect(conversation.problem.value?.message).toContain('cannot be reached');
  new FakeChannel(5);
  await pass(20_000);
  expect([idsOf(conversation.messages.value), conversation.problem.value]).toEqual([range(1, 5), null]);
});

const STEPS = fc.array(fc.record({
  deed: fc.constantFrom('write', 'write', 'flood', 'pester', 'send', 'erase', 'scroll', 'lose', 'return', 'wait'),
  amount: fc.nat(400),
}), { maxLength: 40, size: 'max' });
const DELAYS = fc.array(fc.nat(600), { minLength: 1 });

test('whatever overtakes what, it never shows a double or a gap, and ends as the history does', async () => {
  await fc.assert(fc.asyncProperty(fc.nat(130), STEPS, DELAYS, async (count, steps, delays) => {
    const channel = new FakeChannel(count);
    let replies = 0;
    channel.blocked = [PEST];
    channel.delay = () => delays[replies++ % delays.length];
    const client = await signedIn();
    const conversation = client.social.chat.open('global');
    const faults: number[][] = [];
    const stop = effect(() => {
      const shown = idsOf(conversation.messages.value);
      const visible = idsOf(channel.visible);
      const between = visible.filter((id) => id >= shown[0] && id <= (shown.at(-1) ?? 0));
      const rises = shown.every((id, index) => index === 0 || id > shown[index - 1]);
      if (!rises || new Set([...shown, ...between]).size > shown.length) faults.push(shown);
    });
    const comeBack = (): void => {
      channel.isHeard = true;
      socket().push('ready', 10);
    };

    for (const { deed, amount } of steps) {
      if (deed === 'write') channel.write(1 + amount % 3);
      if (deed === 'flood') channel.write(amount);
      if (deed === 'pester') channel.write(1, PEST);
      if (deed === 'send') void conversation.send({ text: 'Hello' });
      if (deed === 'erase' && amount % 60 < channel.stored.length) channel.erase(channel.stored.length - amount % 60);
      if (deed === 'scroll') void conversation.loadOlder();
      if (deed === 'return') comeBack();
      if (deed === 'lose') {
        channel.isHeard = false;
        await cutOff();
      }
      await pass(deed === 'wait' ? amount * 3 : 0);
    }
    comeBack();
    await pass(60_000);

    const [shown, visible] = [idsOf(conversation.messages.value), idsOf(channel.visible)];
    stop();
    client.close();
    expect(faults).toEqual([]);
    expect(shown).toEqual(visible.slice(visible.length - shown.length));
    expect(shown.length).toBeGreaterThanOrEqual(Math.min(visible.length, 10));
    expect(conversation.hasOlder.value || shown.length === visible.length).toBe(true);
  }), { ...SEEDED, numRuns: 100 });
}, 60_000);
