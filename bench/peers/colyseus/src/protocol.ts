/** What crosses the wire. Positions are in centimetres, and angles in 4,096ths of a turn. */
import { schema, t, type SchemaType } from '@colyseus/schema';

export const ROOM = 'arena';
export const SEATS = 12;
export const TICK_RATE = 30;

/** The type of the one message, which holds three 32-bit floats. A number is shorter on the wire than a name. */
export const INPUT = 0;
export const AXES = 3;

export const UnitState = schema({
  x: t.int16(),
  y: t.int16(),
  z: t.int16(),
  bodyYaw: t.uint16(),
  aimYaw: t.uint16(),
  aimPitch: t.uint16(),
  health: t.uint16().default(0xffff),
  ammunition: t.uint8().default(0xff),
  ability: t.uint8().default(0),
}, 'Unit');
export type UnitState = SchemaType<typeof UnitState>;

/** Its place at any later tick follows from these, and so does its end. */
export const Projectile = schema({
  x: t.int16(),
  y: t.int16(),
  z: t.int16(),
  yaw: t.uint16(),
  pitch: t.uint16(),
  /** The low bits of the tick. */
  born: t.uint16(),
}, 'Projectile');
export type Projectile = SchemaType<typeof Projectile>;

export const Beacon = schema({
  owner: t.uint8().default(0),
  progress: t.uint8().default(0),
}, 'Beacon');
export type Beacon = SchemaType<typeof Beacon>;

export const World = schema({
  /** By seat. */
  units: t.array(UnitState),
  projectiles: t.array(Projectile),
  beacons: t.array(Beacon),
}, 'World');
export type World = SchemaType<typeof World>;

export function centimetres(metres: number): number {
  return Math.round(metres * 100);
}

export function angle(radians: number): number {
  return Math.round(radians / (2 * Math.PI) * 4096) & 4095;
}
