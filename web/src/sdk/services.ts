/** A player's way to the services: from signing in to a seat, and every route besides. It needs no page. */
export { Problem } from './problem';
export { Client } from './services/client';
export type { Settings } from './services/client';
export type { Presence } from './services/identity';
export { Refusal } from './services/refusal';
export type { Reply, Request, Route, StudioRoute } from './services/routes';
export type { Chat } from './services/social/chat';
export type { Conversation, Saying } from './services/social/conversation';
export type { Letters } from './services/social/letters';
export type { Social } from './services/social/social';
export type * from './services/types';
export { MemoryVault } from './services/vault';
export type { Secrets, Vault } from './services/vault';
