/** Labels that are pinned to places in the world. */
import type { Beacon, Hit, Unit } from '../battle/battle';
import { clamp, ease, fade, settle } from '../maths/curves';
import { distance, raised } from '../maths/vector';
import type { Point } from '../maths/vector';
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

export function namePlates(root: HTMLElement): Panel {
  type Plate = Pin<{ unit: Unit; aimedAt: boolean; covered: boolean }>;
  const plates = new Rows<Plate>(add(root, 'div', '', 'name-plates'), 'name-plate pinned', (plate) => {
    const name = add(plate, 'div', 'name');
    const bar = add(plate, 'div', 'bar');
    return (pinned) => {
      const { unit, aimedAt, covered } = pinned.item;
      moveTo(plate, pinned);
      setText(name, aimedAt || (pinned.metres < NAME_RANGE && (!covered || unit.ghost)) ? unit.pilot.name : '');
      setData(plate, 'side', unit.pilot.side);
      setData(plate, 'covered', covered);
      setData(plate, 'ghost', unit.ghost);
      setNumber(plate, 'nearness', aimedAt ? 1 : clamp(1.2 - pinned.metres / 220));
      setNumber(bar, 'share', unit.health / unit.chassis.health);
    };
  });
  return (readout) => {
    const { units, own } = readout.battle;
    const others = units.filter(({ pilot }) => !pilot.own);
    plates.show(
      others.flatMap((unit) => {
        const item = { unit, aimedAt: unit.id === readout.target?.id, covered: readout.covered(unit) };
        // A hidden enemy is on the minimap. Its bar, floating on a wall, would invite shots at the wall.
        if (own && item.covered && !item.aimedAt && !unit.ghost && unit.pilot.side === 'foe') return [];
        return pin(readout, item, raised(unit.position, unit.chassis.height + 1.5));
      }),
    );
  };
}

/** Above the roofs from afar, and lower from close by, where it would climb into the teams' bars. */
function markerPlace({ at }: Beacon, camera: Point): Point {
  return raised(at, clamp(10 + distance(at, camera) * 0.13, 0, 32));
}

export function beaconMarkers(root: HTMLElement): Panel {
  type Marker = Pin<Beacon> & Pick<Readout, 'texts'>;
  const markers = new Rows<Marker>(add(root, 'div'), 'beacon-marker pinned', (marker) => {
    const showBadge = beaconBadge(add(marker, 'div', 'badge'));
    const range = add(marker, 'div', 'small');
    return (pinned) => {
      moveTo(marker, pinned);
      showBadge(pinned.item);
      setText(range, metresText(pinned.metres, pinned.texts));
    };
  });
  return (readout) => {
    const { own, lesson } = readout.battle;
    // A lesson points at one thing.
    const beacons = lesson ? [] : readout.battle.beacons;
    const elsewhere = beacons.filter(({ at, radius }) => !own || distance(at, own.position) > radius);
    const pins = elsewhere.flatMap((beacon) => pin(readout, beacon, markerPlace(beacon, readout.viewpoint.position)));
    markers.show(pins.map((pinned) => ({ ...pinned, texts: readout.texts })));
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
