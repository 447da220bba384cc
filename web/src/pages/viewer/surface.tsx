import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Screening } from './screening';

/** Pixels of scrolling that double the size of things, and those in a line. */
const WHEEL_DOUBLING = 500;
const LINE = 30;

interface Point {
  readonly x: number;
  readonly y: number;
}

/** Lies over the view, and turns the mouse and fingers into moves of the camera. */
export function Surface({ screening }: { screening: Screening }): JSX.Element {
  const pointers = useRef(new Map<number, Point>()).current;
  const surface = useRef<HTMLDivElement>(null);

  const grab = ({ pointerId, x, y }: PointerEvent): void => {
    surface.current?.setPointerCapture(pointerId);
    pointers.set(pointerId, { x, y });
  };
  const drag = ({ pointerId, x, y }: PointerEvent): void => {
    const [from, height] = [pointers.get(pointerId), surface.current?.clientHeight];
    if (!from || !height) return;
    pointers.set(pointerId, { x, y });
    const [across, down] = [(x - from.x) / height, (y - from.y) / height];
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    if (!other) {
      screening.steer({ turn: [across, down] });
      return;
    }
    const spread = (point: Point): number => Math.max(Math.hypot(point.x - other.x, point.y - other.y), 1);
    const slides = screening.camera.value === 'free' && screening.game.about.cameras?.space === 'solid';
    screening.steer({
      near: Math.log2(spread({ x, y }) / spread(from)),
      ...(slides ? { fly: [-across / 2, 0, down / 2] } : { turn: [across / 2, down / 2] }),
    });
  };
  const scroll = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE);
    screening.steer({ near: -pixels / WHEEL_DOUBLING });
  };
  return (
    <div
      ref={surface}
      class="surface"
      data-camera={screening.camera.value}
      onPointerDown={grab}
      onPointerMove={drag}
      onLostPointerCapture={({ pointerId }) => pointers.delete(pointerId)}
      onWheel={scroll}
    />
  );
}
