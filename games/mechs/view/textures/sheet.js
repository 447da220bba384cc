import { ease, mix, wrap } from './noise.js';

/** A grey square whose edges wrap round. Every mark multiplies what is under it. Lengths are in pixels. */
export class Sheet {
  constructor(size) {
    this.size = size;
    this.greys = new Float32Array(size * size).fill(1);
  }

  /** `shade` takes a place in the unit square. */
  cover(shade) {
    const { size } = this;
    this.box(0, 0, size, size, (x, y) => shade((x + 0.5) / size, (y + 0.5) / size));
  }

  /** `shade` is a factor, or gives one for a place from the box's corner. */
  box(left, top, width, height, shade) {
    const { size, greys } = this;
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const index = wrap(Math.floor(top) + y, size) * size + wrap(Math.floor(left) + x, size);
        greys[index] *= typeof shade === 'number' ? shade : shade(x, y);
      }
    }
  }

  /** `shade` takes a place from the middle. */
  around(x, y, reach, shade) {
    const [left, top] = [Math.floor(x - reach), Math.floor(y - reach)];
    this.box(left, top, reach * 2 + 2, reach * 2 + 2, (across, down) => shade(left + across - x, top + down - y));
  }

  disc(x, y, radius, factor, blur = 0.8) {
    this.around(x, y, radius + blur, (across, down) => {
      return mix(1, factor, ease(radius + blur, radius - blur, Math.hypot(across, down)));
    });
  }

  /** A rivet or a pebble: bright in the middle, with dirt round its foot. */
  stud(x, y, radius, factor, stretch = 1) {
    this.around(x, y, radius * 1.6 * Math.max(1, stretch), (across, down) => {
      const out = Math.hypot(across / stretch, down) / radius;
      return mix(factor, mix(0.55, 1, ease(1, 1.55, out)), ease(0.55, 1.05, out));
    });
  }

  /** A line that thins to its ends. With some `wander` it is a crack, and with none a scratch. */
  trail(roll, { x, y, angle, length, wander, width, factor }) {
    for (let step = 0; step < length; step++) {
      const heading = angle + roll(-wander, wander) * 2;
      angle += roll(-wander, wander) * 0.4;
      [x, y] = [x + Math.cos(heading), y + Math.sin(heading)];
      const taper = Math.sqrt(Math.sin((Math.PI * step) / length));
      this.disc(x, y, width * taper, mix(1, factor, taper), 0.6);
    }
  }

  /** A byte for each pixel, scaled to an `average` from 0 to 1. A larger `step` between greys makes a smaller file. */
  bytes(average, step) {
    const gain = (255 * average * this.greys.length) / this.greys.reduce((sum, grey) => sum + grey);
    return Uint8Array.from(this.greys, (grey) => Math.min(255, Math.round((grey * gain) / step) * step));
  }
}
