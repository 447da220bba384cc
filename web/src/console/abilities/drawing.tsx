/** The machine, with the actions that it runs. */
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { Empty } from '../parts/layout';
import type { Sheet } from './form/sheet';
import { diagramOf, layOut, LINE } from './graph';
import type { Point } from './graph';
import { isSame, startsWith } from './toml/values';
import type { Path } from './toml/values';
import { liesIn, placeOf } from './tools';
import './drawing.css';

/** It scrolls, rather than shrink below this share of its size. */
const SMALLEST = 0.8;

export function Drawing({ sheet, onSelect }: { sheet: Sheet; onSelect: (path: Path) => void }): JSX.Element {
  const { root, faults, selected } = sheet;
  const diagram = diagramOf(root, selected);
  const { width, height, boxes, arrows } = useMemo(() => layOut(diagram), [JSON.stringify(diagram)]);
  const frame = useRef<HTMLDivElement>(null);
  const focus = boxes.find(({ path }) => startsWith(selected, path)) ?? boxes[0];
  // A large drawing scrolls to what is selected.
  useEffect(() => {
    if (!frame.current || !focus) return;
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = frame.current;
    const [x, y] = [(focus.x / width) * scrollWidth, (focus.y / height) * scrollHeight];
    frame.current.scrollTo(x - clientWidth / 2, y - clientHeight / 2);
  }, [focus?.name]);
  if (boxes.length === 0) return <Empty>This file has no states or actions yet.</Empty>;
  const selectable = (path: Path, look: string, isSelected: boolean): object => ({
    'class': faults.some((fault) => liesIn(fault, path)) ? `${look} wrong` : look,
    'role': 'button',
    'tabindex': 0,
    'aria-label': `Select ${placeOf(path)}`,
    'aria-pressed': isSelected,
    'onClick': () => onSelect(path),
    'onKeyDown': ({ key }: KeyboardEvent) => key === 'Enter' && onSelect(path),
  });
  return (
    <>
      <div ref={frame} class="drawing">
        <svg viewBox={`0 0 ${width} ${height}`} style={{ maxWidth: `${width}px`, minWidth: `${width * SMALLEST}px` }}>
          <marker id="arrowhead" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto">
            <path d="M0 0 8 4 0 8z" />
          </marker>
          {arrows.map(({ from, to, isCall, points }) => (
            <path key={`${from} ${to}`} class={isCall ? 'arrow call' : 'arrow'} d={curveThrough(points)} />
          ))}
          {arrows.flatMap(({ labels, to, isCall, ...area }) => labels.map(({ path, text }, line) => {
            const top = area.y - area.height / 2 + line * LINE;
            const manner = isCall ? { class: 'label' } : selectable(path, 'label', isSame(selected, path));
            return (
              <g key={`${placeOf(path)} ${to}`} {...manner}>
                <rect x={area.x - area.width / 2} y={top} width={area.width} height={LINE + 1} rx={4} />
                <text x={area.x} y={top + 12}>{text}</text>
              </g>
            );
          }))}
          {boxes.map(({ path, name, isStart, notes, x, y, width, height }) => (
            <g
              key={placeOf(path)}
              transform={`translate(${x} ${y - height / 2})`}
              {...selectable(path, `${path[0]}`, startsWith(selected, path))}
            >
              <rect x={-width / 2} width={width} height={height} rx={path[0] === 'states' ? 9 : 2} />
              {isStart && <circle cx={-width / 2} cy={height / 2} r={5}><title>It starts here</title></circle>}
              <text class="name" y={20}>{name}</text>
              {notes.map((note, line) => <text key={line} y={20 + (line + 1) * LINE}>{note}</text>)}
            </g>
          ))}
        </svg>
      </div>
      {diagram.hidden > 0 && <p class="hint">{diagram.hidden} arrows are left out. Select a state to see its own.</p>}
    </>
  );
}

/** It rounds each corner. */
function curveThrough(points: readonly Point[]): string {
  return points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0 || !next) return `${index === 0 ? 'M' : 'L'}${x} ${y}`;
    const isLast = index === points.length - 2;
    return `Q${x} ${y} ${isLast ? next.x : (x + next.x) / 2} ${isLast ? next.y : (y + next.y) / 2}`;
  }).slice(0, points.length > 2 ? -1 : undefined).join('');
}
