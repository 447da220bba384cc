// Reads the level's triangles from its glTF file. The server has checked the file, so this takes it on trust.
import { placement } from './space.js';

/** @typedef {import('./space.js').Vec3} Vec3 */
/** @typedef {{ attributes: { POSITION: number }, indices?: number, material?: number }} Primitive */
/**
 * @typedef {object} Node
 * @property {string} [name]
 * @property {number} [mesh]
 * @property {number[]} [children]
 * @property {number[]} [matrix]
 * @property {number[]} [translation]
 * @property {number[]} [rotation]
 * @property {number[]} [scale]
 */
/**
 * @typedef {object} Gltf
 * @property {number} [scene]
 * @property {{ nodes: number[] }[]} scenes
 * @property {Node[]} nodes
 * @property {{ primitives: Primitive[] }[]} meshes
 * @property {{ pbrMetallicRoughness?: { baseColorFactor?: number[] } }[]} [materials]
 * @property {{ bufferView: number, byteOffset?: number, componentType: number, count: number }[]} accessors
 * @property {{ buffer: number, byteOffset?: number, byteStride?: number }[]} bufferViews
 * @property {{ uri?: string }[]} buffers
 */

const [UNSIGNED_BYTE, UNSIGNED_SHORT, UNSIGNED_INT] = [5121, 5123, 5125];
const GREY = [0.6, 0.6, 0.6];

/**
 * `corners` has a position and a colour for each corner of each triangle.
 * @type {(file: Uint8Array) => { corners: number[], gates: Vec3[] }}
 */
export function readLevel(file) {
  const { gltf, buffers } = unpack(file);
  /** @type {number[]} */
  const corners = [];
  /** @type {[string, Vec3][]} */
  const gates = [];

  /** @type {(index: number, parent: DOMMatrix) => void} */
  const visit = (index, parent) => {
    const node = item(gltf.nodes, index);
    const transform = parent.multiply(transformOf(node));
    if (node.name?.split('.')[0] === 'gate') gates.push([node.name, transform.transformPoint()]);
    for (const { attributes, indices, material = -1 } of gltf.meshes[node.mesh ?? -1]?.primitives ?? []) {
      const colour = gltf.materials?.[material]?.pbrMetallicRoughness?.baseColorFactor?.slice(0, 3) ?? GREY;
      const positions = rows(gltf, buffers, attributes.POSITION, 3);
      const points = positions.map(([x, y, z]) => transform.transformPoint({ x, y, z }));
      const order = indices === undefined ? points.keys() : rows(gltf, buffers, indices, 1).flat();
      for (const { x, y, z } of Array.from(order, (at) => item(points, at))) corners.push(x, y, z, ...colour);
    }
    for (const child of node.children ?? []) visit(child, transform);
  };
  for (const root of item(gltf.scenes, gltf.scene ?? 0).nodes) visit(root, new DOMMatrix());
  return { corners, gates: gates.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, place]) => place) };
}

/** @type {(file: Uint8Array) => { gltf: Gltf, buffers: Uint8Array[] }} */
function unpack(file) {
  const text = new TextDecoder();
  const isBinary = text.decode(file.subarray(0, 4)) === 'glTF';
  const jsonEnd = isBinary ? 20 + viewOf(file).getUint32(12, true) : file.length;
  /** @type {Gltf} */
  const gltf = JSON.parse(text.decode(file.subarray(isBinary ? 20 : 0, jsonEnd)));
  const buffers = gltf.buffers.map(({ uri }) => {
    if (uri === undefined) return file.subarray(jsonEnd + 8);
    return Uint8Array.from(atob(item(uri.split(';base64,'), 1)), (letter) => letter.charCodeAt(0));
  });
  return { gltf, buffers };
}

/** @type {(node: Node) => DOMMatrix} */
function transformOf({ matrix, translation = [], rotation = [], scale = [] }) {
  if (matrix) return new DOMMatrix(matrix);
  const [[x = 0, y = 0, z = 0], [i = 0, j = 0, k = 0, w = 1]] = [translation, rotation];
  return placement({ x, y, z }, { x: i, y: j, z: k, w }).scale(...scale);
}

/** @type {(gltf: Gltf, buffers: Uint8Array[], accessor: number, width: number) => number[][]} */
function rows(gltf, buffers, accessor, width) {
  const { bufferView, byteOffset = 0, componentType, count } = item(gltf.accessors, accessor);
  const view = item(gltf.bufferViews, bufferView);
  const data = viewOf(item(buffers, view.buffer).subarray((view.byteOffset ?? 0) + byteOffset));
  /** @type {Record<number, [number, (at: number) => number]>} */
  const integers = {
    [UNSIGNED_BYTE]: [1, (at) => data.getUint8(at)],
    [UNSIGNED_SHORT]: [2, (at) => data.getUint16(at, true)],
    [UNSIGNED_INT]: [4, (at) => data.getUint32(at, true)],
  };
  const [size, read] = integers[componentType] ?? [4, (/** @type {number} */ at) => data.getFloat32(at, true)];
  const stride = view.byteStride ?? size * width;
  return Array.from({ length: count }, (_, row) => {
    return Array.from({ length: width }, (_, column) => read(row * stride + column * size));
  });
}

/** @type {(bytes: Uint8Array) => DataView} */
function viewOf(bytes) {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** @type {<Item>(list: Item[], index: number) => Item} */
function item(list, index) {
  const found = list[index];
  if (found === undefined) throw new Error(`The level names part ${index} of ${list.length}.`);
  return found;
}
