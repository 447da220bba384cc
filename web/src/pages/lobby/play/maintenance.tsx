import type { JSX } from 'preact';
import type { Client } from '../../../sdk/services';
import { t } from '../../texts';
import './maintenance.css';

/** The operator's message, while the queues are closed. */
export function MaintenanceNotice({ client }: { client: Client }): JSX.Element | null {
  const maintenance = client.maintenance.value;
  if (!maintenance) return null;
  return (
    <section class="strip maintenance" role="status">
      <strong>{t('Maintenance')}</strong>
      <p><bdi>{maintenance.message}</bdi></p>
    </section>
  );
}
