/** One heatmap: the map's outline, with the counts of its cells glowing over it. */
import type { JSX, TargetedPointerEvent } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Reply } from '../api';
import { count, percent } from '../format';

export type Grid = NonNullable<Reply<'GET /v1/admin/heatmap'>['grid']>;
export type Kind = 'presence' | 'deaths';

/** It only gets lighter, so it reads without colour vision too. */
const HEAT = [[48, 22, 110], [128, 36, 128], [214, 70, 90], [250, 150, 50], [255, 246, 180]] as const;
const RAMP = `linear-gradient(to right, ${HEAT.map((colour) => `rgb(${colour.join(' ')})`).join()})`;
/** Without a logarithm, the few places where units stand still would outshine every route. */
const PRESENCE_RANGE = 120;
/** In cells. Deaths are few, so each is spread this far. The pointer reads as far. */
const REACH = 5;

export function HeatPicture({ grid, kind }: { grid: Grid; kind: Kind }): JSX.Element {
  const { left, top, cell, columns, rows, axes, boxes, landmarks, [kind]: counts } = grid;
  const [width, height] = [columns * cell, rows * cell];
  const extent = `${count(width)} × ${count(height)}, ${axes.charAt(0)} across and ${axes.charAt(1)} down`;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [reading, setReading] = useState('');
  useEffect(() => {
    const levels = kind === 'presence' ? presenceLevels(counts) : deathLevels(counts, columns);
    const pixels = new ImageData(Uint8ClampedArray.from(levels.flatMap(colourOf)), columns);
    canvas.current?.getContext('2d')?.putImageData(pixels, 0, 0);
  }, [kind, counts, columns]);

  const point = ({ offsetX, offsetY, currentTarget }: TargetedPointerEvent<HTMLCanvasElement>): void => {
    const column = Math.floor((offsetX / currentTarget.clientWidth) * columns);
    const row = Math.floor((offsetY / currentTarget.clientHeight) * rows);
    const place = [left + column * cell, top + row * cell].map((at, axis) => `${axes.charAt(axis)} ${count(at)}`);
    const near = sum(counts.filter((_, index) => distance(index, row * columns + column, columns) <= REACH));
    const amount = kind === 'deaths' ? `${count(near)} of the deaths` : `${percent(near / sum(counts))} of the time`;
    setReading(`${place.join(', ')}: ${amount} within ${count(REACH * cell)}`);
  };
  return (
    <figure class="heat">
      <div style={{ aspectRatio: `${columns} / ${rows}` }}>
        <canvas
          ref={canvas}
          role="img"
          aria-label={`Heatmap of ${kind}`}
          width={columns}
          height={rows}
          onPointerMove={point}
          onPointerLeave={() => setReading('')}
        />
        <svg viewBox={`${left} ${top} ${width} ${height}`}>
          {boxes.map((box, at) => <rect key={at} x={box.left} y={box.top} width={box.width} height={box.height} />)}
        </svg>
        {landmarks.map((mark, at) => (
          <bdi key={at} style={{ left: share(mark.left - left, width), top: share(mark.top - top, height) }}>
            {mark.name}
          </bdi>
        ))}
      </div>
      <figcaption>
        <span>{reading || extent}</span>
        <span class="key">less <i style={{ background: RAMP }} /> more</span>
      </figcaption>
    </figure>
  );
}

export function sum(counts: readonly number[]): number {
  return counts.reduce((total, one) => total + one, 0);
}

function share(part: number, whole: number): string {
  return `${(part / whole) * 100}%`;
}

/** Between two cells, by their indices. */
function distance(one: number, other: number, columns: number): number {
  return Math.hypot((one % columns) - (other % columns), Math.floor(one / columns) - Math.floor(other / columns));
}

/** From 0 to 1. The few busiest cells are all at the top. */
function presenceLevels(counts: readonly number[]): number[] {
  const used = counts.filter(Boolean).sort((a, b) => a - b);
  const full = used[Math.floor(used.length * 0.995)] ?? 1;
  return counts.map((ticks) => Math.log1p(Math.min(ticks / full, 1) * PRESENCE_RANGE) / Math.log1p(PRESENCE_RANGE));
}

function deathLevels(counts: readonly number[], columns: number): number[] {
  const places = [...counts.entries()].filter(([, deaths]) => deaths > 0);
  const weight = (cells: number): number => Math.max(1 - (cells / REACH) ** 2, 0) ** 3;
  const heat = counts.map(() => 0);
  for (const [place, deaths] of places) {
    const [first, last] = [Math.max(place - REACH * columns, 0), Math.min(place + REACH * columns, heat.length)];
    for (let index = first; index < last; index++) {
      heat[index] = (heat[index] ?? 0) + deaths * weight(distance(index, place, columns));
    }
  }
  const full = Math.max(1, ...heat);
  return heat.map((value) => Math.sqrt(value / full));
}

/** Red, green, blue and opacity. The lowest levels let the ground show through. */
function colourOf(level: number): number[] {
  const along = level * (HEAT.length - 1);
  const [below = HEAT[0], above = below] = HEAT.slice(Math.floor(along));
  return [...below.map((from, channel) => from + ((above[channel] ?? 0) - from) * (along % 1)), level * 5 * 255];
}
