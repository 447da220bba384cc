/**
 * The materials of the lowest tier. Faces are flat, so light, tone and haze can all be worked out for each vertex,
 * which leaves each pixel only its texture to read. That is what counts where WebGL runs in software.
 */
import { Color, ShaderMaterial } from 'three';
import type { IUniform, Material, Texture } from 'three';
import { HAZE, HAZE_RANGE, SUN } from './daylight';

const PROJECT = `
  uniform vec2 hazeRange;

  /* Places the vertex, and returns how much haze lies before it. */
  float project(vec4 place) {
    vec4 seen = viewMatrix * place;
    gl_Position = projectionMatrix * seen;
    return smoothstep(hazeRange.x, hazeRange.y, -seen.z);
  }
`;

const SURFACE_VERTEX = `
  uniform vec3 sun;
  uniform vec3 haze;
  attribute vec2 finish;
  #ifdef USE_INSTANCING
    attribute vec3 paint;
    attribute vec2 wear;
  #endif
  varying vec3 vColour;
  varying vec3 vHaze;
  varying vec2 vUv;
  ${PROJECT}

  void main() {
    vec3 albedo = color.rgb;
    vec3 shine = albedo * finish.y;
    mat4 placement = modelMatrix;
    #ifdef USE_INSTANCING
      placement = instanceMatrix;
      albedo *= mix(vec3(1.0), paint, finish.x);
      shine = albedo * finish.y * (1.0 - wear.x) + wear.y * vec3(1.0, 0.5, 0.2);
      albedo = mix(albedo, 0.035 + albedo * 0.08, wear.x);
    #endif
    vec3 facing = normalize(mat3(placement) * normal);
    vec3 sky = vec3(0.3, 0.33, 0.42) * (1.0 + facing.y * 0.25 - facing.z * 0.2);
    vec3 light = albedo * (sky + vec3(1.25, 1.0, 0.72) * max(dot(facing, sun), 0.0)) + shine;
    float hazy = project(placement * vec4(position, 1.0));
    vColour = sqrt(light / (0.85 + light * 0.5)) * (1.0 - hazy);
    vHaze = haze * hazy;
    vUv = uv;
  }
`;

const SURFACE_FRAGMENT = `
  uniform sampler2D tile;
  varying vec3 vColour;
  varying vec3 vHaze;
  varying vec2 vUv;

  void main() {
    vec3 colour = vColour;
    #ifdef TILED
      colour *= 0.45 + texture2D(tile, vUv).rgb * 0.7;
    #endif
    gl_FragColor = vec4(colour + vHaze, 1.0);
  }
`;

const GROUND_VERTEX = `
  uniform float repeat;
  varying vec2 vUv;
  varying float vHaze;
  ${PROJECT}

  void main() {
    vUv = (uv - 0.5) * repeat + 0.5;
    vHaze = project(vec4(position, 1.0));
  }
`;

const GROUND_FRAGMENT = `
  uniform sampler2D markings;
  uniform sampler2D sand;
  uniform float tiles;
  uniform vec3 haze;
  varying vec2 vUv;
  varying float vHaze;

  void main() {
    vec3 colour = texture2D(markings, vUv).rgb * (0.68 + texture2D(sand, vUv * tiles).rgb * 0.8);
    gl_FragColor = vec4(mix(colour, haze, vHaze), 1.0);
  }
`;

function daylight(): Record<string, IUniform> {
  const haze = new Color(HAZE).convertLinearToSRGB();
  return { sun: { value: SUN }, haze: { value: haze }, hazeRange: { value: HAZE_RANGE } };
}

/** For all that a `Kit` builds. */
export function plainSurface(tile: Texture | null): Material {
  return new ShaderMaterial({
    uniforms: { ...daylight(), tile: { value: tile } },
    defines: { TILED: tile !== null },
    vertexShader: SURFACE_VERTEX,
    fragmentShader: SURFACE_FRAGMENT,
    vertexColors: true,
  });
}

interface GroundLook {
  readonly markings: Texture;
  readonly sand: Texture;
  /** How many times the markings would fit across the ground, and the sand across the markings. */
  readonly repeat: number;
  readonly tiles: number;
}

export function plainGround({ markings, sand, repeat, tiles }: GroundLook): Material {
  const textures = { markings: { value: markings }, sand: { value: sand } };
  return new ShaderMaterial({
    uniforms: { ...daylight(), ...textures, repeat: { value: repeat }, tiles: { value: tiles } },
    vertexShader: GROUND_VERTEX,
    fragmentShader: GROUND_FRAGMENT,
  });
}
