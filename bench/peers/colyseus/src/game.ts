/** The workload of `bench/src/hosting/games/arena.rs`. It moves plain numbers, and fills the state once a tick. */
import { angle, Beacon, centimetres, Projectile, SEATS, TICK_RATE, UnitState, World } from './protocol.ts';
import { Random } from './random.ts';

/** In metres and seconds. */
const HALF_SIDE = 200;
const WALKING_SPEED = 8;
const DT = 1 / TICK_RATE;

const TICKS_BETWEEN_SHOTS = 10;
const FLIGHT_TICKS = 30;
const BEACONS = 5;

export class Game {
  readonly world = new World();
  readonly #random: Random;
  readonly #units: Unit[];
  readonly #beacons = Array.from({ length: BEACONS }, () => new Beacon());

  constructor(number: number) {
    this.#random = new Random(number);
    this.#units = Array.from({ length: SEATS }, (_, seat) => new Unit(seat, this.#random));
    this.world.units.push(...this.#units.map((unit) => unit.state));
    this.world.projectiles.push(...this.#units.flatMap((unit) => unit.projectiles));
    this.world.beacons.push(...this.#beacons);
  }

  step(tick: number): void {
    const random = this.#random;
    for (const unit of this.#units) {
      unit.walk(random);
      unit.change(random);
      unit.publish();
      if ((tick + unit.seat) % TICKS_BETWEEN_SHOTS === 0) unit.fire(tick);
    }
    for (const beacon of this.#beacons) {
      if (random.aboutEvery(10)) {
        beacon.owner = random.below(3);
        beacon.progress = random.below(256);
      }
    }
  }
}

class Unit {
  readonly seat: number;
  readonly state = new UnitState();
  /** A shot takes the instance of the one that ends on its tick, which is first here. */
  readonly projectiles = Array.from({ length: FLIGHT_TICKS / TICKS_BETWEEN_SHOTS }, () => new Projectile());
  #x: number;
  #z: number;
  #bodyYaw: number;
  #aimYaw: number;
  #aimPitch = 0;
  #turnRate: number;

  constructor(seat: number, random: Random) {
    this.seat = seat;
    this.#x = random.within(HALF_SIDE);
    this.#z = random.within(HALF_SIDE);
    this.#bodyYaw = random.within(Math.PI);
    this.#aimYaw = random.within(Math.PI);
    this.#turnRate = random.within(1.5);
    this.publish();
  }

  walk(random: Random): void {
    if (random.aboutEvery(1)) this.#turnRate = random.within(1.5);
    this.#bodyYaw += this.#turnRate * DT;
    const x = this.#x - Math.sin(this.#bodyYaw) * WALKING_SPEED * DT;
    const z = this.#z - Math.cos(this.#bodyYaw) * WALKING_SPEED * DT;
    if (Math.abs(x) > HALF_SIDE || Math.abs(z) > HALF_SIDE) {
      this.#bodyYaw += Math.PI;
    } else {
      this.#x = x;
      this.#z = z;
    }
  }

  change(random: Random): void {
    this.#aimYaw += random.within(0.03);
    this.#aimPitch = Math.min(Math.max(this.#aimPitch + random.within(0.015), -1), 1);
    if (random.aboutEvery(1)) this.state.health = (this.state.health - 1 - random.below(1999)) & 0xffff;
    if (random.aboutEvery(5)) this.state.ability = (this.state.ability + 1) % 4;
  }

  /** A field that is given the value it had is not sent. */
  publish(): void {
    const { state } = this;
    state.x = centimetres(this.#x);
    state.y = centimetres(terrain(this.#x, this.#z));
    state.z = centimetres(this.#z);
    state.bodyYaw = angle(this.#bodyYaw);
    state.aimYaw = angle(this.#aimYaw);
    state.aimPitch = angle(this.#aimPitch);
  }

  fire(tick: number): void {
    const { state } = this;
    const projectile = this.projectiles.shift();
    if (!projectile) throw new Error('A unit has no projectile to reuse.');
    this.projectiles.push(projectile);
    state.ammunition = (state.ammunition - 1) & 0xff;
    projectile.x = state.x;
    projectile.y = state.y;
    projectile.z = state.z;
    projectile.yaw = state.aimYaw;
    projectile.pitch = state.aimPitch;
    projectile.born = tick & 0xffff;
  }
}

function terrain(x: number, z: number): number {
  return 4 * (Math.sin(x * 0.05) + Math.sin(z * 0.04));
}
