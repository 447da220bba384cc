/** Values of named things, a row for each. */
import { ticksOf } from './data';
import { colourOf } from './frame';
import type { Draw } from './frame';

/** In pixels. */
const [BAR, BETWEEN, RIGHT, BOTTOM] = [18, 14, 64, 26];
const LETTER = 7;

export const bars: Draw = (data, width, chosen) => {
  const { labels, series, format } = data;
  const [ticks, row] = [ticksOf(data), series.length * BAR + BETWEEN];
  const letters = Math.min(Math.max(...labels.map(({ length }) => length)), Math.floor((width * 0.38) / LETTER));
  const [left, floor] = [letters * LETTER + 20, labels.length * row];
  const x = (value: number): number => left + (Math.max(width - left - RIGHT, 0) * value) / (ticks.at(-1) ?? 1);
  const shapes = (
    <>
      {chosen !== null && <rect class="chosen" y={chosen * row} width={width} height={row} rx={4} />}
      {ticks.map((tick) => (
        <g key={tick}>
          <line class={tick === 0 ? 'axis' : 'rule'} x1={x(tick)} x2={x(tick)} y2={floor} />
          <text x={x(tick)} y={floor + 16} text-anchor="middle">{format(tick)}</text>
        </g>
      ))}
      {labels.map((label, at) => (
        <text key={at} class="name" x={left - 10} y={(at + 0.5) * row} text-anchor="end">
          {label.length > letters ? `${label.slice(0, letters - 1)}…` : label}
        </text>
      ))}
      {series.map(({ points }, index) => points.map((point, at) => {
        if (!point) return null;
        const [y, { value, range }] = [at * row + BETWEEN / 2 + (index + 0.5) * BAR, point];
        return (
          <g key={at} style={{ color: colourOf(index) }}>
            <rect x={left} y={y - BAR / 2 + 1} width={x(value) - left} height={BAR - 2} rx={2} />
            {range && <path class="range" d={`M${x(range[0])},${y - 4}v8v-4H${x(range[1])}v-4v8`} />}
            <text class="name" x={(range ? width - RIGHT : x(value)) + 7} y={y}>{format(value)}</text>
          </g>
        );
      }))}
    </>
  );
  return {
    height: floor + BOTTOM,
    shapes,
    labelAt: (_, y) => Math.floor(y / row),
    placeOf: (at) => [width - 14, (at + 1) * row],
  };
};
