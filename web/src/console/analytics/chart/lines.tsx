/** Values over time. */
import { ticksOf } from './data';
import { colourOf } from './frame';
import type { Draw } from './frame';

/** In pixels. */
const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [190, 54, 24, 10, 26];
const LABEL_ROOM = 72;
/** More would run together, so they are drawn only where a value stands alone. */
const MOST_DOTS = 45;

export const lines: Draw = (data, width, chosen) => {
  const { labels, series, format } = data;
  const [ticks, floor] = [ticksOf(data), HEIGHT - BOTTOM];
  const gap = (width - LEFT - RIGHT) / Math.max(labels.length - 1, 1);
  const x = (label: number): number => LEFT + gap * (labels.length > 1 ? label : 0.5);
  const y = (value: number): number => floor - ((floor - TOP) * value) / (ticks.at(-1) ?? 1);
  const stride = Math.ceil(LABEL_ROOM / gap);
  const shapes = (
    <>
      {ticks.map((tick) => (
        <g key={tick}>
          <line class={tick === 0 ? 'axis' : 'rule'} x1={LEFT} x2={width - RIGHT} y1={y(tick)} y2={y(tick)} />
          <text x={LEFT - 10} y={y(tick)} text-anchor="end">{format(tick)}</text>
        </g>
      ))}
      {labels.map((label, at) => at % stride === 0 && (
        <text key={at} x={x(at)} y={floor + 18} text-anchor="middle">{label}</text>
      ))}
      {chosen !== null && <line class="axis" x1={x(chosen)} x2={x(chosen)} y1={TOP} y2={floor} />}
      {series.map(({ points }, index) => {
        const steps = points.map((point, at) => point && `${points[at - 1] ? 'L' : 'M'}${x(at)},${y(point.value)}`);
        const hasDot = (at: number): boolean => {
          return labels.length <= MOST_DOTS || at === chosen || !(points[at - 1] ?? points[at + 1]);
        };
        return (
          <g key={index} style={{ color: colourOf(index) }}>
            <path class="line" d={steps.join('')} />
            {points.map((point, at) => point && hasDot(at) && (
              <circle key={at} cx={x(at)} cy={y(point.value)} r={at === chosen ? 5 : 2.5} />
            ))}
          </g>
        );
      })}
    </>
  );
  return { height: HEIGHT, shapes, labelAt: (at) => Math.round((at - LEFT) / gap), placeOf: (at) => [x(at), TOP] };
};
