// What wasm-bindgen makes of src/protocol/json/wasm.rs. With this, types check without a build.

export function initSync(source: { module: WebAssembly.Module }): void;

export class Session {
  constructor(settings: string, weights: Uint8Array | undefined);
  answer(line: string): string | undefined;
  search(line: string): string;
}
