// ruleid: capture-package-javascript
import puppeteer from "puppeteer";
// ruleid: capture-package-javascript
import { chromium as browser, firefox } from "@playwright/test";
// ruleid: capture-package-javascript
import * as driver from "selenium-webdriver/chrome";
// ruleid: capture-package-javascript
import "cypress";
import {
  toPng,
  // ruleid: capture-package-javascript
} from "html-to-image";
// ruleid: capture-package-javascript
import picture from "https://esm.sh/html2canvas@1.4.1";
// ruleid: capture-package-javascript
import vendored from "./vendor/html2canvas.min.js";
// ruleid: capture-package-javascript
export { remote } from "webdriverio";
// ruleid: capture-package-javascript
export * from "puppeteer-core";
// ruleid: capture-package-javascript
import type { Page } from "playwright-core";
// ruleid: capture-package-javascript
import old = require("nightmare");

const NAME = "puppeteer-extra";
const load = createRequire(import.meta.url);

async function dynamic() {
  // ruleid: capture-package-javascript-dynamic
  await import("playwright");
  // ruleid: capture-package-javascript-dynamic
  await import(`rebrowser-puppeteer`);
  // ruleid: capture-package-javascript-dynamic
  require(NAME).launch();
  // ruleid: capture-package-javascript-dynamic
  load("patchright");
  // ruleid: capture-package-javascript-dynamic
  script.src = "https://cdn.example.com/npm/dom-to-image-more@3/dist/index.js";
}

// Near misses: import puppeteer from "puppeteer".
import { playwright } from "./playwright";
import { cast } from "@/theatre/playwright";
import { authors } from "playwrights";
import dreams from "nightmare-journal";
import lint from "eslint-plugin-playwright";
const playwright_name = "playwright";
const trees = ["oak", "cypress"];
console.log("import puppeteer from 'puppeteer'");
