import { ShaderMaterial } from 'three';
import type { Material } from 'three';

const VERTEX = `
  attribute vec3 paint;
  varying vec4 vColour;

  void main() {
    vec4 seen = viewMatrix * instanceMatrix * vec4(position, 1.0);
    vec3 facing = normalize(mat3(viewMatrix) * mat3(instanceMatrix) * normal);
    float edge = 1.0 - abs(dot(facing, normalize(seen.xyz)));
    vColour = vec4(mix(sqrt(paint), vec3(1.0), 0.1 + edge * 0.55), 0.22 + edge * 0.25);
    gl_Position = projectionMatrix * seen;
  }
`;

const FRAGMENT = `
  varying vec4 vColour;

  void main() {
    gl_FragColor = vColour;
  }
`;

/** Tinted glass that shows through walls, since a wall is what hides most ghosts. */
export function ghostMaterial(): Material {
  return new ShaderMaterial({ vertexShader: VERTEX, fragmentShader: FRAGMENT, transparent: true, depthTest: false });
}
