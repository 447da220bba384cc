import { BackSide, Color, Mesh, ShaderMaterial, SphereGeometry } from 'three';
import type { Texture } from 'three';
import { HAZE, SUN } from './daylight';

const VERTEX = `
  varying vec3 vRay;

  void main() {
    vRay = position;
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
  }
`;

const FRAGMENT = `
  uniform vec3 sun;
  uniform vec3 haze;
  uniform sampler2D clouds;
  varying vec3 vRay;

  vec3 withMoon(vec3 sky, vec3 ray, vec3 centre, float radius) {
    vec3 across = (ray - centre) / radius;
    float reach = dot(across, across);
    vec3 normal = across - centre * sqrt(max(0.0, 1.0 - reach));
    float bands = texture2D(clouds, vec2(across.x * 0.05, across.y * 0.5 + across.x * 0.15)).g;
    float lit = smoothstep(-0.25, 0.8, dot(normal, sun) + 0.25) * (0.25 + bands);
    return mix(sky, vec3(1.0, 0.93, 0.85), lit * 0.75 * smoothstep(1.0, 0.97, reach));
  }

  void main() {
    vec3 ray = normalize(vRay);
    float height = max(ray.y, 0.0);
    vec3 sky = mix(haze, vec3(0.53, 0.69, 0.82), smoothstep(0.0, 0.24, height));
    sky = mix(sky, vec3(0.17, 0.36, 0.64), smoothstep(0.1, 0.75, height));
    #ifdef CLOUDS
      float facing = max(dot(ray, sun), 0.0);
      float glare = pow(facing, 8.0) * 0.28 + pow(facing, 180.0) * 0.6;
      sky += vec3(1.0, 0.72, 0.4) * glare * smoothstep(0.0, 0.1, height) + smoothstep(0.9992, 0.9996, facing);
      sky = withMoon(sky, ray, normalize(vec3(0.5, 0.3, -0.8)), 0.13);
      sky = withMoon(sky, ray, normalize(vec3(0.55, 0.3, 0.78)), 0.06);
      vec2 place = ray.xz / (height + 0.14) * vec2(0.09, 0.16);
      float cloud = texture2D(clouds, place).g;
      float lit = clamp(0.6 + (cloud - texture2D(clouds, place + sun.xz * 0.012).g) * 7.0, 0.0, 1.0);
      vec3 colour = mix(vec3(0.72, 0.69, 0.73), vec3(1.0, 0.94, 0.85), lit);
      sky = mix(sky, colour, smoothstep(0.5, 0.7, cloud) * smoothstep(0.02, 0.2, height) * 0.85);
    #endif
    gl_FragColor = vec4(sky, 1.0);
  }
`;

export class Sky {
  readonly mesh: Mesh<SphereGeometry, ShaderMaterial>;

  constructor(clouds: Texture) {
    const haze = new Color(HAZE).convertLinearToSRGB();
    const material = new ShaderMaterial({
      uniforms: { sun: { value: SUN }, haze: { value: haze }, clouds: { value: clouds } },
      defines: { CLOUDS: false },
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      side: BackSide,
      depthWrite: false,
    });
    this.mesh = new Mesh(new SphereGeometry(1, 12, 8), material);
    this.mesh.frustumCulled = false;
    // Drawn after all that is solid, it shades only the pixels left over.
    this.mesh.renderOrder = 2;
  }

  setClouds(shown: boolean): void {
    const { material } = this.mesh;
    if (material.defines.CLOUDS === shown) return;
    material.defines.CLOUDS = shown;
    material.needsUpdate = true;
  }
}
