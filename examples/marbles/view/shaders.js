// One sun with a shadow map, light from the sky, and a mist that swallows what is far or low.

export const VERTEX = `#version 300 es
  uniform mat4 camera, model;
  layout(location = 0) in vec3 position;
  layout(location = 1) in vec3 colour;
  out vec3 place, outward, paint;

  void main() {
    place = (model * vec4(position, 1)).xyz;
    outward = mat3(model) * position;
    paint = colour;
    gl_Position = camera * vec4(place, 1);
  }`;

export const DEPTH = `#version 300 es
  void main() {}`;

export const LIT = `#version 300 es
  precision highp float;
  uniform highp sampler2DShadow shadows;
  uniform mat4 sun;
  uniform vec3 eye, toSun, mist;
  uniform bool isRound;
  in vec3 place, outward, paint;
  out vec4 pixel;

  float sunlight(vec3 normal) {
    float texel = 1.0 / float(textureSize(shadows, 0).x);
    vec3 at = (sun * vec4(place + normal * texel * 170.0, 1)).xyz * 0.5 + 0.5;
    if (any(greaterThan(abs(at - 0.5), vec3(0.49)))) return 1.0;
    vec3 aside = vec3(0.6, -0.6, 0) * texel;
    return (texture(shadows, at + aside.xxz) + texture(shadows, at + aside.xyz)
      + texture(shadows, at + aside.yxz) + texture(shadows, at + aside.yyz)) / 4.0;
  }

  void main() {
    vec3 normal = normalize(isRound ? outward : cross(dFdx(place), dFdy(place)));
    float lit = max(dot(normal, toSun), 0.0) * sunlight(normal);
    vec3 sky = mix(vec3(0.16, 0.15, 0.2), vec3(0.27, 0.33, 0.46), normal.y * 0.5 + 0.5);
    float glint = isRound ? pow(max(dot(normal, normalize(toSun + normalize(eye - place))), 0.0), 60.0) : 0.0;
    vec3 colour = pow(paint * (sky + vec3(0.95, 0.85, 0.68) * lit) + glint * lit, vec3(1.0 / 2.2));
    float hidden = max(smoothstep(40.0, 160.0, distance(eye, place)), 1.0 - smoothstep(-7.0, -0.5, place.y));
    pixel = vec4(mix(colour, mist, hidden), 1);
  }`;
