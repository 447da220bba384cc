import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { go } from '../navigation';
import { t } from '../texts';

/** Opens a file that is dropped anywhere on the page. */
export function DropZone(): JSX.Element | null {
  const [hovering, setHovering] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const hover = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setHovering(true);
    };
    const leave = ({ relatedTarget }: DragEvent): void => {
      if (relatedTarget === null) setHovering(false);
    };
    const drop = (event: DragEvent): void => {
      const file = event.dataTransfer?.files[0];
      setHovering(false);
      if (!file) return;
      event.preventDefault();
      go({ page: 'file', file });
    };
    addEventListener('dragover', hover, { signal: listening.signal });
    addEventListener('dragleave', leave, { signal: listening.signal });
    addEventListener('drop', drop, { signal: listening.signal });
    return () => listening.abort();
  }, []);

  return hovering ? <div class="drop-zone">{t('Drop a replay to watch it')}</div> : null;
}
