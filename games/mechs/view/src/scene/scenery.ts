import { InstancedMesh, LinearMipmapLinearFilter, LinearMipmapNearestFilter, Mesh, Scene } from 'three';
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
import type { Ground } from '../models/rig';
import { surfaceMaterial } from '../models/surface';
import { Daylight } from './daylight';
import { Flashes } from './flashes';
import { buildGround } from './ground';
import { buildHorizon } from './horizon';
import { Markings } from './markings';
import { Mechs } from './mechs';
import type { PackedTextures } from './packed-textures';
import { plainSurface } from './plain';
import type { Settings } from './settings';
import { Sky } from './sky';
import { buildSite } from './structures/site';
import type { Viewpoint } from './viewpoint';

/** With a shorter boom, the camera is as good as inside the mech. */
const SHORTEST_BOOM = 3;

/** All that the camera can see, built for one tier. Within the tier, it follows each frame's settings. */
export class Scenery {
  readonly scene = new Scene();
  private readonly textures: readonly Texture[];
  private readonly layers: Readonly<Record<'marks' | 'smoke' | 'glow', SpriteBatch>>;
  private readonly mechs: Mechs;
  private readonly flashes: Flashes;
  private readonly daylight: Daylight;
  private readonly markings: Markings;
  private readonly sky: Sky;
  private readonly ground: Ground;

  constructor(terrain: Terrain, settings: Settings, packed: PackedTextures) {
    const { lit, detailed } = settings;
    const atlas = spriteAtlas();
    this.markings = new Markings(terrain, settings.markingsSize);
    const tiles = [this.markings.texture, ...Object.values(packed).map(({ texture }) => texture)];
    for (const texture of tiles) {
      texture.anisotropy = settings.anisotropy;
      texture.minFilter = lit ? LinearMipmapLinearFilter : LinearMipmapNearestFilter;
    }
    this.textures = [...tiles, atlas];

    this.ground = (point): number => groundBelow(terrain, point);
    const surface = (map: Texture | null, glossy = false): Material =>
      lit ? surfaceMaterial(map, { glossy, relief: detailed }) : plainSurface(map);
    this.mechs = new Mechs(surface(packed.armour.texture, detailed), detailed, this.ground);
    this.layers = {
      marks: new SpriteBatch(atlas, 3, false),
      smoke: new SpriteBatch(atlas, 4, false),
      glow: new SpriteBatch(atlas, 5, true),
    };
    this.flashes = new Flashes(this.scene);
    this.daylight = new Daylight(this.scene, terrain.half * 1.42);
    this.sky = new Sky(packed.clouds.texture);
    this.scene.add(
      this.mechs.group,
      buildSite(terrain, surface(packed.wall.texture), detailed),
      buildGround(this.markings, packed, settings),
      buildHorizon(terrain.half * 1.45, surface(null)),
      this.sky.mesh,
      ...Object.values(this.layers).map((layer) => layer.mesh),
    );
  }

  arrange(battle: Battle, viewpoint: Viewpoint, { shadowSize, clouds, density, flashes }: Settings): void {
    this.daylight.setShadowSize(shadowSize);
    this.markings.paint(shadowSize === 0);
    this.sky.setClouds(clouds);

    const layers = Object.values(this.layers);
    const sprites = { ...this.layers, density };
    for (const layer of layers) layer.clear();
    const muzzles = this.mechs.draw(battle, viewpoint.boom < SHORTEST_BOOM ? (viewpoint.subject ?? null) : null);
    drawBattlefield(sprites, battle, this.ground, shadowSize > 0);
    for (const beacon of battle.beacons) drawBeacon(sprites, beacon, battle.seconds, viewpoint.position);
    drawAbilities(sprites, battle);
    drawGunfire(sprites, battle, muzzles);
    for (const layer of layers) layer.flush();
    this.flashes.setCount(flashes);
    this.flashes.draw(battle, muzzles, viewpoint.position);
  }

  /** Frees all that the GPU holds of it. Drawing it again, with any renderer, uploads it again. */
  unload(): void {
    this.scene.traverse((object) => {
      if (!(object instanceof Mesh)) return;
      const { geometry, material } = object as Mesh<BufferGeometry, Material>;
      geometry.dispose();
      material.dispose();
      if (object instanceof InstancedMesh) object.dispose();
    });
    for (const texture of this.textures) texture.dispose();
    this.daylight.setShadowSize(0);
  }
}
