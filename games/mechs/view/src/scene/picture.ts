import type { Stage } from 'matchlock/view';
import { ACESFilmicToneMapping, PerspectiveCamera, Vector3, WebGLRenderer } from 'three';
import type { Battle } from '../battle/battle';
import type { Terrain } from '../battle/terrain';
import type { Point } from '../maths/vector';
import { packedTextures } from './packed-textures';
import { Scenery } from './scenery';
import { pixelRatio, settingsOf } from './settings';
import type { Settings } from './settings';
import { shake } from './viewpoint';
import type { Viewpoint } from './viewpoint';

/** The place of a point on the screen in CSS pixels, or null if it is out of view. */
export type Projection = (point: Point) => { readonly x: number; readonly y: number } | null;

const FIELD_OF_VIEW = 55;
/** A narrower screen than this sees more above and below, instead of less to each side. */
const NARROWEST_ASPECT = 0.95;

/** The 3D picture, on a canvas of its own in `holder`. It follows the stage's quality and assets. */
export class Picture {
  private readonly camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 1.5, 2500);
  private readonly packed = packedTextures();
  private settings: Settings;
  private renderer: WebGLRenderer;
  private scenery: Scenery;
  private size = { width: 0, height: 0, ratio: 0 };

  constructor(
    private readonly holder: HTMLElement,
    private readonly terrain: Terrain,
    private readonly stage: Pick<Stage, 'quality' | 'assets'>,
  ) {
    this.settings = settingsOf(stage.quality);
    this.renderer = openRenderer(holder, this.settings);
    this.scenery = new Scenery(terrain, this.settings, this.packed);
    // Decoding starts now, while the first frame is still on its way.
    this.updateTextures();
  }

  draw(battle: Battle, viewpoint: Viewpoint): void {
    this.adopt(settingsOf(this.stage.quality));
    this.updateTextures();
    this.fit();
    this.camera.zoom = Math.min(1, this.camera.aspect / NARROWEST_ASPECT) * (viewpoint.zoom ?? 1);
    this.camera.updateProjectionMatrix();
    const tremor = shake(battle, viewpoint.position);
    this.camera.position.copy(viewpoint.position);
    this.camera.rotation.set(viewpoint.pitch, viewpoint.yaw, 0, 'YXZ');
    this.camera.translateX(Math.sin(battle.seconds * 71) * tremor).translateY(Math.sin(battle.seconds * 53) * tremor);

    this.scenery.arrange(battle, viewpoint, this.settings);
    this.renderer.info.reset();
    this.renderer.render(this.scenery.scene, this.camera);
  }

  /** Of the last frame, shadows included. */
  get drawCalls(): number {
    return this.renderer.info.render.calls;
  }

  /** Whether a texture is about to be replaced. */
  get decoding(): boolean {
    return Object.values(this.packed).some(({ decoding }) => decoding);
  }

  get shortSide(): number {
    return Math.min(this.size.width, this.size.height);
  }

  readonly project: Projection = (point) => {
    const { x, y, z } = new Vector3().copy(point).project(this.camera);
    if (Math.abs(z) > 1 || Math.abs(x) > 1.1 || Math.abs(y) > 1.1) return null;
    return { x: ((1 + x) / 2) * this.size.width, y: ((1 - y) / 2) * this.size.height };
  };

  dispose(): void {
    this.scenery.unload();
    for (const texture of Object.values(this.packed)) texture.dispose();
    closeRenderer(this.renderer);
  }

  private adopt(settings: Settings): void {
    const before = this.settings;
    this.settings = settings;
    if (settings.tier !== before.tier) {
      this.scenery.unload();
      this.scenery = new Scenery(this.terrain, settings, this.packed);
    }
    // A context keeps the anti-aliasing that it was made with. A target with samples would cost a copy in every frame.
    if (settings.antialias !== before.antialias) {
      const renderer = openRenderer(this.holder, settings);
      this.scenery.unload();
      closeRenderer(this.renderer);
      this.renderer = renderer;
      this.size.ratio = 0;
    }
  }

  private updateTextures(): void {
    for (const texture of Object.values(this.packed)) texture.update(this.stage.assets);
  }

  private fit(): void {
    const width = Math.max(1, this.holder.clientWidth);
    const height = Math.max(1, this.holder.clientHeight);
    const ratio = pixelRatio(this.settings, width, height, devicePixelRatio);
    if (width === this.size.width && height === this.size.height && ratio === this.size.ratio) return;
    this.size = { width, height, ratio };
    this.renderer.setDrawingBufferSize(width, height, ratio);
    this.camera.aspect = width / height;
  }
}

function openRenderer(holder: HTMLElement, { antialias }: Settings): WebGLRenderer {
  const renderer = new WebGLRenderer({ antialias, powerPreference: 'high-performance' });
  renderer.toneMapping = ACESFilmicToneMapping;
  // It costs nothing while no light casts a shadow.
  renderer.shadowMap.enabled = true;
  // Reset by hand, the count of draw calls takes in the shadow pass.
  renderer.info.autoReset = false;
  holder.append(renderer.domElement);
  return renderer;
}

function closeRenderer(renderer: WebGLRenderer): void {
  renderer.domElement.remove();
  renderer.dispose();
  // A browser keeps only a few contexts, and warns when it has to drop one that an earlier match left.
  renderer.forceContextLoss();
}
