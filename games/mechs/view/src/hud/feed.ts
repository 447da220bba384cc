import { add, Rows, setData, setNumber, setText } from './dom';
import { addIcon } from './icons';
import { killFeed } from './news';
import type { FeedLine } from './news';
import type { Panel } from './panel';

export function feed(root: HTMLElement): Panel {
  const lines = new Rows<FeedLine>(add(root, 'div', 'feed', 'kill-feed'), 'kill', (line) => {
    const killer = add(line, 'span', 'name');
    const showIcon = addIcon(line, 'cannon');
    const victim = add(line, 'span', 'name');
    return ({ kill, opacity }) => {
      setText(killer, kill.killer.name);
      setData(killer, 'side', kill.killer.side);
      showIcon(kill.look ?? 'bolt');
      setText(victim, kill.victim.name);
      setData(victim, 'side', kill.victim.side);
      setData(line, 'own', kill.killer.own || kill.victim.own);
      setNumber(line, 'strength', opacity);
    };
  });
  return ({ battle, flag }) => {
    lines.show(flag<boolean>('kill_feed', true) ? killFeed(battle.kills) : []);
  };
}
