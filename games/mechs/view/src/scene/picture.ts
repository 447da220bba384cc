import { ACESFilmicToneMapping, Mesh, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from 'three';
import type { BufferGeometry, Material, Texture } from 'three';
import type { Battle } from '../battle/battle';
import { groundBelow } from '../battle/terrain';
import type { Terrain } from '../battle/terrain';
import { drawAbilities } from '../effects/abilities';
import { spriteAtlas } from '../effects/atlas';
import { drawBattlefield } from '../effects/battlefield';
import { drawBeacon } from '../effects/beacons';
import { drawGunfire } from '../effects/gunfire';
import { SpriteBatch } from '../effects/sprite-batch';
import type { Point } from '../maths/vector';
import type { Ground } from '../models/rig';
import { surfaceMaterial } from '../models/surface';
import { addDaylight } from './daylight';
import { Flashes } from './flashes';
import { buildGround, groundTexture } from './ground';
import { buildHorizon } from './horizon';
import { Mechs } from './mechs';
import { plainSurface } from './plain';
import { pixelRatio } from './settings';
import type { Settings } from './settings';
import { buildSky } from './sky';
import { buildSite } from './structures/site';
import { grainTexture, platingTexture } from './textures';
import { shake } from './viewpoint';
import type { Viewpoint } from './viewpoint';

/** The place of a point on the screen in CSS pixels, or null if it is out of view. */
export type Projection = (point: Point) => { readonly x: number; readonly y: number } | null;

const FIELD_OF_VIEW = 55;
/** A narrower screen than this sees more above and below, instead of less to each side. */
const NARROWEST_ASPECT = 0.95;
/** With a shorter boom, the camera is as good as inside the mech. */
const SHORTEST_BOOM = 3;

/** The 3D picture. */
export class Picture {
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 1.5, 2500);
  private readonly textures: Texture[];
  private readonly layers: Readonly<Record<'marks' | 'smoke' | 'glow', SpriteBatch>>;
  private readonly mechs: Mechs;
  private readonly flashes: Flashes;
  private readonly ground: Ground;
  private size = { width: 0, height: 0 };

  constructor(
    private readonly canvas: HTMLCanvasElement,
    terrain: Terrain,
    private readonly settings: Settings,
  ) {
    const { antialias, detailed, textureSize } = settings;
    this.renderer = new WebGLRenderer({ canvas, antialias, powerPreference: 'high-performance' });
    this.renderer.toneMapping = ACESFilmicToneMapping;
    this.renderer.shadowMap.enabled = settings.shadowSize > 0;
    // Reset by hand, the count of draw calls takes in the shadow pass.
    this.renderer.info.autoReset = false;

    const plating = platingTexture(textureSize);
    const grain = grainTexture(textureSize);
    const markings = groundTexture(terrain, settings);
    const atlas = spriteAtlas();
    this.textures = [plating, grain, markings, atlas];
    for (const texture of [plating, grain, markings]) texture.anisotropy = settings.anisotropy;

    this.ground = (point): number => groundBelow(terrain, point);
    const surface = (map: Texture | null, glossy: boolean): Material =>
      detailed ? surfaceMaterial(map, glossy) : plainSurface();
    this.mechs = new Mechs(surface(plating, true), detailed, this.ground);
    this.layers = {
      marks: new SpriteBatch(atlas, 3, false),
      smoke: new SpriteBatch(atlas, 4, false),
      glow: new SpriteBatch(atlas, 5, true),
    };
    this.flashes = new Flashes(this.scene, settings.flashes);
    addDaylight(this.scene, settings, terrain.half * 1.42);
    this.scene.add(
      this.mechs.group,
      buildSite(terrain, surface(plating, false), detailed),
      buildGround(terrain, markings, detailed ? grain : null),
      buildHorizon(terrain.half * 1.45, surface(null, false)),
      buildSky(grain, detailed),
      ...Object.values(this.layers).map((layer) => layer.mesh),
    );
  }

  draw(battle: Battle, viewpoint: Viewpoint): void {
    this.fit();
    this.camera.zoom = Math.min(1, this.camera.aspect / NARROWEST_ASPECT) * (viewpoint.zoom ?? 1);
    this.camera.updateProjectionMatrix();
    const tremor = shake(battle, viewpoint.position);
    this.camera.position.copy(viewpoint.position);
    this.camera.rotation.set(viewpoint.pitch, viewpoint.yaw, 0, 'YXZ');
    this.camera.translateX(Math.sin(battle.seconds * 71) * tremor).translateY(Math.sin(battle.seconds * 53) * tremor);

    const layers = Object.values(this.layers);
    const sprites = { ...this.layers, density: this.settings.density };
    for (const layer of layers) layer.clear();
    const muzzles = this.mechs.draw(battle, viewpoint.boom < SHORTEST_BOOM ? (viewpoint.subject ?? null) : null);
    drawBattlefield(sprites, battle, this.ground, this.settings.shadowSize > 0);
    for (const beacon of battle.beacons) drawBeacon(sprites, beacon, battle.seconds, viewpoint.position);
    drawAbilities(sprites, battle);
    drawGunfire(sprites, battle, muzzles);
    for (const layer of layers) layer.flush();
    this.flashes.draw(battle, muzzles, viewpoint.position);

    this.renderer.info.reset();
    this.renderer.render(this.scene, this.camera);
  }

  /** Of the last frame, shadows included. */
  get drawCalls(): number {
    return this.renderer.info.render.calls;
  }

  readonly project: Projection = (point) => {
    const { x, y, z } = new Vector3().copy(point).project(this.camera);
    if (Math.abs(z) > 1 || Math.abs(x) > 1.1 || Math.abs(y) > 1.1) return null;
    return { x: ((1 + x) / 2) * this.size.width, y: ((1 - y) / 2) * this.size.height };
  };

  dispose(): void {
    this.scene.traverse((object) => {
      if (!(object instanceof Mesh)) return;
      const { geometry, material } = object as Mesh<BufferGeometry, Material>;
      geometry.dispose();
      material.dispose();
    });
    for (const texture of this.textures) texture.dispose();
    this.renderer.dispose();
    // A browser keeps only a few contexts, and warns when it has to drop one that an earlier match left.
    this.renderer.forceContextLoss();
  }

  private fit(): void {
    const width = Math.max(1, this.canvas.clientWidth);
    const height = Math.max(1, this.canvas.clientHeight);
    if (width === this.size.width && height === this.size.height) return;
    this.size = { width, height };
    this.renderer.setDrawingBufferSize(width, height, pixelRatio(this.settings, width, height, devicePixelRatio));
    this.camera.aspect = width / height;
  }
}
