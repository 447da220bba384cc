/** Labels that are pinned to places in the world. */
import type { Beacon, Hit, Unit } from '../battle/battle';
import { clamp, ease, fade, settle } from '../maths/curves';
import { distance, raised } from '../maths/vector';
import type { Point } from '../maths/vector';
import { crowdedOut } from './crowding';
import type { Box } from './crowding';
import { add, moveTo, Rows, setData, setNumber, setText } from './dom';
import { damageNumbers, metresText, NUMBER_SECONDS } from './news';
import type { Panel, Readout } from './panel';
import { beaconBadge } from './standings';

interface Pin<Item> {
  readonly item: Item;
  readonly x: number;
  readonly y: number;
  readonly metres: number;
}

/** Beyond this many metres, only the mech under the crosshair shows its pilot's name. */
const NAME_RANGE = 130;

function pin<Item>({ project, battle, viewpoint }: Readout, item: Item, at: Point): Pin<Item>[] {
  const place = project(at);
  return place ? [{ ...place, item, metres: distance((battle.own ?? viewpoint).position, at) }] : [];
}

/** About the HUD's font size in pixels, after `base.css`. Labels' sizes are estimated from it, not measured. */
function textSize({ shortSide }: Readout): number {
  return clamp(shortSide * 0.0225, 12.5, 24);
}

type Plate = Pin<{ unit: Unit; aimedAt: boolean; covered: boolean }> & { readonly name: string };

/** The mech under the crosshair comes first, and then the nearest. */
function platesOf(readout: Readout): Plate[] {
  const { units, own } = readout.battle;
  const plates = units.filter(({ pilot }) => !pilot.own).flatMap((unit) => {
    const [aimedAt, covered] = [unit.id === readout.target?.id, readout.covered(unit)];
    // A hidden enemy is on the minimap. Its bar, floating on a wall, would invite shots at the wall.
    if (own && covered && !aimedAt && !unit.ghost && unit.pilot.side === 'foe') return [];
    return pin(readout, { unit, aimedAt, covered }, raised(unit.position, unit.chassis.height + 1.5)).map((pinned) => {
      const isNamed = aimedAt || (pinned.metres < NAME_RANGE && (!covered || unit.ghost));
      return { ...pinned, name: isNamed ? unit.pilot.name : '' };
    });
  });
  const rank = ({ item, metres }: Plate): number => (item.aimedAt ? -1 : metres);
  return plates.sort((first, second) => rank(first) - rank(second));
}

function plateBox({ x, y, name }: Plate, em: number): Box {
  const height = (name ? 1.5 : 0.5) * em;
  return { x, y: y - height / 2, width: clamp(name.length * 0.45, 3, 8) * em, height };
}

type Placed<Label> = Label & { readonly crowded: boolean };

function namePlates(root: HTMLElement): Rows<Placed<Plate>> {
  return new Rows(add(root, 'div', '', 'name-plates'), 'name-plate pinned', (plate) => {
    const name = add(plate, 'div', 'name');
    const bar = add(plate, 'div', 'bar');
    return (pinned) => {
      const { unit, aimedAt, covered } = pinned.item;
      moveTo(plate, pinned);
      setText(name, pinned.name);
      setData(plate, 'side', unit.pilot.side);
      setData(plate, 'covered', covered);
      setData(plate, 'crowded', pinned.crowded);
      setData(plate, 'ghost', unit.ghost);
      setNumber(plate, 'nearness', aimedAt ? 1 : clamp(1.2 - pinned.metres / 220));
      setNumber(bar, 'share', unit.health / unit.chassis.health);
    };
  });
}

/** Above the roofs from afar, and lower from close by, where it would climb into the teams' bars. */
function markerPlace({ at }: Beacon, camera: Point): Point {
  return raised(at, clamp(10 + distance(at, camera) * 0.13, 0, 32));
}

type Marker = Pin<Beacon> & Pick<Readout, 'texts'>;

/** The nearest comes first. */
function markersOf(readout: Readout): Marker[] {
  const { own, lesson } = readout.battle;
  // A lesson points at one thing.
  const beacons = lesson ? [] : readout.battle.beacons;
  return beacons
    .filter(({ at, radius }) => !own || distance(at, own.position) > radius)
    .flatMap((beacon) => pin(readout, beacon, markerPlace(beacon, readout.viewpoint.position)))
    .map((pinned) => ({ ...pinned, texts: readout.texts }))
    .sort((first, second) => first.metres - second.metres);
}

function beaconMarkers(root: HTMLElement): Rows<Placed<Marker>> {
  return new Rows(add(root, 'div'), 'beacon-marker pinned', (marker) => {
    const showBadge = beaconBadge(add(marker, 'div', 'badge'));
    const range = add(marker, 'div', 'small');
    return (pinned) => {
      moveTo(marker, pinned);
      showBadge(pinned.item);
      setText(range, metresText(pinned.metres, pinned.texts));
      setData(marker, 'crowded', pinned.crowded);
    };
  });
}

/** Beacons' markers and mechs' name plates. Where they meet, a plate loses its name and a marker fades. */
export function labels(root: HTMLElement): Panel {
  const [markerRows, plateRows] = [beaconMarkers(root), namePlates(root)];
  return (readout) => {
    const [plates, markers, em] = [platesOf(readout), markersOf(readout), textSize(readout)];
    const nameless = crowdedOut(plates.filter(({ name }) => name), (plate) => plateBox(plate, em));
    const taken = plates.map((plate) => plateBox(nameless.has(plate) ? { ...plate, name: '' } : plate, em));
    const faded = crowdedOut(markers, ({ x, y }) => ({ x, y, width: 2 * em, height: 2.6 * em }), taken);
    // The last row is drawn on top.
    plateRows.show(plates.map((plate) => ({ ...plate, crowded: nameless.has(plate) })).reverse());
    markerRows.show(markers.map((marker) => ({ ...marker, crowded: faded.has(marker) })).reverse());
  };
}

export function damageMarkers(root: HTMLElement): Panel {
  const numbers = new Rows<Pin<Hit>>(add(root, 'div'), 'damage pinned', (number) => ({ item, x, y }) => {
    moveTo(number, { x: x + 64, y: y - 30 - settle(item.age / NUMBER_SECONDS) * 36 });
    setText(number, Math.round(item.damage));
    setData(number, 'critical', item.critical);
    setNumber(number, 'strength', ease(NUMBER_SECONDS, NUMBER_SECONDS / 2, item.age));
    setNumber(number, 'punch', fade(item.age, 0.15));
  });
  return (readout) => {
    const hits = readout.flag<boolean>('damage_numbers', true) ? damageNumbers(readout.battle.hits) : [];
    numbers.show(hits.flatMap((hit) => pin(readout, hit, hit.at)));
  };
}
