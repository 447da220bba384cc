import { Mesh, MeshLambertMaterial, PlaneGeometry, SRGBColorSpace, Vector2 } from 'three';
import type { Material } from 'three';
import { SUN } from './daylight';
import type { Markings } from './markings';
import type { PackedTextures } from './packed-textures';
import { plainGround } from './plain';
import type { Settings } from './settings';

/** In metres: the side of the whole plain, and of one repeat of the sand or the paving. */
const PLAIN = 3600;
const TILE = 30;

const GRAIN_HEAD = `
  uniform sampler2D sand;
  uniform sampler2D paving;
  uniform sampler2D clouds;
  uniform float tiles;
  uniform vec2 sunward;

  vec3 grainAt(vec2 place, float sandy) {
    return mix(texture2D(paving, place).rgb, texture2D(sand, place).rgb, sandy);
  }
`;

/** What the markings paint grey is paved. Clouds, stretched over many tiles, hide the repeats. */
const GRAIN = `
  #include <map_fragment>
  float sandy = smoothstep(0.38, 0.62, 1.0 - diffuseColor.b / diffuseColor.r);
  vec3 grain = grainAt(vMapUv * tiles, sandy);
  diffuseColor.rgb *= grain * (1.4 + texture2D(clouds, vMapUv * 2.7).g);
  #ifdef RELIEF
    diffuseColor.rgb *= 1.0 + (grain.g - grainAt(vMapUv * tiles + sunward, sandy).g) * 2.2;
  #endif
`;

function litGround({ texture, span }: Markings, packed: PackedTextures, relief: boolean): Material {
  texture.colorSpace = SRGBColorSpace;
  texture.center.setScalar(0.5);
  texture.repeat.setScalar(PLAIN / span);
  const material = new MeshLambertMaterial({ map: texture });
  material.defines = relief ? { RELIEF: true } : {};
  material.onBeforeCompile = (shader): void => {
    for (const name of ['sand', 'paving', 'clouds'] as const) shader.uniforms[name] = { value: packed[name].texture };
    shader.uniforms.tiles = { value: span / TILE };
    shader.uniforms.sunward = { value: new Vector2(SUN.x, -SUN.z).setLength(0.07 / TILE) };
    shader.fragmentShader = GRAIN_HEAD + shader.fragmentShader.replace('#include <map_fragment>', GRAIN);
  };
  return material;
}

export function buildGround(markings: Markings, packed: PackedTextures, { lit, detailed }: Settings): Mesh {
  const { texture, span } = markings;
  const material = lit
    ? litGround(markings, packed, detailed)
    : plainGround({ markings: texture, sand: packed.sand.texture, repeat: PLAIN / span, tiles: span / TILE });
  const ground = new Mesh(new PlaneGeometry(PLAIN, PLAIN, 24, 24).rotateX(-Math.PI / 2), material);
  ground.receiveShadow = true;
  // Drawn after what stands on it, it shades only the pixels left over.
  ground.renderOrder = 1;
  return ground;
}
