/** Moves a replay's camera. It runs on real time, whatever the match's time does. */
import type { Camera, Cameras, Eye, Gaze } from '../view';

/** What the watcher asks for. Each is in shares of the screen's height, or of a second at full speed. */
export interface Steering {
  /** A drag to the right and downwards. */
  readonly turn?: readonly [number, number];
  /** To the right, ahead and upwards. */
  readonly fly?: readonly [number, number, number];
  /** Each one doubles the size of things. */
  readonly near?: number;
}

const RADIANS_A_SCREEN = 2.4;
const STEEPEST = 1.5;
const [FARTHEST, NEAREST] = [0.25, 8];
const FOLLOWING_PITCH = -0.4;
/** The seconds of flight that stand in for a doubling in size. */
const DOLLY = 0.6;

export class Rig {
  private gaze: Gaze = { yaw: 0, pitch: 0, zoom: 1 };
  private position = { x: 0, y: 0, z: 0 };

  constructor(private readonly cameras: Cameras) {}

  /** Starts a camera from where the view's last one was, so that the picture does not jump. */
  start(type: Camera['type'], eye: Eye | undefined): void {
    const { yaw, pitch, zoom } = eye ?? this.gaze;
    const isSolid = this.cameras.space === 'solid';
    this.gaze = type === 'follow' ? { yaw, pitch: isSolid ? FOLLOWING_PITCH : pitch, zoom: 1 } : { yaw, pitch, zoom };
    this.position = { ...(eye?.position ?? this.position) };
  }

  camera(type: Camera['type'], seat: number | null): Camera {
    if (type === 'free') return { type, ...this.gaze, position: this.position };
    return type === 'follow' && seat !== null ? { type, seat, ...this.gaze } : { type: 'own' };
  }

  steer(type: Camera['type'], { turn: [across, down] = [0, 0], fly = [0, 0, 0], near = 0 }: Steering): void {
    const [right, ahead, up] = fly;
    if (type === 'own') return;
    if (this.cameras.space === 'flat') {
      const reach = type === 'free' ? this.cameras.speed / this.gaze.zoom : 0;
      this.move((right - across) * reach, (-ahead - down) * reach, 0);
      this.zoom(near - up);
    } else if (type === 'follow') {
      this.turn(across - right, down + ahead);
      this.zoom(near - up);
    } else {
      this.turn(across, down);
      this.fly(right, ahead + near * DOLLY, up);
    }
  }

  private turn(across: number, down: number): void {
    const { yaw, pitch, zoom } = this.gaze;
    const tilted = clamp(pitch - down * RADIANS_A_SCREEN, -STEEPEST, STEEPEST);
    this.gaze = { yaw: yaw - across * RADIANS_A_SCREEN, pitch: tilted, zoom };
  }

  private zoom(doublings: number): void {
    this.gaze = { ...this.gaze, zoom: clamp(this.gaze.zoom * 2 ** doublings, FARTHEST, NEAREST) };
  }

  private fly(right: number, ahead: number, up: number): void {
    const [{ yaw, pitch }, { speed }] = [this.gaze, this.cameras];
    const level = ahead * Math.cos(pitch);
    this.move(
      (right * Math.cos(yaw) - level * Math.sin(yaw)) * speed,
      (up + ahead * Math.sin(pitch)) * speed,
      (-right * Math.sin(yaw) - level * Math.cos(yaw)) * speed,
    );
  }

  private move(x: number, y: number, z: number): void {
    this.position = { x: this.position.x + x, y: this.position.y + y, z: this.position.z + z };
  }
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
