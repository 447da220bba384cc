import { DirectionalLight, Fog, HemisphereLight, Vector3 } from 'three';
import type { Scene } from 'three';
import type { Settings } from './settings';

/** Towards the sun, which stands low and to one side, so that neither team looks into it. */
export const SUN = new Vector3(-0.72, 0.56, -0.41).normalize();
export const HAZE = 0xe6c9a8;

/** Lights the scene. One fixed shadow map covers all within `reach` of the middle, so shadows never crawl. */
export function addDaylight(scene: Scene, settings: Settings, reach: number): void {
  const sun = new DirectionalLight(0xffe2bd, 3.3);
  sun.position.copy(SUN).multiplyScalar(reach * 2);
  sun.castShadow = settings.shadowSize > 0;
  sun.shadow.mapSize.setScalar(settings.shadowSize);
  sun.shadow.bias = -0.0002;
  sun.shadow.normalBias = 900 / Math.max(1024, settings.shadowSize);
  sun.shadow.radius = 1.4;
  const rise = reach * SUN.y + 20;
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: rise, bottom: -rise, far: reach * 3.2 });

  // Without a light from the far side, every face in shade has the same colour and shapes go flat.
  const bounce = new DirectionalLight(0xb4ccff, 0.75);
  bounce.position.set(0.5, 0.3, 0.8);

  scene.add(sun, bounce, new HemisphereLight(0xa9c8f5, 0x9a7a58, 1.25));
  scene.fog = new Fog(HAZE, -60, 1250);
}
