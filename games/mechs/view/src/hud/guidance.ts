/** What tells the player what to do next: the tutorial's prompt, and the waypoint. */
import { fade } from '../maths/curves';
import { distance, raised } from '../maths/vector';
import { add, moveTo, setNumber, setShown, setText } from './dom';
import { bearingTo, metresText } from './news';
import type { Panel } from './panel';

/** Further round than this many radians, an arrow by the crosshair shows the way to turn. */
const ASIDE = 0.35;
/** Metres. A waypoint floats above a mech's name plate, and is put away on arrival. */
const HOVER = 15;
const ARRIVED = 14;

export function lessonPrompt(root: HTMLElement): Panel {
  const panel = add(root, 'div', 'lesson plate', 'lesson');
  const count = add(panel, 'div', 'small');
  const text = add(panel, 'div', 'task', 'lesson-text');
  const control = add(panel, 'div', 'control', 'lesson-control');
  const bar = add(panel, 'div', 'bar');
  return ({ battle: { lesson, watched }, device, texts: { t } }) => {
    setShown(panel, lesson !== null);
    if (!lesson) return;
    const title = t('Lesson {number} of {total}', { number: lesson.number, total: lesson.count });
    setText(count, lesson.controls ? title : t('Tutorial complete'));
    setText(text, lesson.text === null ? t('Ready for battle') : t(lesson.text));
    setText(control, lesson.controls && !watched ? t(lesson.controls[device]) : '');
    setNumber(bar, 'share', lesson.progress);
    setNumber(panel, 'punch', lesson.number > 1 ? fade(lesson.age, 0.8) : 0);
  };
}

export function waypointMarker(root: HTMLElement): Panel {
  const marker = add(root, 'div', 'waypoint pinned small', 'waypoint');
  const arrow = add(root, 'div', 'waypoint-arrow', 'waypoint-arrow');
  return ({ battle: { waypoint, own }, viewpoint, project, texts }) => {
    const metres = waypoint && own ? distance(own.position, waypoint.at) : 0;
    const goal = waypoint && (waypoint.bare || metres > ARRIVED) ? waypoint.at : null;
    const place = own && goal && project(raised(goal, HOVER));
    const bearing = own && goal ? bearingTo(goal, own.position, viewpoint.yaw) : 0;
    setShown(marker, place !== null);
    setShown(arrow, Math.abs(bearing) > ASIDE);
    setNumber(arrow, 'bearing', bearing);
    setText(marker, metresText(metres, texts));
    if (place) moveTo(marker, place);
  };
}
