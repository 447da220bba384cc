import { randomBytes } from 'node:crypto';
import { crc32, deflateSync } from 'node:zlib';
import type { Link } from '../../../src/sdk/services';
import { linkOf } from '../../unit/origin';
import type { Draft } from './content';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
/** Eight bits for each of red, green and blue. */
const FORMAT = Buffer.from([8, 2, 0, 0, 0]);

/** Adds a texture of noise, which takes three bytes a pixel. Its lower tiers are supplied, which spares the build. */
export function paint(draft: Draft, path: string, side: number): Record<'hd' | 'ld' | 'uld', Link> {
  const add = (ending: string, png: Buffer): Link => {
    draft.write(`packs/${path.replace(/\.png$/, ending)}`, png);
    return linkOf(png);
  };
  return { hd: add('.png', noise(side)), ld: add('.ld.png', noise(side / 2)), uld: add('.uld.png', noise(side / 4)) };
}

function noise(side: number): Buffer {
  const rows = Array.from({ length: side }, () => [Buffer.of(0), randomBytes(side * 3)]);
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', Buffer.concat([word(side), word(side), FORMAT])),
    chunk('IDAT', deflateSync(Buffer.concat(rows.flat()), { level: 0 })),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

function chunk(kind: string, bytes: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(kind), bytes]);
  return Buffer.concat([word(bytes.length), body, word(crc32(body))]);
}

function word(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
