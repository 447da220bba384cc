import { DirectionalLight, Fog, HemisphereLight, Vector3 } from 'three';
import type { Scene } from 'three';

/** Towards the sun, which stands low and to one side, so that neither team looks into it. */
export const SUN = new Vector3(-0.76, 0.56, 0.33).normalize();
export const HAZE = 0xe6c9a8;
/** The depths at which the haze begins and at which it hides everything. */
export const HAZE_RANGE = [-60, 1250] as const;

/** Lights the scene. One fixed shadow map covers all within `reach` of the middle, so shadows never crawl. */
export class Daylight {
  private readonly sun = new DirectionalLight(0xffe4c0, 3.7);
  private shadowSize = 0;

  constructor(scene: Scene, reach: number) {
    const { sun } = this;
    sun.position.copy(SUN).multiplyScalar(reach * 2);
    sun.shadow.bias = -0.0002;
    sun.shadow.radius = 1.4;
    const rise = reach * SUN.y + 20;
    Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: rise, bottom: -rise, far: reach * 3.2 });

    // Without a light from the far side, every face in shade has the same colour and shapes go flat.
    const bounce = new DirectionalLight(0xb4ccff, 1.1);
    bounce.position.set(0.6, 0.25, -0.75);

    scene.add(sun, bounce, new HemisphereLight(0xb4cdf5, 0xb09878, 1.6));
    scene.fog = new Fog(HAZE, ...HAZE_RANGE);
  }

  /** The side of the shadow map. Zero frees it. */
  setShadowSize(size: number): void {
    if (size === this.shadowSize) return;
    this.shadowSize = size;
    const { shadow } = this.sun;
    shadow.dispose();
    shadow.map = null;
    shadow.mapSize.setScalar(size);
    shadow.normalBias = 900 / Math.max(1024, size);
    this.sun.castShadow = size > 0;
  }
}
