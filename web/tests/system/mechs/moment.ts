/** One busy moment of Mechs, the same on every run, in a paused replay. */
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Tier } from '../../../src/sdk/view';
import { editedContent } from '../harness/content';
import { matchlock } from '../harness/programs';
import { scratchFolder } from '../harness/server';
import type { Tab } from '../harness/tab';

/** Ticks after a kill, when its fireball is half grown. */
const MID_BLAST = 12;

/** The flags of a server that lets a software renderer use a tier. */
export function allowing(tier: Tier, off: readonly string[] = []): string[] {
  const [flag = '', folder = ''] = editedContent([]);
  const rules = `rules = [{ gpus = ["SwiftShader"], tier = "${tier}", fps = 60, off = ${JSON.stringify(off)} }]\n`;
  writeFileSync(join(folder, 'services/devices.toml'), rules);
  return [flag, folder];
}

/** Shows the first kill of a match of bots, as the killer saw it. */
export async function showFirstKill(tab: Tab): Promise<void> {
  const file = join(scratchFolder(), 'battle.replay');
  execFileSync(matchlock(), ['simulate', '--seconds', '45', '--record', file]);
  const info = JSON.parse(execFileSync(matchlock(), ['replay', 'info', '--json', file], { encoding: 'utf8' }));
  const kill = info.highlights.find(({ name }: { name: string }) => name === 'kill');
  const moment = kill.tick + MID_BLAST;

  const { page } = tab;
  await tab.visit('Replays');
  await page.locator('input[type=file]').setInputFiles(file);
  await tab.press('Pause');
  await page.getByRole('combobox', { name: 'Player' }).selectOption(String(kill.seat));
  await page.getByRole('slider', { name: 'Time' }).fill(String((moment - info.first_tick) / info.tick_rate));
  await tab.until(({ tick, seat }) => tick === moment && seat === kill.seat);
  await tab.textured();
}
