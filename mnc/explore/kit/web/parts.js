// Reads the packets that frames.py writes.

/** @type {Record<string, new (buffer: ArrayBuffer) => ArrayLike<number>>} */
const ARRAYS = {
  u1: Uint8Array,
  u2: Uint16Array,
  u4: Uint32Array,
  f4: Float32Array,
  f8: Float64Array,
};

/** The parts that have arrived, by key. */
export class Parts {
  /** @type {Map<string, {text?: string, needs?: string[], value?: any}>} */
  #parts = new Map();

  /**
   * Take in a packet, as bytes or in base 64, and return the keys of its frames.
   * @param {ArrayBufferView | string} packet
   * @returns {Promise<string[]>}
   */
  async add(packet) {
    // Not through a Blob, which lives in another process.
    const packed = new ReadableStream({
      start(source) {
        source.enqueue(bytesOf(packet));
        source.close();
      },
    });
    const stream = packed.pipeThrough(new DecompressionStream("deflate"));
    const buffer = await new Response(stream).arrayBuffer();
    const text = (/** @type {ArrayBuffer} */ bytes) => new TextDecoder().decode(bytes);
    let start = new Uint8Array(buffer).indexOf(10) + 1;
    const header = JSON.parse(text(buffer.slice(0, start)));
    for (const [key, kind, length] of header.parts) {
      const bytes = buffer.slice(start, start + length);
      start += length;
      if (this.#parts.has(key)) continue;
      const part = kind === "json" ? { text: text(bytes) } : { value: new ARRAYS[kind](bytes) };
      this.#parts.set(key, part);
    }
    return header.frames;
  }

  /**
   * Return a frame, or any part, put together. Throws a RangeError if a piece never came.
   * @param {string} key
   */
  get(key) {
    const part = this.#parts.get(key);
    if (!part) throw new RangeError(`The part ${key} is missing.`);
    if (part.text !== undefined) {
      const needs = /** @type {string[]} */ ([]);
      part.value = JSON.parse(part.text, (_name, value) => {
        if (typeof value?.$ !== "string") return value;
        needs.push(value.$);
        return this.get(value.$);
      });
      Object.assign(part, { needs, text: undefined });
    }
    return part.value;
  }

  /** Forget all that a frame does not use. @param {string} key */
  keepOnly(key) {
    const used = new Set([key]);
    for (const each of used) for (const need of this.#parts.get(each)?.needs ?? []) used.add(need);
    for (const each of this.#parts.keys()) if (!used.has(each)) this.#parts.delete(each);
  }
}

/** @param {ArrayBufferView | string} packet */
function bytesOf(packet) {
  if (typeof packet !== "string") return packet;
  const letters = atob(packet);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}
