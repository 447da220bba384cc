/** The letters that the server writes by itself. */
import type { Letter, Services } from '../../../sdk/services';
import { languages, later, t } from '../../texts';

/** A title and a body for each code. */
const NOTICES = new Map<string, readonly [string, string]>([
  ['clan_invited', [later('A clan invites you'), later('You are invited to join {clan}.')]],
  ['clan_accepted', [later('Application accepted'), later('You are now a member of {clan}.')]],
  ['clan_rejected', [later('Application declined'), later('Your application to {clan} was declined.')]],
  ['clan_kicked', [later('Removed from your clan'), later('You were removed from {clan}.')]],
  ['clan_member', [later('A new role'), later('You are no longer an officer of {clan}.')]],
  ['clan_officer', [later('Promoted'), later('You are now an officer of {clan}.')]],
  ['clan_leader', [later('You lead your clan'), later('You now lead {clan}.')]],
  ['clan_disbanded', [later('Your clan has ended'), later('{clan} was disbanded.')]],
  ['season_ended', [later('Season {season} has ended'), later('You finished in {tier}, at rank {rank}.')]],
]);

/** The letter in the player's language, if it is a notice that the page knows. */
export function worded(letter: Letter, { leagues }: Services): Letter {
  const texts = NOTICES.get(letter.notice?.code ?? '');
  if (!texts) return letter;
  const { clan = '', tier: id = '', season, rank } = letter.notice?.values ?? {};
  const tier = t(leagues?.tiers.find((known) => known.id === id)?.name ?? id);
  const values = { clan, tier, season: Number(season), rank: Number(rank) };
  return { ...letter, title: t(texts[0], values), body: t(texts[1], values), language: languages.language };
}
