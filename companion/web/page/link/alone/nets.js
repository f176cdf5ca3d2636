// Runs ONNX files on onnxruntime-web's WebAssembly module itself. Its usual wrapper answers only with promises, and
// the reader, which is ordinary Python, cannot wait for one.

import { fetchPart, part } from "./python.js";

const [FLOAT, CPU, ALL_OPTIMISATIONS, ERRORS_ONLY] = [1, 1, 99, 3];

/**
 * @typedef {Record<`_${string}`, (...values: number[]) => number> & {
 *   HEAPU8: Uint8Array, HEAPU32: Uint32Array, stackSave(): number, stackRestore(top: number): void,
 *   stackAlloc(bytes: number): number}} Runtime
 */

/** @typedef {[floats: Uint8Array, shape: number[]]} Tensor */

export class Nets {
  #ort;

  /** @param {Runtime} ort */
  constructor(ort) {
    this.#ort = ort;
    succeeded(ort._OrtInit(1, ERRORS_ONLY) === 0);
  }

  static async start() {
    const name = "later/ort-wasm-simd-threaded";
    const [module, wasmBinary] = await Promise.all([import(part(`${name}.mjs`)), fetchPart(`${name}.wasm`)]);
    return new Nets(await module.default({ numThreads: 1, wasmBinary }));
  }

  /**
   * @param {{toJs(): Uint8Array}} file
   * @param {Iterable<string>} wanted the names of outputs
   * @returns {(input: {toJs(): Tensor}) => Tensor[]}
   */
  open(file, wanted) {
    const [ort, model] = [this.#ort, file.toJs()];
    const options = ort._OrtCreateSessionOptions(ALL_OPTIMISATIONS, 0, 0, 0, 0, 0, 0, ERRORS_ONLY, 0, 0);
    const bytes = this.#copied(model);
    const session = ort._OrtCreateSession(bytes, model.length, options);
    ort._free(bytes);
    ort._OrtReleaseSessionOptions(options);
    succeeded(session !== 0);
    const [input, ...outputs] = ["input", ...wanted].map((name) => this.#copied(new TextEncoder().encode(`${name}\0`)));
    return (tensor) => this.#run(session, input, outputs, tensor.toJs());
  }

  /**
   * @param {number} session
   * @param {number} input
   * @param {number[]} outputs
   * @param {Tensor} tensor
   */
  #run(session, input, outputs, [floats, shape]) {
    const [ort, top, data] = [this.#ort, this.#ort.stackSave(), this.#copied(floats)];
    const given = ort._OrtCreateTensor(FLOAT, data, floats.length, this.#stacked(shape), shape.length, CPU);
    const results = this.#stacked(outputs.map(() => 0));
    try {
      const [names, tensors] = [this.#stacked([input]), this.#stacked([given])];
      succeeded(ort._OrtRun(session, names, tensors, 1, this.#stacked(outputs), outputs.length, results, 0) === 0);
      return this.#words(results, outputs.length).map((result) => this.#taken(result));
    } finally {
      ort._OrtReleaseTensor(given);
      ort._free(data);
      ort.stackRestore(top);
    }
  }

  /**
   * @param {number} tensor
   * @returns {Tensor}
   */
  #taken(tensor) {
    const [ort, about] = [this.#ort, this.#stacked([0, 0, 0, 0])];
    succeeded(ort._OrtGetTensorData(tensor, about, about + 4, about + 8, about + 12) === 0);
    const [, data, extents, count] = this.#words(about, 4);
    const shape = this.#words(extents, count);
    const floats = ort.HEAPU8.slice(data, data + shape.reduce((size, extent) => size * extent, 4));
    ort._OrtFree(extents);
    ort._OrtReleaseTensor(tensor);
    return [floats, shape];
  }

  /** @param {Uint8Array} bytes */
  #copied(bytes) {
    const place = this.#ort._malloc(bytes.length);
    succeeded(place !== 0);
    this.#ort.HEAPU8.set(bytes, place);
    return place;
  }

  /** @param {number[]} words */
  #stacked(words) {
    const place = this.#ort.stackAlloc(4 * words.length);
    this.#ort.HEAPU32.set(words, place >>> 2);
    return place;
  }

  /**
   * @param {number} place
   * @param {number} count
   */
  #words(place, count) {
    return [...this.#ort.HEAPU32.subarray(place >>> 2, (place >>> 2) + count)];
  }
}

/** @param {boolean} well */
function succeeded(well) {
  if (!well) throw new Error("ONNX Runtime failed.");
}
