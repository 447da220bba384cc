/** Loads what the editor works with: its own code, the game's, and the files of the live release. */
import type { JSX } from 'preact';
import { useFetched } from '../../pages/parts/fetching';
import { game } from '../api';
import { Pending, useReply } from '../parts/asking';
import { Empty, Page } from '../parts/layout';
import { Tools } from './tools';
import './abilities.css';

/** Seconds until it sees what someone else has published. */
const FRESH_FOR = 10;

export function AbilitiesPage(): JSX.Element {
  const listing = game.value;
  const sources = useReply('GET /v1/admin/sources', { prefix: 'abilities/' }, FRESH_FOR);
  const code = useFetched(async () => {
    const [{ Editor }, tools] = await Promise.all([import('./editor'), listing && Tools.load(listing)]);
    return { Editor, tools };
  }, listing?.bundle ?? '');
  if (!code.value) return <Page title="Abilities"><Pending of={code} /></Page>;
  const { Editor, tools } = code.value;
  if (!listing || !tools) {
    return (
      <Page title="Abilities">
        <Empty>This game has no abilities: its rules do not implement <code>matchlock::ability::Blocks</code>.</Empty>
      </Page>
    );
  }
  if (!sources.value) return <Page title="Abilities"><Pending of={sources} /></Page>;
  return <Editor game={listing.name} tools={tools} sources={sources.value} />;
}
