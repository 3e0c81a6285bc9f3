// The element's logic against a small fake of a page, with a fake clock. test_element.py pipes the script in.
const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { test } = require("node:test");
const vm = require("node:vm");

const SOURCE = readFileSync(0, "utf8");
const makeState = (name) => ({ working_state: name, alt: name, portrait: `/v1/crew/a/portrait.svg?s=${name}` });

class Element extends EventTarget {
  attributes = new Map();
  children = [];
  getAttribute = (name) => this.attributes.get(name) ?? null;
  removeAttribute = (name) => this.attributes.delete(name);
  toggleAttribute = (name, on) => (on ? this.attributes.set(name, "") : this.attributes.delete(name));
  attachShadow = () => (this.root = new Element());
  replaceChildren = () => (this.children = []);
  remove = () => (this.parent.children = this.parent.children.filter((child) => child !== this));
  animate = () => {};
  append = (...children) => children.forEach((child) => this.children.push(Object.assign(child, { parent: this })));
  setAttribute(name, value) {
    this.attributes.set(name, value);
    if (this.constructor.observedAttributes?.includes(name)) this.attributeChangedCallback();
  }
}

/** A page that has loaded the script twice. `status` is what the server answers. */
function open(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const page = { requests: [], images: [], status: 200, motion: new EventTarget() };
  let Avatar;
  page.document = Object.assign(new EventTarget(), {
    baseURI: "http://page.test/",
    createElement: (tag) => (tag === "img" ? page.images[page.images.push(new Element()) - 1] : new Element()),
  });
  const fetch = async (url, { signal, body }) => {
    if (url === "/broken") return new Response("", { status: 500 });
    const request = { url, signal, avatars: JSON.parse(body).avatars };
    page.requests.push(request);
    if (page.refusal) return new Response(page.refusal, { status: 401 });
    const start = (stream) => {
      request.send = (name, data) => stream.enqueue(Buffer.from(`${name ? `event: ${name}\n` : ""}data: ${JSON.stringify(data)}\n\n`));
      signal.addEventListener("abort", () => stream.error(signal.reason));
    };
    return new Response(new ReadableStream({ start }), { status: page.status });
  };
  const context = vm.createContext({
    ...{ fetch, setTimeout, clearTimeout, queueMicrotask, AbortController, CustomEvent, Event, TextDecoderStream, URL },
    ...{ document: page.document, HTMLElement: Element, addEventListener() {}, matchMedia: () => page.motion },
    console: { error() {} },
    CSSStyleSheet: class { replaceSync() {} },
    customElements: { get: () => Avatar, define: (_, made) => (assert(!Avatar), (Avatar = made)) },
  });
  for (const _ of [1, 2]) vm.runInContext(SOURCE, context, { filename: "http://crew.test:80/under/avatar.js" });
  page.wait = async (ms = 0) => {
    for (let passed = 0; passed <= ms; passed += 100) {
      if (passed) t.mock.timers.tick(100);
      await new Promise(setImmediate);
    }
  };
  page.create = (conversation, token = "t") => {
    const avatar = Object.assign(new Avatar(), { isConnected: true });
    for (const pair of Object.entries({ member: "a", token, conversation })) avatar.setAttribute(...pair);
    return avatar;
  };
  page.add = async (conversation = "c") => {
    const avatar = page.create(conversation);
    await page.wait(100);
    return avatar;
  };
  page.remove = (avatar) => (Object.assign(avatar, { isConnected: false }).disconnectedCallback(), page.wait(100));
  page.setHidden = (hidden) => Object.assign(page.document, { hidden }).dispatchEvent(new Event("visibilitychange"));
  page.streams = () => page.requests.filter(({ signal }) => !signal.aborted);
  page.conversations = () => page.streams().map(({ avatars }) => avatars.map((avatar) => avatar.conversation).join(""));
  page.sendEvent = (name, data, stream = page.streams().at(-1)) => (stream.send(name, data), page.wait());
  page.send = (state, avatar = 0, stream = undefined) => page.sendEvent("", { avatar, ticket: "k", state: makeState(state) }, stream);
  page.load = (outcome = "onload") => (page.images.at(-1)[outcome](), page.wait());
  return page;
}

const shown = (avatar) => avatar.root.children[1].children.map((image) => image.alt);

test("it asks the server that its script came from, and shows the state", async (t) => {
  const page = open(t);
  const avatar = await page.add();
  await page.send("thinking");
  await page.load();
  assert.equal(page.requests[0].url, "http://crew.test/under/v1/events");
  assert.deepEqual(page.requests[0].avatars, [{ member: "a", conversation: "c", token: "t" }]);
  assert.equal(page.images[0].src, "http://crew.test/under/v1/crew/a/portrait.svg?s=thinking&frame=bust&background=none&animate=true&ticket=k");
  assert.deepEqual([shown(avatar), avatar.getAttribute("state")], [["thinking"], "thinking"]);
  Object.assign(page.motion, { matches: true }).dispatchEvent(new Event("change"));
  assert.doesNotMatch(page.images[1].src, /animate/);
});

test("on a slow line it skips to the latest picture, and a failed one is tried again", async (t) => {
  const page = open(t);
  const avatar = await page.add();
  for (const state of ["thinking", "working", "responding", "idle"]) await page.send(state);
  await page.load();
  await page.load("onerror");
  assert.deepEqual([shown(avatar), avatar.getAttribute("connected")], [[], null]);
  await page.wait(500);
  await page.load();
  assert.deepEqual([shown(avatar), page.images.length], [["idle"], 3]);
});

test("fifty avatars share one stream, and each gets its own states", async (t) => {
  const page = open(t);
  const avatars = Array.from({ length: 50 }, (_, number) => page.create(`c${number}`));
  const twin = page.create("c49");
  await page.wait(100);
  await page.send("thinking", 49);
  assert.equal(page.requests.length, 1);
  assert.equal(page.requests[0].avatars.length, 50);
  assert.deepEqual(avatars.filter((avatar) => avatar.current), [avatars[49]]);
  assert.equal(twin.getAttribute("state"), "thinking");
});

test("when avatars come and go, the stream lasts until the next one answers", async (t) => {
  const page = open(t);
  const first = await page.add("1");
  await page.send("idle");
  await page.load();
  const second = await page.add("2");
  await page.add("3");
  await page.wait(3000);
  assert.deepEqual(page.conversations(), ["1", "12"]);
  await page.send("thinking", 0, page.streams()[0]);
  assert.equal(first.getAttribute("state"), "thinking");
  await page.send("idle", 1);
  await page.send("idle", 2);
  assert.deepEqual(page.conversations(), ["123"]);
  await page.remove(second);
  await page.send("idle", 1);
  await page.wait(3000);
  assert.deepEqual(page.conversations(), ["13"]);
  assert.deepEqual(shown(first), ["idle"]);
});

test("a next stream that fails leaves the open one alone", async (t) => {
  const page = open(t);
  const first = await page.add("1");
  await page.send("idle");
  page.status = 503;
  const second = await page.add("2");
  await page.wait(5000);
  assert.equal(first.getAttribute("state"), "idle");
  assert.equal(second.current, null);
  page.status = 200;
  await page.wait(10_000);
  assert.deepEqual(page.conversations(), ["1", "12"]);
});

test("a hidden tab has no stream and is not disconnected, and it catches up when shown", async (t) => {
  const page = open(t);
  const avatar = await page.add("1");
  await page.send("idle");
  await page.load();
  page.setHidden(true);
  const late = await page.add("2");
  const disconnected = [];
  for (const watched of [avatar, late]) watched.addEventListener("disconnect", () => disconnected.push(watched));
  await page.wait(30_000);
  assert.equal(page.requests.length, 1);
  assert.deepEqual(page.conversations(), []);
  page.setHidden(false);
  await page.send("working");
  assert.equal(avatar.getAttribute("state"), "working");
  assert.equal(disconnected.length, 0);
  await page.wait(2000);
  assert.deepEqual(disconnected, [late]);
});

test("a refused avatar stays out, an unavailable one is asked for again, and the rest go on", async (t) => {
  const page = open(t);
  const avatars = [..."123"].map((conversation) => page.create(conversation));
  page.create("4", "too long".repeat(100));
  await page.wait(100);
  await page.send("idle", 2);
  await page.sendEvent("end", { avatar: 0, code: "unauthorized" });
  await page.wait(2000);
  assert.deepEqual(page.conversations(), ["123"]);
  await page.sendEvent("unavailable", { avatar: 1, code: "renderer_unavailable" });
  await page.wait(2000);
  assert.deepEqual(page.conversations(), ["123", "23"]);
  assert.equal(avatars[2].getAttribute("state"), "idle");
});

test("the server's 401 refuses every avatar, and a proxy's is tried again", async (t) => {
  const page = open(t);
  const codes = [];
  page.refusal = "<h1>Sign in</h1>";
  for (const conversation of "12") {
    page.create(conversation).addEventListener("refused", (event) => codes.push(event.detail.code));
  }
  await page.wait(2000);
  assert.deepEqual(codes, []);
  page.refusal = JSON.stringify({ code: "unauthorized" });
  await page.wait(10_000);
  assert.deepEqual(codes, ["unauthorized", "unauthorized"]);
  const asked = page.requests.length;
  await page.wait(20_000);
  assert.equal(page.requests.length, asked);
});

test("avatars past the limit are left out, and the last one's removal closes the stream", async (t) => {
  const page = open(t);
  const avatars = Array.from({ length: 1001 }, (_, number) => page.create(`c${number}`));
  await page.wait(100);
  assert.equal(page.requests[0].avatars.length, 1000);
  for (const avatar of avatars.slice(1)) Object.assign(avatar, { isConnected: false }).disconnectedCallback();
  await page.remove(avatars[0]);
  assert.deepEqual(page.conversations(), []);
});

test("a silent line is noticed, and retries slow down", async (t) => {
  const page = open(t);
  const avatar = await page.add();
  await page.send("responding");
  await page.load();
  page.status = 503;
  await page.wait(27_000);
  assert.deepEqual([shown(avatar), avatar.getAttribute("state"), avatar.current], [[], null, null]);
  await page.wait(60_000);
  assert(page.requests.length >= 10 && page.requests.length <= 19, `${page.requests.length} requests`);
});

test("a refused token is not tried again, and a new one keeps the picture", async (t) => {
  const page = open(t);
  const avatar = await page.add();
  await page.send("idle");
  await page.load();
  avatar.addEventListener("refused", () => avatar.setAttribute("token", "new"), { once: true });
  await page.sendEvent("end", { avatar: 0, code: "unauthorized" });
  await page.wait(100);
  await page.send("idle");
  await page.wait(5000);
  assert.deepEqual([shown(avatar), page.images.length, page.requests.length], [["idle"], 1, 2]);
  avatar.setAttribute("token", "wrong");
  await page.wait(100);
  await page.sendEvent("end", { avatar: 0, code: "unauthorized" });
  await page.wait(60_000);
  assert.deepEqual([shown(avatar), page.requests.length], [[], 3]);
});

test("a token that two streams refuse is refused once, and no later state brings it back", async (t) => {
  const page = open(t);
  const avatar = await page.add("1");
  let refusals = 0;
  avatar.addEventListener("refused", () => (refusals += 1));
  await page.send("idle");
  await page.add("2");
  await page.sendEvent("end", { avatar: 0, code: "unauthorized" }, page.streams()[0]);
  const next = page.streams().at(-1);
  await page.send("thinking", 0, next);
  await page.sendEvent("end", { avatar: 0, code: "unauthorized" }, next);
  await page.wait(2000);
  assert.equal(refusals, 1);
  assert.equal(avatar.current, null);
});

test("after the server's limit, the open stream makes room for the next", async (t) => {
  const page = open(t);
  page.create("1");
  await page.add("2");
  await page.send("idle");
  await page.sendEvent("unavailable", { avatar: 1, code: "rate_limited" });
  await page.wait(500);
  assert.equal(page.requests.length, 2);
  assert.deepEqual(page.streams(), [page.requests[1]]);
});

test("an avatar whose new token route fails does not go on showing its last state", async (t) => {
  const page = open(t);
  const avatar = await page.add();
  await page.send("responding");
  avatar.removeAttribute("token");
  avatar.setAttribute("token-url", "/broken");
  await page.wait(2000);
  assert.equal(avatar.current, null);
});

test("a token that is refused in a hidden tab ends its avatar", async (t) => {
  const page = open(t);
  const avatar = await page.add();
  await page.send("responding");
  page.setHidden(true);
  avatar.setAttribute("token", "too long".repeat(100));
  await page.wait(100);
  page.setHidden(false);
  await page.wait(2000);
  assert.equal(avatar.current, null);
});
