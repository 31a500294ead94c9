import { parentPort } from "node:worker_threads";
import { carryOut } from "./worker.js";

parentPort?.on("message", (order) => carryOut(order, (reply) => parentPort?.postMessage(reply)));
