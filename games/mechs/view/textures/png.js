import { constants, crc32, deflateSync } from 'node:zlib';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
/** What PNG's first three row filters take from each byte: nothing, its left neighbour, or the one above. */
const FILTERS = [
  () => 0,
  (bytes, index, size) => (index % size ? bytes[index - 1] : 0),
  (bytes, index, size) => bytes[index - size] ?? 0,
];

function word(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(name, data) {
  const body = Buffer.concat([Buffer.from(name), data]);
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

/** A square of greys, with the filter and the strategy that make it smallest. */
export function greyPng(bytes, size) {
  const packings = FILTERS.flatMap((predict, filter) => {
    const rows = Buffer.alloc((size + 1) * size, filter);
    bytes.forEach((grey, index) => (rows[index + Math.floor(index / size) + 1] = grey - predict(bytes, index, size)));
    return [constants.Z_DEFAULT_STRATEGY, constants.Z_RLE].map((strategy) => deflateSync(rows, { level: 9, strategy }));
  });
  const [smallest] = packings.sort((first, second) => first.length - second.length);
  const header = Buffer.concat([word(size), word(size), Buffer.from([8, 0, 0, 0, 0])]);
  return Buffer.concat([SIGNATURE, chunk('IHDR', header), chunk('IDAT', smallest), chunk('IEND', Buffer.alloc(0))]);
}
