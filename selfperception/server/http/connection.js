// One event stream to each server, for all of a page's avatars. element.py puts this before avatar.js.

const MAX_AVATARS = 1000; // The server's limit for one stream.
const MAX_ATTRIBUTE = 256; // No member, conversation or token is longer.
const GATHER_MS = 20; // Avatars that come or go within this time cost one request.
const ANSWER_MS = 10_000;
const SILENCE_MS = 25_000; // The server sends a ping every 15 s.

/** The wait after some failures in a row. It is random, so that viewers do not all return at once. */
const backoff = (failures) => Math.min(500 * 2 ** (failures - 1), 10_000) * (0.5 + Math.random() / 2);

/** The server-sent events in a response's body. EventSource could not send the tokens in a body. */
async function* readEvents(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  while (true) {
    const chunk = await reader.read();
    if (chunk.done) return;
    const events = (unread + chunk.value).split(/\r?\n\r?\n/);
    unread = events.pop();
    for (const event of events) {
      const name = /^event: ?(.*)/m.exec(event)?.[1];
      const data = /^data: ?(.*)/m.exec(event)?.[1];
      if (data) yield { name, data: JSON.parse(data) };
    }
  }
}

/** The states of one member in one conversation, for every element that shows it with the same token. */
class Feed {
  listeners = new Set();
  refusal = null; // The server's code, once it has refused the token.
  failures = 0;
  #latest = null;

  constructor(avatar) {
    this.avatar = avatar;
    const isTooLong = Object.values(avatar).some((value) => value?.length > MAX_ATTRIBUTE);
    if (isTooLong) this.refusal = "invalid_input"; // It could make the whole request too large.
  }

  add(listener) {
    this.listeners.add(listener);
    if (this.refusal) listener.refused(this.refusal);
    else if (this.#latest) listener.state(this.#latest.state, this.#latest.ticket);
  }

  publish({ state, ticket }) {
    this.failures = 0;
    this.#latest = { state, ticket };
    this.listeners.forEach((listener) => listener.state(state, ticket));
  }

  /** What was last heard may be outdated by the time that a new listener comes. */
  forget() {
    this.#latest = null;
  }

  interrupt() {
    this.forget();
    this.listeners.forEach((listener) => listener.interrupted());
  }

  refuse(code) {
    this.refusal = code;
    this.listeners.forEach((listener) => listener.refused(code));
  }
}

/** One request for the events of some feeds. An event names its feed by its place in the list. */
class Stream {
  hasMetLimit = false; // The server has dropped an avatar because it follows too many.
  #request = new AbortController();
  #timer = 0;

  constructor(feeds) {
    this.feeds = feeds;
    this.carried = new Set(feeds); // Those that the server has not dropped.
  }

  /** Calls `onEvent` until the stream ends, breaks, stays silent or is closed. */
  async read(url, onEvent) {
    const signal = this.#request.signal;
    const body = JSON.stringify({ avatars: this.feeds.map((feed) => feed.avatar) });
    this.#closeAfter(ANSWER_MS);
    try {
      // With no header of its own, a request to another origin needs no preflight.
      const response = await fetch(url, { method: "POST", body, signal, priority: "high" });
      // A proxy's own 401 has no such code.
      const hasNoValidToken = response.status === 401 && (await response.json()).code === "unauthorized";
      if (hasNoValidToken) this.feeds.forEach((feed) => feed.refusal || feed.refuse("unauthorized"));
      if (!response.ok) return;
      for await (const event of readEvents(response.body)) {
        if (signal.aborted) return;
        this.#closeAfter(SILENCE_MS);
        onEvent(event);
      }
    } catch {
      // A broken connection and an answer that is not a stream of states both end it.
    } finally {
      this.close();
    }
  }

  close() {
    clearTimeout(this.#timer);
    this.#request.abort();
  }

  #closeAfter(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.close(), ms);
  }
}

/** Keeps one stream open to a server. When the avatars change, it lasts until the next one has answered. */
class Connection {
  static #byServer = new Map();

  #url;
  #feeds = new Map();
  #current = null;
  #next = null; // The stream that has yet to answer.
  #failures = 0;
  #gatherTimer = 0;
  #retryTimer = 0;

  /** `server` is an absolute URL with no slash at its end. */
  static to(server) {
    if (!Connection.#byServer.has(server)) Connection.#byServer.set(server, new Connection(server));
    return Connection.#byServer.get(server);
  }

  constructor(server) {
    this.#url = `${server}/v1/events`;
    document.addEventListener("visibilitychange", () => this.#restart());
    addEventListener("online", () => this.#restart());
  }

  /**
   * Follows `avatar`, which is {member, conversation, token}. Returns the function that stops following it.
   *
   * The listener has three methods:
   * - state(state, ticket): the state now. The ticket opens that state's portrait.
   * - interrupted(): the state is unknown, and the connection is trying again.
   * - refused(code): the server has refused the token, which is not sent again.
   */
  follow(avatar, listener) {
    const key = JSON.stringify(avatar);
    if (!this.#feeds.has(key)) this.#feeds.set(key, new Feed(avatar));
    const feed = this.#feeds.get(key);
    feed.add(listener);
    this.#updateSoon();
    return () => {
      feed.listeners.delete(listener);
      if (feed.listeners.size) return;
      this.#feeds.delete(key);
      this.#updateSoon();
    };
  }

  #findWanted() {
    return [...this.#feeds.values()].filter((feed) => !feed.refusal);
  }

  #updateSoon() {
    this.#gatherTimer ||= setTimeout(() => {
      this.#gatherTimer = 0;
      this.#update();
    }, GATHER_MS);
  }

  #retryAfter(failures) {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = setTimeout(() => this.#update(), backoff(failures));
  }

  /** All tabs share the browser's six connections to a server, so a hidden one holds none. */
  #update() {
    const wanted = this.#findWanted();
    if (document.hidden || !wanted.length) return this.#close();
    const feeds = wanted.slice(0, MAX_AVATARS);
    const carried = this.#current?.carried;
    const isUpToDate = carried?.size === feeds.length && feeds.every((feed) => carried.has(feed));
    if (isUpToDate || this.#next) return;
    // The open stream counts against the limit too, and would keep the next one from ever fitting.
    if (this.#current?.hasMetLimit) return this.#restart();
    if (wanted.length > MAX_AVATARS) console.error(`<self-avatar>: a page can follow ${MAX_AVATARS} avatars of a server.`);
    this.#open(feeds);
  }

  #restart() {
    this.#close();
    if (!document.hidden) this.#interruptUncarried();
    this.#update();
  }

  #close() {
    clearTimeout(this.#retryTimer);
    this.#current?.close();
    this.#next?.close();
    this.#current = null;
    this.#next = null;
    this.#feeds.forEach((feed) => feed.forget());
  }

  async #open(feeds) {
    const stream = new Stream(feeds);
    this.#next = stream;
    await stream.read(this.#url, (event) => this.#receive(stream, event));
    if (stream === this.#current) this.#current = null;
    else if (stream === this.#next) this.#next = null;
    else return; // It was closed on purpose.
    this.#failures += 1;
    this.#retryAfter(this.#failures);
    this.#interruptUncarried();
  }

  #interruptUncarried() {
    for (const feed of this.#findWanted()) {
      if (!this.#current?.carried.has(feed)) feed.interrupt();
    }
  }

  #receive(stream, { name, data }) {
    if (stream === this.#next) this.#switchToNext();
    const feed = stream.feeds[data.avatar];
    if (name === "end" || name === "unavailable") stream.carried.delete(feed);
    if (feed?.refusal) return; // The stream before this one has refused it.
    if (name === "end") {
      feed.refuse(data.code);
    } else if (name === "unavailable") {
      if (data.code !== "renderer_unavailable") stream.hasMetLimit = true;
      feed.failures += 1;
      this.#retryAfter(feed.failures);
      feed.interrupt();
    } else if (!name) {
      if (typeof data.state.portrait !== "string") throw new TypeError("This is not an avatar's state.");
      this.#failures = 0;
      feed.publish(data);
    }
  }

  #switchToNext() {
    this.#current?.close();
    this.#current = this.#next;
    this.#next = null;
    this.#update(); // Avatars may have come or gone while it was opening.
  }
}
