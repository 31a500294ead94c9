// Builds dist/. An argument names a Cargo profile to use in place of release.

import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const cwd = new URL(".", import.meta.url);
const profile = process.argv[2] ?? "release";

/** @param {string} command @param {string[]} more */
function run(command, ...more) {
  const [program = "", ...words] = command.split(" ");
  const stdio = /** @type {["ignore", "pipe", "inherit"]} */ (["ignore", "pipe", "inherit"]);
  return execFileSync(program, [...words, ...more], { cwd, stdio, encoding: "utf8" });
}

const module = run(
  "cargo rustc --locked --lib --crate-type cdylib --no-default-features --features js",
  "--target=wasm32-unknown-unknown",
  `--profile=${profile}`,
  "--message-format=json-render-diagnostics",
)
  .trim()
  .split("\n")
  .flatMap((line) => JSON.parse(line).filenames ?? [])
  .find((name) => name.endsWith(".wasm"));
rmSync(new URL("dist", cwd), { recursive: true, force: true });
run(
  "cargo run --locked --manifest-path ../dev/wasm/Cargo.toml --target-dir ../../target/wasm-tools",
  module,
  "dist",
);
// Few hosts compress WebAssembly. The name hides the gzip from those that would unzip it on the way.
const plain = new URL("dist/wuzi_bg.wasm", cwd);
writeFileSync(new URL("dist/engine.bin", cwd), gzipSync(readFileSync(plain), { level: 9 }));
rmSync(plain);
run("node node_modules/typescript/bin/tsc --project src");
