// The package in a real Chromium, served as plain files. WUZI_BROWSER is the browser's path.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { test } from "node:test";
import { chromium } from "playwright-core";

const WEIGHTS = new URL("../../../tests/data/network-v4.weights", import.meta.url);
const executablePath = process.env.WUZI_BROWSER;
const skip = !executablePath && "needs WUZI_BROWSER";

/** Runs `script` in a page whose host adds `headers` to every file. */
async function inPage(headers, script) {
  const server = createServer(async ({ url }, response) => {
    const type = url.endsWith(".js") ? "text/javascript" : "text/html";
    response.writeHead(200, { ...headers, "Content-Type": type });
    const file = url === "/weights" ? WEIGHTS : new URL(`.${url}`, import.meta.resolve("wuzi"));
    response.end(await readFile(file).catch(() => ""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    return await page.evaluate(script);
  } finally {
    await browser.close();
    server.close();
  }
}

async function stopAndPlayOn() {
  const weights = new Uint8Array(await (await fetch("/weights")).arrayBuffer());
  const engine = await (await import("/browser.js")).startEngine({ weights });
  let reply;
  await new Promise((resolve) => {
    const onReport = ({ lines }) => lines[0].nodes > 5000 && resolve();
    reply = engine.request("analyze", { moves: "h8i9", infinite: true }, { onReport });
  });
  await engine.stop();
  const { lines } = await reply;
  const { depth } = await engine.request("move", { moves: "h8i9g10", depth: 9 });
  return { isIsolated: crossOriginIsolated, lines: lines.length, depth };
}

test("stop works on a host that sends no headers", { skip }, async () => {
  assert.deepEqual(await inPage({}, stopAndPlayOn), { isIsolated: false, lines: 3, depth: 9 });
});

test("stop works under cross-origin isolation", { skip }, async () => {
  const headers = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
  };
  assert.deepEqual(await inPage(headers, stopAndPlayOn), { isIsolated: true, lines: 3, depth: 9 });
});

test("a policy that would keep a search from stopping is named", { skip }, async () => {
  const headers = { "Content-Security-Policy": "connect-src 'self'" };
  await assert.rejects(inPage(headers, stopAndPlayOn), /must allow connect-src blob:/);
});
