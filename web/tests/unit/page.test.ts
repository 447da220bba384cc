import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const read = (path: string) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');

test('the server\'s content policy allows the page\'s import map', () => {
  const map = /<script type="importmap">(.*?)<\/script>/s.exec(read('web/index.html'))?.[1] ?? expect.unreachable();
  const hash = createHash('sha256').update(map).digest('base64');
  expect(read('crates/backend/src/http/guard.rs')).toContain(`'sha256-${hash}'`);
});
