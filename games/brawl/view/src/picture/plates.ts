/** The part of the HUD that moves with the world: names, health and damage. */
import { clamp, easeOut, scatter } from '../maths';
import { DANGER, GOLD, INK } from '../palette';
import { recent } from '../scene/scene';
import type { Fighter, Scene } from '../scene/scene';
import type { Pen } from './pen';

const BAR = 1.7;
const NUMBER_SECONDS = 0.8;

export function drawPlates(pen: Pen, scene: Scene, fighters: readonly Fighter[]): void {
  // Readable on a phone, and no larger on a wide screen.
  const pixelsAMetre = pen.context.canvas.clientWidth / (pen.most.x - pen.least.x);
  const scale = clamp(pixelsAMetre * Math.sqrt(1 / scene.zoom), 26, 36) / pixelsAMetre;
  for (const fighter of fighters) {
    const { position: { x, y }, radius, ghost } = fighter;
    const pose = { scale, alpha: ghost ? 0.4 : 1 };
    pen.at({ x, y: y - radius * 1.55 - 0.25 * scale }, pose, () => drawPlate(pen, scene, fighter));
  }
  if (scene.flag<boolean>('damage_numbers', true)) drawDamage(pen, scene, scale);
}

function drawDamage(pen: Pen, scene: Scene, scale: number): void {
  for (const { id, age, at, amount, attacker, victim } of recent(scene, 'hit', NUMBER_SECONDS)) {
    // The numbers of a whole crowd could not be read.
    if (scene.subject && ![attacker, victim].includes(scene.subject.seat)) continue;
    const progress = age / NUMBER_SECONDS;
    const spot = { x: at.x + (scatter(id) - 0.5) * 3 * easeOut(progress), y: at.y - 1.2 * easeOut(progress) };
    if (!pen.shows(spot, 2)) continue;
    pen.at(spot, { scale, alpha: 4 * (1 - progress) }, () => {
      const colour = victim === scene.subject?.seat ? '#ff8fa3' : GOLD;
      pen.text(amount > 0 ? String(amount) : scene.texts.t('Blocked'), { x: 0, y: 0 }, amount > 0 ? 0.7 : 0.45, colour);
    });
  }
}

function drawPlate(pen: Pen, { frame, own, ranking }: Scene, { seat, health, full_health, level }: Fighter): void {
  const share = clamp(health / full_health);
  const [left, isOwn] = [{ x: 0.25 - BAR / 2, y: 0 }, seat === own?.seat];
  pen.line(left, { x: left.x + BAR, y: 0 }).stroke(INK, 0.34);
  pen.line(left, { x: left.x + BAR * share, y: 0 }).stroke(isOwn ? '#5ef08a' : DANGER, 0.2);
  pen.disc(left.x - 0.3, 0, 0.3).fill(INK);
  pen.text(String(level), { x: left.x - 0.3, y: 0.02 }, 0.38);
  pen.text(frame.roster[seat]?.name ?? '', { x: 0, y: -0.55 }, 0.42, isOwn ? GOLD : 'white');
  const [leader] = ranking;
  if (leader?.seat !== seat || leader.xp === 0) return;
  pen.at({ x: 0, y: -0.9 }, {}, () => pen.figure('M-.35 0l-.1-.5l.27.2L0-.6l.18.3l.27-.2L.35 0z', GOLD, 0.07));
}
