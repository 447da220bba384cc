/** A fighter's buttons, and the skills that it may choose among. */
import type { Device, Texts } from 'matchlock/view';
import type { ComponentChildren, JSX } from 'preact';
import { CHOICES, SKILLS } from '../controls/actions';
import type { Action } from '../controls/actions';
import { clamp } from '../maths';
import { since } from '../scene/scene';
import type { Fighter, Scene } from '../scene/scene';
import { Icon } from './icon';

interface Props {
  readonly scene: Scene;
  readonly fighter: Fighter;
  /** Null where nobody is at the controls. */
  readonly device: Device | null;
}

interface Keys {
  readonly strike: string;
  readonly skills: readonly string[];
  readonly choices: readonly string[];
}

function keysOf(device: Device | null, { tc }: Texts): Keys | null {
  if (device === 'keyboard') return { strike: tc('key', 'Space'), skills: ['Q', 'E', 'R'], choices: ['1', '2', '3'] };
  return device === 'gamepad' ? { strike: 'A', skills: ['X', 'Y', 'B'], choices: ['←', '↑', '→'] } : null;
}

function Key({ name }: { name: string | undefined }): JSX.Element | null {
  return name ? <kbd>{name}</kbd> : null;
}

interface RoundProps {
  readonly label: string;
  readonly action: Action | undefined;
  readonly colour: string;
  /** The share of its cooldown that is left. */
  readonly wait: number;
  readonly children: ComponentChildren;
}

function Round({ label, action, colour, wait, children }: RoundProps): JSX.Element {
  const style = { '--colour': colour, '--wait': clamp(wait).toFixed(2) };
  return (
    <div class="round" role="button" aria-label={label} data-action={action} data-waiting={wait > 0} style={style}>
      {children}
    </div>
  );
}

export function Buttons({ scene, fighter, device }: Props): JSX.Element {
  const [{ content, frame, texts: { t } }, keys] = [scene, keysOf(device, scene.texts)];
  const recovery = 1 - since(scene, fighter, fighter.struck) / content.rules.strike.cooldown;
  return (
    <div class="buttons">
      {fighter.skills.map(({ skill: index, rank, ready }, slot) => {
        const skill = rank > 0 ? content.skills.list[index] : undefined;
        if (!skill) return <div key={slot} class="round empty" />;
        const [label, wait] = [t(skill.name), (ready - fighter.drawnAt) / frame.tickRate];
        return (
          <Round key={slot} label={label} action={SKILLS[slot]} colour={skill.colour} wait={wait / skill.cooldown}>
            {wait > 0 ? <b>{Math.ceil(wait)}</b> : <Icon name={skill.icon} />}
            <span class="pips">{Array.from({ length: rank }, (_, pip) => <i key={pip} />)}</span>
            <Key name={keys?.skills[slot]} />
          </Round>
        );
      })}
      <Round label={t('Strike')} action="strike" colour="#ff8a8a" wait={recovery}>
        <Icon name="strike" />
        <Key name={keys?.strike} />
      </Round>
    </div>
  );
}

export function Offer({ scene, fighter: { offer, skills }, device }: Props): JSX.Element | null {
  if (offer.count === 0) return null;
  const { t, tn } = scene.texts;
  return (
    <div class="offer" data-hud="offer">
      <p>{offer.owed > 1 ? tn('Pick {count} skill', 'Pick {count} skills', offer.owed) : t('Pick a skill')}</p>
      {offer.skills.slice(0, offer.count).map((index, place) => {
        const skill = scene.content.skills.list[index];
        const known = skills.find((slot) => slot.rank > 0 && slot.skill === index);
        return skill && (
          <div key={place} class="card" role="button" data-action={CHOICES[place]} style={{ '--colour': skill.colour }}>
            <span class="badge"><Icon name={skill.icon} /></span>
            <strong>{t(skill.name)}</strong>
            <em>{known ? t('Rank {rank}', { rank: known.rank + 1 }) : t('New')}</em>
            <small>{t(skill.description)}</small>
            <Key name={keysOf(device, scene.texts)?.choices[place]} />
          </div>
        );
      })}
    </div>
  );
}
