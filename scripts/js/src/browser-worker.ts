import { carryOut } from "./worker.js";

addEventListener("message", (event) => carryOut(event.data, (message) => postMessage(message)));
