/** What every kind of chart has: a width that follows the page, a legend, and the values under the pointer. */
import type { ComponentChildren, JSX, TargetedPointerEvent } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Data } from './data';

const COLOURS = ['#ffb62e', '#6cb8ff', '#4fd69c', '#e58cff', '#ff7a6e', '#5fe0e6', '#d7dde8', '#b7d957'];
const MOVES: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function colourOf(series: number): string | undefined {
  return COLOURS[series % COLOURS.length];
}

/** In pixels. */
export interface Drawing {
  readonly height: number;
  readonly shapes: ComponentChildren;
  /** The index of the label that is nearest to a place. */
  readonly labelAt: (x: number, y: number) => number;
  /** Beside which a label's values are shown. */
  readonly placeOf: (label: number) => readonly [x: number, y: number];
}

export type Draw = (data: Data, width: number, chosen: number | null) => Drawing;

export function Frame({ title, data, draw }: { title: string; data: Data; draw: Draw }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [chosen, setChosen] = useState<number | null>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (holder.current) observer.observe(holder.current);
    return () => observer.disconnect();
  }, []);

  const { height, shapes, labelAt, placeOf } = draw(data, width, chosen);
  const choose = (label: number): void => setChosen(Math.min(Math.max(label, 0), data.labels.length - 1));
  const point = ({ clientX, clientY, currentTarget }: TargetedPointerEvent<SVGSVGElement>): void => {
    const { left, top } = currentTarget.getBoundingClientRect();
    choose(labelAt(clientX - left, clientY - top));
  };
  const press = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    if (move === undefined) return;
    event.preventDefault();
    choose(chosen === null ? 0 : chosen + move);
  };
  const leave = (): void => setChosen(null);
  return (
    <>
      <ul class="legend">{data.series.map(({ name }, at) => <li key={at}><Key of={at} name={name} /></li>)}</ul>
      <div class="chart" ref={holder} tabIndex={0} onKeyDown={press} onBlur={leave}>
        <svg role="img" aria-label={title} height={height} onPointerMove={point} onPointerLeave={leave}>
          {width > 0 && shapes}
        </svg>
        {chosen !== null && <Values data={data} label={chosen} at={placeOf(chosen)} width={width} />}
      </div>
    </>
  );
}

function Key({ of, name }: { of: number; name: string }): JSX.Element {
  return <span class="key"><i style={{ background: colourOf(of) }} /><bdi>{name}</bdi></span>;
}

interface ValuesProps {
  readonly data: Data;
  readonly label: number;
  readonly at: readonly [number, number];
  readonly width: number;
}

function Values({ data: { labels, series, format }, label, at: [x, y], width }: ValuesProps): JSX.Element {
  const side = x < width / 2 ? { left: `${x + 14}px` } : { right: `${width - x + 14}px` };
  return (
    <div class="values" role="status" style={{ ...side, top: `${y}px` }}>
      <strong><bdi>{labels[label]}</bdi></strong>
      {series.map(({ name, points: { [label]: point } }, index) => (
        <p key={index}>
          <Key of={index} name={name} />
          <b>{point ? format(point.value) : '–'}</b>
          <small>{point?.note}</small>
        </p>
      ))}
    </div>
  );
}
