import { saveFile as save } from '../../pages/saving';

/** Downloads one of a release's sources, under the last part of its path. */
export function saveFile(path: string, content: BlobPart): void {
  save(new File([content], path.slice(path.lastIndexOf('/') + 1), { type: 'application/octet-stream' }));
}
