import type { Section } from '../section';
import { Chat } from './chat';
import { Invitations } from './invitations';
import { Players } from './players';
import { Reports } from './reports';

export const sections: readonly Section[] = [
  { path: 'players', title: 'Players', Page: Players },
  { path: 'reports', title: 'Reports', needs: 'GET /v1/admin/reports', Page: Reports },
  { path: 'chat', title: 'Chat', needs: 'GET /v1/admin/chat/{channel}/messages', Page: Chat },
  { path: 'invitations', title: 'Invitations', needs: 'GET /v1/admin/invitations', Page: Invitations },
];
