import { execSync as go, spawn } from "node:child_process";
import cp from "child_process";

// ruleid: capture-command-javascript-written
const ARGUMENTS = ["--headless", "--screenshot"];

async function commands(url, out) {
  // ruleid: capture-command-javascript
  go("npx playwright screenshot " + url);
  // ruleid: capture-command-javascript
  spawn("chromium", ARGUMENTS);
  // ruleid: capture-command-javascript, capture-command-javascript-written
  cp.exec(`google-chrome --headless --screenshot=${out} ${url}`);
  // ruleid: capture-command-javascript
  await execa("cypress", ["run"]);
  // ruleid: capture-command-javascript
  await $`npx puppeteer browsers install`;

  spawn("grep", ["playwright", "."]);
  go("git log --grep playwright");
  console.log("npx playwright test");
  program.option("--screenshot");
}
