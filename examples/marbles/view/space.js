// Transforms, as the browser's own matrices.

/** @typedef {{ x: number, y: number, z: number }} Vec3 */
/** @typedef {Vec3 & { w: number }} Quat */
/** @typedef {import('matchlock/view').Eye} Eye */

const DEGREES = 180 / Math.PI;
const [NEAR, FAR, FIELD_OF_VIEW] = [0.5, 300, 0.75];

/**
 * The rotation need not be of unit length, and one that was rounded or blended is not.
 * @type {(position: Vec3, rotation?: Quat) => DOMMatrix}
 */
export function placement(position, { x, y, z, w } = { x: 0, y: 0, z: 0, w: 1 }) {
  const angle = 2 * Math.atan2(Math.hypot(x, y, z), w) * DEGREES;
  return new DOMMatrix().translate(position.x, position.y, position.z).rotateAxisAngle(x, y, z, angle);
}

/** @type {(target: Vec3, gaze: import('matchlock/view').Gaze, distance: number) => Eye} */
export function orbit(target, gaze, distance) {
  const position = placement(target).multiply(turn(gaze)).transformPoint({ z: distance / gaze.zoom });
  return { ...gaze, zoom: 1, position: { x: position.x, y: position.y, z: position.z } };
}

/** @type {(eye: Eye, aspect: number) => DOMMatrix} */
export function perspective(eye, aspect) {
  const scale = eye.zoom * Math.min(1, aspect) / Math.tan(FIELD_OF_VIEW / 2);
  const [m33, m43] = [(FAR + NEAR) / (NEAR - FAR), 2 * FAR * NEAR / (NEAR - FAR)];
  return DOMMatrix.fromMatrix({ m11: scale / aspect, m22: scale, m33, m34: -1, m43, m44: 0 }).multiply(seenFrom(eye));
}

/**
 * Takes in a cube that reaches so far to each side of the eye.
 * @type {(eye: Eye, reach: number) => DOMMatrix}
 */
export function parallel(eye, reach) {
  return new DOMMatrix().scale(1 / reach, 1 / reach, -1 / reach).multiply(seenFrom(eye));
}

/** @type {(gaze: import('matchlock/view').Gaze) => DOMMatrix} */
export function turn({ yaw, pitch }) {
  return new DOMMatrix().rotateAxisAngle(0, 1, 0, yaw * DEGREES).rotateAxisAngle(1, 0, 0, pitch * DEGREES);
}

/** @type {(eye: Eye) => DOMMatrix} */
function seenFrom(eye) {
  return placement(eye.position).multiply(turn(eye)).inverse();
}
