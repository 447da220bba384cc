/** The example game, which is cheap to draw. */
import { kickabout } from './programs';
import { serve } from './server';
import type { Server, Settings } from './server';

/** A name that the browser takes for loopback, but not for a secure origin. */
const INSECURE_HOST = 'matchlock.test';
export const INSECURE_FLAGS = [`--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`, '--no-proxy-server'];

/** Unless `settings` shorten it, the countdown outlasts the test, so that no bot can end the match. */
export function serveKickabout(settings: Settings = {}): Promise<Server> {
  return serve({ program: kickabout(), countdown: 600, ...settings });
}

/** For a browser that has `INSECURE_FLAGS`. Such a page has neither WebTransport nor Web Locks. */
export function insecure({ url }: Pick<Server, 'url'>): Pick<Server, 'url'> {
  return { url: url.replace('127.0.0.1', INSECURE_HOST) };
}
