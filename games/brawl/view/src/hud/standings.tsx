/** How the match stands: who is left, who leads, and who has just fallen. */
import type { JSX } from 'preact';
import { clamp } from '../maths';
import { coatOf } from '../palette';
import { shortlistOf } from '../scene/ranking';
import { recent } from '../scene/scene';
import type { Scene } from '../scene/scene';
import { Icon } from './icon';
import { nameAt, ringNewsOf } from './news';

const RANKS = 5;
const [FEED_LINES, FEED_SECONDS] = [4, 6];

export function Tally({ scene }: { scene: Scene }): JSX.Element {
  const { tick, world: { ring } } = scene.frame;
  const left = scene.ranking.filter(({ standing }) => standing).length;
  return (
    <div class="tally">
      <span class="pill" data-hud="left">{scene.texts.tn('{count} left', '{count} left', left)}</span>
      <span class="pill" data-hud="ring" data-closing={tick >= ring.begins}>{ringNewsOf(scene)}</span>
    </div>
  );
}

export function Ranking({ scene }: { scene: Scene }): JSX.Element {
  const reader = scene.frame.seat ?? scene.subject?.seat ?? null;
  return (
    <ol class="ranking" data-hud="ranking">
      {shortlistOf(scene.ranking, reader, RANKS).map(({ seat, place, name, xp, standing }) => (
        <li key={seat} data-own={seat === reader} data-out={!standing}>
          <span>{place}</span>
          <i style={{ background: coatOf(seat) }} />
          <bdi>{name}</bdi>
          <span>{xp}</span>
        </li>
      ))}
    </ol>
  );
}

export function Feed({ scene }: { scene: Scene }): JSX.Element {
  const name = (seat: number): JSX.Element => <bdi data-own={seat === scene.frame.seat}>{nameAt(scene, seat)}</bdi>;
  return (
    <ul class="feed" data-hud="feed">
      {recent(scene, 'kill', FEED_SECONDS).slice(-FEED_LINES).reverse().map(({ id, age, attacker, victim }) => (
        <li key={id} style={{ opacity: clamp((FEED_SECONDS - age) * 2) }}>
          {attacker === null ? <bdi>{scene.texts.t('Storm')}</bdi> : name(attacker)}
          <Icon name={attacker === null ? 'whirl' : 'strike'} />
          {name(victim)}
        </li>
      ))}
    </ul>
  );
}
