import { ABILITY_STYLE } from 'matchlock/ability';
import type { Terrain } from '../battle/terrain';
import { abilities } from './abilities';
import { announcer, countdown } from './announcer';
import { armament } from './armament';
import { cornerButtons, thumbControls } from './buttons';
import { add, setAttribute, setData, setText } from './dom';
import { feed } from './feed';
import { lessonPrompt, waypointMarker } from './guidance';
import { hangar } from './hangar';
import { damageMarkers, labels } from './markers';
import { minimap } from './minimap';
import type { Panel } from './panel';
import { crosshair, damageWarnings, lockBrackets } from './reticle';
import { scoreboard } from './scoreboard';
import { standings } from './standings';
import abilityCards from './styles/abilities.css?inline';
import base from './styles/base.css?inline';
import guidance from './styles/guidance.css?inline';
import instruments from './styles/instruments.css?inline';
import languages from './styles/languages.css?inline';
import overlays from './styles/overlays.css?inline';
import sights from './styles/sights.css?inline';
import touch from './styles/touch.css?inline';
import watching from './styles/watching.css?inline';
import { TYPEFACE } from './typeface';
import { vitals } from './vitals';

/** Builds the whole HUD, from back to front. */
export function buildHud(root: HTMLElement, terrain: Terrain): Panel {
  const styles = [ABILITY_STYLE, base, instruments, abilityCards, sights, overlays, guidance, touch, watching];
  setText(add(root, 'style'), [TYPEFACE, ...styles, languages].join('\n'));
  const screen = add(root, 'div', 'screen');
  const safeArea = add(root, 'div', 'safe-area');
  const panels = [
    ...[damageWarnings, labels, lockBrackets, damageMarkers, crosshair].map((make) => make(screen)),
    waypointMarker(screen),
    minimap(safeArea, terrain),
    ...[standings, feed, vitals, armament, abilities, thumbControls].map((make) => make(safeArea)),
    ...[announcer, countdown, lessonPrompt, hangar, scoreboard, cornerButtons].map((make) => make(safeArea)),
  ];
  return (readout) => {
    setAttribute(root, 'lang', readout.texts.language);
    setData(root, 'direction', readout.texts.direction);
    for (const panel of panels) panel(readout);
  };
}
