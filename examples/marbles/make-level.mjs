// Writes content/level.glb, in place of an artist: node make-level.mjs
import { writeFileSync } from 'node:fs';

const { PI, sin, cos, atan2, hypot, min, max } = Math;
const [SLICES, GATES, HALF_WIDTH, FOOT] = [96, 16, 3.6, -7];

const COLOURS = {
  road: [0.80, 0.76, 0.66],
  stripe: [0.68, 0.63, 0.53],
  kerb: [0.80, 0.10, 0.08],
  paint: [0.92, 0.92, 0.90],
  stone: [0.20, 0.25, 0.36],
  ramp: [0.05, 0.52, 0.50],
};

/** The middle of the road, a share of the way round: a peanut with a hill on its far side. */
function middle(share) {
  const turn = 2 * PI * share;
  return [27 * sin(turn), 4 * max(0, -cos(turn)) ** 2, cos(turn) * (11 + 13 * sin(turn) ** 2)];
}

/** A spot that is so far to the right of the middle, up from the road and along it. */
function spot(share, right = 0, up = 0, along = 0) {
  const [[x, y, z], [nextX, , nextZ]] = [middle(share), middle(share + 1e-4)];
  const [dx, dz] = [nextX - x, nextZ - z].map((part) => part / hypot(nextX - x, nextZ - z));
  return [x - dz * right + dx * along, y + up, z + dx * right + dz * along];
}

/** A node's place on the road, with its x along it. */
function onRoad(share, right, up) {
  const [[x, , z], [aheadX, , aheadZ]] = [spot(share), spot(share, 0, 0, 1)];
  const yaw = atan2(z - aheadZ, aheadX - x);
  return { translation: spot(share, right, up), rotation: [0, sin(yaw / 2), 0, cos(yaw / 2)] };
}

const file = { asset: { version: '2.0' }, scene: 0, meshes: [], nodes: [], accessors: [], bufferViews: [] };
const chunks = [];

function accessor(numbers, description) {
  const byteOffset = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  chunks.push(padded(Buffer.from(numbers.buffer), 0));
  const bufferView = file.bufferViews.push({ buffer: 0, byteOffset, byteLength: numbers.byteLength }) - 1;
  return file.accessors.push({ bufferView, ...description }) - 1;
}

function padded(bytes, filler) {
  return Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, filler)]);
}

/** Takes each colour's polygons, whose corners go anticlockwise from outside. */
function mesh(name, polygonsByColour) {
  const primitives = Object.entries(polygonsByColour).map(([colour, polygons]) => {
    const fans = polygons.flatMap(([first, ...rest]) => rest.slice(1).flatMap((last, at) => [first, rest[at], last]));
    const corners = fans.map((corner) => corner.map((part) => Math.round(part * 1024) / 1024).join());
    const distinct = [...new Set(corners)];
    const points = distinct.map((corner) => corner.split(',').map(Number));
    const bound = (pick) => [0, 1, 2].map((axis) => pick(...points.map((point) => point[axis])));
    const positions = { componentType: 5126, type: 'VEC3', count: points.length, min: bound(min), max: bound(max) };
    const indices = Uint16Array.from(corners, (corner) => distinct.indexOf(corner));
    return {
      attributes: { POSITION: accessor(new Float32Array(points.flat()), positions) },
      indices: accessor(indices, { componentType: 5123, type: 'SCALAR', count: indices.length }),
      material: Object.keys(COLOURS).indexOf(colour),
    };
  });
  return file.meshes.push({ name, primitives }) - 1;
}

/** An outline in x and y, anticlockwise, drawn out from -0.5 to 0.5 in z. */
function prism(outline) {
  const [front, back] = [0.5, -0.5].map((z) => outline.map((corner) => [...corner, z]));
  const sides = front.map((corner, at) => [corner, front.at(at - 1), back.at(at - 1), back[at]]);
  return [front, back.toReversed(), ...sides];
}

function road() {
  const polygons = { road: [], stripe: [], kerb: [], paint: [], stone: [] };
  for (let slice = 0; slice < SLICES; slice++) {
    const kerb = slice % 2 ? 'kerb' : 'paint';
    const [inner, outer] = [HALF_WIDTH, HALF_WIDTH + 0.45];
    // The top of the hill has no rails to speak of.
    const rail = (at) => (Math.abs(at / SLICES - 0.5) < 0.07 ? 0.05 : 0.75);
    const section = (at) => [
      [-inner, 0, slice % 4 < 2 ? 'road' : 'stripe'],
      [inner, 0, kerb],
      [inner, rail(at), kerb],
      [outer, rail(at), 'stone'],
      [outer, -0.7, 'stone'],
      [-outer, -0.7, 'stone'],
      [-outer, rail(at), kerb],
      [-inner, rail(at), kerb],
    ];
    const [here, next] = [slice, slice + 1].map((at) => section(at).map(([right, up]) => spot(at / SLICES, right, up)));
    section(slice).forEach(([, , colour], from) => {
      const to = (from + 1) % here.length;
      polygons[colour].push([here[from], here[to], next[to], next[from]]);
    });
  }
  return mesh('road', polygons);
}

const node = (description) => file.nodes.push(description) - 1;
const numbered = (name, parts) => {
  return parts.map((part, index) => node({ name: `${name}.${String(index).padStart(3, '0')}`, ...part }));
};
const evenly = (count, make) => Array.from({ length: count }, (_, index) => make((index + 1) / count));

const SQUARE = [[-0.5, 0], [0.5, 0], [0.5, 1], [-0.5, 1]];
const [pillar, beam] = ['stone', 'kerb'].map((colour) => mesh(`${colour} block`, { [colour]: prism(SQUARE) }));
const wedge = mesh('ramp', { ramp: prism([[-0.5, 0], [0.5, 0], [0.5, 1]]) });

const pillars = evenly(GATES, (share) => {
  const height = middle(share)[1] - FOOT;
  return { mesh: pillar, ...onRoad(share, 0, -height), scale: [1.2, height - 0.5, 3] };
});
const ramps = [[0.19, 1.6], [0.66, -1.6], [0.9, 0]].map(([share, right]) => {
  return { mesh: wedge, ...onRoad(share, right, -0.03), scale: [4, 0.9, 2.8] };
});
const arch = [
  ...[-4.3, 4.3].map((z) => ({ mesh: pillar, translation: [0, -0.7, z], scale: [0.5, 5, 0.5] })),
  { mesh: beam, translation: [0, 4.3, 0], scale: [0.6, 0.6, 9.4] },
];
const PYRAMID = [[-1.1, 0.51], [0, 0.51], [1.1, 0.51], [-0.55, 1.52], [0.55, 1.52], [0, 2.53]];
const crates = [0.08, 0.29, 0.76].flatMap((share) => PYRAMID.map(([right, up]) => spot(share, right, up)));
const marks = (spots) => spots.map((translation) => ({ translation }));

file.materials = Object.entries(COLOURS).map(([name, colour]) => {
  return { name, pbrMetallicRoughness: { baseColorFactor: [...colour, 1], metallicFactor: 0 } };
});
file.scenes = [{
  nodes: [
    node({ name: 'road', mesh: road() }),
    node({ name: 'arch', ...onRoad(0, 0, 0), children: numbered('post', arch) }),
    ...numbered('pillar', pillars),
    ...numbered('ramp', ramps),
    ...numbered('gate', marks(evenly(GATES, (share) => spot(share, 0, 1)))),
    ...numbered('start', marks([-2.4, -0.8, 0.8, 2.4].map((right) => spot(0, right, 0.6, -2)))),
    ...numbered('crate', marks(crates)),
  ],
}];

const binary = Buffer.concat(chunks);
const short = (_, value) => (typeof value === 'number' ? Number(value.toPrecision(7)) : value);
const json = padded(Buffer.from(JSON.stringify({ ...file, buffers: [{ byteLength: binary.length }] }, short)), ' ');
const words = (...numbers) => Buffer.from(new Uint32Array(numbers).buffer);
const body = [words(json.length), 'JSON', json, words(binary.length), 'BIN\0', binary];
const parts = ['glTF', words(2, 28 + json.length + binary.length), ...body];
writeFileSync(new URL('content/level.glb', import.meta.url), Buffer.concat(parts.map((part) => Buffer.from(part))));
