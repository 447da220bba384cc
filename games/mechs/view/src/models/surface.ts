import { MeshLambertMaterial, MeshPhongMaterial } from 'three';
import type { Material, Texture } from 'three';

const VERTEX_HEAD = `
  attribute vec2 finish;
  #ifdef USE_INSTANCING
    attribute vec3 paint;
    attribute vec2 wear;
  #endif
  varying vec3 vShine;
`;

const VERTEX_COLOUR = `
  #include <color_vertex>
  #ifdef USE_INSTANCING
    vColor.rgb *= mix(vec3(1.0), paint, finish.x);
    vShine = (vColor.rgb + 0.06) * finish.y * (1.0 - wear.x) + wear.y * vec3(1.0, 0.5, 0.2);
    vColor.rgb = mix(vColor.rgb, vec3(0.055, 0.047, 0.042) + vColor.rgb * 0.1, wear.x);
  #else
    vShine = vColor.rgb * finish.y;
  #endif
`;

interface Sheen {
  readonly glossy: boolean;
  /** Whether the texture's dark lines are also grooves that catch the light. */
  readonly relief: boolean;
}

/** The material of all that a `Kit` builds. Instances add a team's paint, charring and the flash of a hit. */
export function surfaceMaterial(map: Texture | null, { glossy, relief }: Sheen): Material {
  const look = { map, bumpMap: relief ? map : null, bumpScale: 2, vertexColors: true };
  const material = glossy
    ? new MeshPhongMaterial({ ...look, specular: 0x3a3a3a, shininess: 28 })
    : new MeshLambertMaterial(look);
  material.onBeforeCompile = (shader): void => {
    shader.vertexShader = VERTEX_HEAD + shader.vertexShader.replace('#include <color_vertex>', VERTEX_COLOUR);
    shader.fragmentShader = `varying vec3 vShine;\n${shader.fragmentShader}`.replace(
      '#include <emissivemap_fragment>',
      'totalEmissiveRadiance += vShine;',
    );
  };
  return material;
}
