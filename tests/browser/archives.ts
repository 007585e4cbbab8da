// Files that hold other files or arrays, written from their specifications and apart from the product.

import { crc32 } from "node:zlib";

/** Little-endian integers, each given as its size in bytes and its value. */
function fields(...pairs: [size: number, value: number][]): Buffer {
  return Buffer.concat(
    pairs.map(([size, value]) => {
      const bytes = Buffer.alloc(size);
      bytes.writeUIntLE(value, 0, Math.min(size, 6));
      return bytes;
    }),
  );
}

/** A zip file whose members are stored without compression. */
export function zip(members: Record<string, Buffer>): Buffer {
  const [bodies, directory]: [Buffer[], Buffer[]] = [[], []];
  let offset = 0;
  for (const [name, data] of Object.entries(members)) {
    const sizes = fields([4, crc32(data)], [4, data.length], [4, data.length], [4, name.length]);
    // The version that is needed, no flags, no compression, and midnight on 1 January 1980.
    const header = Buffer.concat([fields([2, 20], [6, 0], [2, 0x21]), sizes]);
    const body = Buffer.concat([Buffer.from("PK\x03\x04"), header, Buffer.from(name), data]);
    const place = fields([10, 0], [4, offset]);
    directory.push(Buffer.from("PK\x01\x02\x14\x00"), header, place, Buffer.from(name));
    bodies.push(body);
    offset += body.length;
  }
  const [count, listed] = [bodies.length, Buffer.concat(directory)];
  const end = fields([4, 0], [2, count], [2, count], [4, listed.length], [4, offset], [2, 0]);
  return Buffer.concat([...bodies, listed, Buffer.from("PK\x05\x06"), end]);
}

type Vectors = Record<string, Float32Array>;

export function npy(vector: Float32Array): Buffer {
  const header = `{'descr': '<f4', 'fortran_order': False, 'shape': (${vector.length},), }`;
  const start = Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(117)}\n`, "latin1");
  return Buffer.concat([start, Buffer.from(vector.buffer)]);
}

export function npz(vectors: Vectors): Buffer {
  const members = Object.entries(vectors).map(([name, vector]) => [`${name}.npy`, npy(vector)]);
  return zip(Object.fromEntries(members));
}

export function safetensors(vectors: Vectors): Buffer {
  let end = 0;
  const entries = Object.entries(vectors).map(([name, { length, byteLength }]) => {
    end += byteLength;
    return [name, { dtype: "F32", shape: [length], data_offsets: [end - byteLength, end] }];
  });
  const json = JSON.stringify(Object.fromEntries(entries));
  const header = Buffer.from(json.padEnd(Math.ceil(json.length / 8) * 8));
  const data = Object.values(vectors).map((vector) => Buffer.from(vector.buffer));
  return Buffer.concat([fields([8, header.length]), header, ...data]);
}
