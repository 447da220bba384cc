/** The worker's entry. Network and simulation live here, so that nothing the page does can hold them up. */
import { faultOf } from '../errors/fault';
import { BEAT } from '../errors/freezes';
import { Driver } from './driver';
import type { Post } from './driver';
import type { ToWorker } from './protocol';

const post: Post = (message, transfer = []) => {
  postMessage(message, { transfer });
};

let driver: Driver | undefined;

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  if ('draws' in data) driver?.expect(data.draws.due, data.draws.sentAt);
  else if ('wish' in data) driver?.grant(data.wish);
  else driver = new Driver(data.rules, post);
});

// The page's own event would have no stack.
addEventListener('error', (event) => {
  event.preventDefault();
  post({ crash: faultOf(event.error ?? event.message) });
});
addEventListener('unhandledrejection', ({ reason }) => post({ fault: faultOf(reason) }));
setInterval(() => post({ beat: Date.now() }), BEAT);

post({ ready: true });
