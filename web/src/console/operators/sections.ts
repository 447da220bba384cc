import type { Section } from '../section';
import { AuditLog } from './audit';
import { Operators } from './operators';

export const sections: readonly Section[] = [
  { path: 'operators', title: 'Operators', needs: 'GET /v1/admin/operators', Page: Operators },
  { path: 'audit', title: 'Audit log', needs: 'GET /v1/admin/audit', Page: AuditLog },
];
