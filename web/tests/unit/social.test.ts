import { expect, onTestFinished, test, vi } from 'vitest';
import { cutOff, FakeChannel, ME, pass, signedIn, socket } from './channel';
import { answer, finished, heard, refusal } from './network';

const ROUTES = ['GET /v1/friends', 'GET /v1/clan', 'GET /v1/chat', 'GET /v1/inbox'];
const counts = () => ROUTES.map((route) => heard(route).length);

test('a client asks for nothing social until that is used', async () => {
  const client = await signedIn();
  for (const topic of ['friends', 'clan', 'chat', 'inbox']) socket().push(topic, 11);
  for (const topic of ['presence', 'news']) socket().push(topic);
  await pass(10_000);
  expect(counts()).toEqual([0, 0, 0, 0]);
  expect(client.social.friends.value).toBeNull();
  await pass();
  expect(counts()).toEqual([1, 1, 1, 1]);
});

test('a push with no sequence leaves the place from which a new socket goes on', async () => {
  await signedIn();
  socket().push('history', 12);
  socket().push('presence');
  await cutOff();
  expect(socket().sent).toEqual([{ token: 't1', after: 12 }]);
});

test('others’ messages are counted as unread with no request, and a deleted one no longer', async () => {
  const channel = new FakeChannel(3);
  const { chat } = (await signedIn()).social;
  await pass();
  channel.write(4);
  channel.write(2, ME);
  channel.erase(5);
  await pass();
  expect([chat.unread.value, chat.channels.value?.[0].newest, heard('GET /v1/chat').length]).toEqual([3, '9', 1]);
});

test('a message that overtakes the list of channels is counted once, whether or not the list has it', async () => {
  const channel = new FakeChannel();
  const { chat } = (await signedIn()).social;
  await pass();
  channel.delay = () => 500;
  channel.write(2);
  socket().push('chat', 11);
  await pass();
  channel.write(1);
  await pass(1000);
  expect(chat.unread.value).toBe(3);
});

test('reading clears the count at once, and tells the server of the first and the last of a burst', async () => {
  const channel = new FakeChannel();
  const { chat } = (await signedIn()).social;
  const conversation = chat.open('global');
  await pass();
  for (let sent = 0; sent < 20; sent++) {
    channel.write(1);
    conversation.markRead();
    expect(chat.unread.value).toBe(0);
    await pass();
  }
  await pass(10_000);
  expect(heard('PUT /v1/chat/global/read').map(({ body }) => body.id)).toEqual(['1', '20']);
});

test('presence that changes all the time is fetched once a second', async () => {
  new FakeChannel();
  answer('GET /v1/clan', { clan: { members: [] } });
  const { membership } = (await signedIn()).social;
  await pass();
  for (let change = 0; change < 60; change++) {
    socket().push('presence');
    await pass(49);
  }
  await pass(10_000);
  expect([membership.value?.clan, counts()]).toEqual([{ members: [] }, [5, 5, 1, 1]]);
});

test('news that is withdrawn before it is fetched still makes a new revision of the inbox', async () => {
  answer('GET /v1/inbox', { waiting: 0 });
  const { inbox } = (await signedIn()).social;
  await pass(10);
  const { value, revision } = inbox;
  socket().push('news');
  await pass(5000);
  expect(inbox.value).toEqual(value);
  expect(inbox.revision).toBeGreaterThan(revision);
});

test('news is fetched after a wait of the client’s own, in its language and for its platform', async () => {
  answer('GET /v1/inbox', { waiting: 0 }, { waiting: 1 });
  const { inbox } = (await signedIn({ language: 'pt-BR' })).social;
  const chance = vi.spyOn(Math, 'random').mockReturnValue(0.5);
  onTestFinished(() => chance.mockRestore());
  socket().push('news');
  socket().push('news');
  await pass(2400);
  expect(inbox.value?.waiting).toBe(0);
  await pass(200);
  expect(inbox.value?.waiting).toBe(1);
  expect(heard('GET /v1/inbox').map(({ query }) => query)).toEqual(
    Array(2).fill('?game=mechs&platform=web&language=pt-BR'),
  );
});

test('a reward that another device has claimed is no failure, and any other refusal is', async () => {
  const { inbox } = (await signedIn()).social;
  answer('POST /v1/inbox/4/claim', { rewards: { gold: 5 } }, refusal(409, 'already_claimed'), refusal(404));
  expect([await finished(inbox.claim('4')), await finished(inbox.claim('4'))]).toEqual([{ gold: 5 }, null]);
  await expect(finished(inbox.claim('4'))).rejects.toMatchObject({ status: 404 });
});

test('the clan follows the game that is chosen, and nothing is kept for one who signs out', async () => {
  new FakeChannel(1);
  answer('GET /v1/clan', ({ query }) => ({ clan: { name: query } }));
  const client = await signedIn();
  const { membership, friends, chat } = client.social;
  client.choose({ name: 'brawl', version: 1 });
  await pass();
  expect([membership.value?.clan?.name, chat.channels.value?.length]).toEqual(['?game=brawl', 1]);

  answer('DELETE /v1/account/sessions/current', {});
  await finished(client.identity.signOut('current'));
  expect([membership.value, friends.value, chat.channels.value]).toEqual([null, null, null]);
});
