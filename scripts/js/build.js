// Builds dist/. An argument names a Cargo profile to use in place of release.

import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";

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
run("wasm-bindgen --target web --no-typescript --omit-default-module-path --out-dir dist", module);
run("node node_modules/typescript/bin/tsc --project src");
