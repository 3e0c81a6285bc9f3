// <self-avatar member="ID" token-url="…">: a member's live portrait. The manual is docs/avatar/live.md.
// element.py puts connection.js and tokens.js before this, and all inside one function.

const PICTURE_MS = 30_000;
const GRACE_MS = 1500; // A break that is mended sooner is not shown.
const FADE_MS = 150;
const FRAMES = ["bust", "head", "card"];

// A module has no currentScript, but a stack trace names its file.
const SCRIPT = document.currentScript?.src || /(https?:\/\/\S+):\d+:\d+/.exec(new Error().stack)?.[1];
const DEFAULT_SERVER = SCRIPT ? new URL(".", SCRIPT).href : "/";
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Shows pictures in order. One loads at a time, and of those that are asked for meanwhile, the last. */
class Pictures {
  #box;
  #onChange;
  #onFailure;
  #wanted = null; // {url, key, alt}. Two with the same key are the same picture.
  #shown = null; // {image, key}
  #loading = null;
  #failures = 0;
  #timer = 0;

  constructor(box, onChange, onFailure) {
    this.#box = box;
    this.#onChange = onChange;
    this.#onFailure = onFailure;
  }

  get isEmpty() {
    return !this.#shown;
  }

  get hasFailed() {
    return this.#failures > 0;
  }

  show(picture) {
    const isNew = picture.url !== this.#wanted?.url;
    this.#wanted = picture;
    if (this.#shown?.key === picture.key) this.#shown.image.alt = picture.alt;
    if (isNew) this.#next();
  }

  clear() {
    clearTimeout(this.#timer);
    this.#loading?.removeAttribute("src"); // This ends its download.
    this.#wanted = this.#shown = this.#loading = null;
    this.#failures = 0;
    this.#box.replaceChildren();
  }

  async #next() {
    const picture = this.#wanted;
    if (this.#loading || picture.key === this.#shown?.key) return;
    const image = (this.#loading = element("img", "image"));
    const hasLoaded = await new Promise((resolve) => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(resolve, PICTURE_MS, false);
      image.onload = () => resolve(true);
      image.onerror = () => resolve(false);
      image.src = picture.url;
    });
    if (this.#loading !== image) return;
    if (!hasLoaded) return this.#fail(picture);
    clearTimeout(this.#timer);
    this.#failures = 0;
    image.alt = (picture.key === this.#wanted.key ? this.#wanted : picture).alt;
    const old = this.#shown?.image;
    this.#shown = { image, key: picture.key };
    this.#box.append(image);
    this.#onChange();
    if (old) await crossFade(old, image);
    if (this.#loading !== image) return;
    this.#loading = null;
    this.#next();
  }

  /** The picture on show is of an old state, so it goes too. */
  #fail(picture) {
    const wanted = this.#wanted;
    const failures = this.#failures + 1;
    this.clear();
    this.#wanted = wanted;
    this.#failures = failures;
    this.#timer = setTimeout(() => this.#next(), wanted.url === picture.url ? backoff(failures) : 0);
    this.#onChange();
    this.#onFailure(picture.url);
  }
}

/** The two opacities add up to one, and "plus-lighter" adds the pixels, so what stays the same stays solid. */
async function crossFade(old, next) {
  old.alt = "";
  if (!reducedMotion.matches && !document.hidden) {
    next.animate({ opacity: [0, 1] }, FADE_MS);
    old.animate({ opacity: [1, 0] }, { duration: FADE_MS, fill: "forwards" });
    // The animation's own end waits for a paint, which would hold up the next picture on a busy page.
    await new Promise((resolve) => setTimeout(resolve, FADE_MS));
  }
  old.remove();
}

function element(tag, part) {
  const made = document.createElement(tag);
  if (part) made.setAttribute("part", part);
  return made;
}

// A content security policy that forbids inline styles allows a constructed sheet.
const STYLE = new CSSStyleSheet();
STYLE.replaceSync(`
  :host { display: inline-block; position: relative; aspect-ratio: 1; overflow: hidden;
          contain: size; contain-intrinsic-size: 256px 256px; }
  :host([hidden]), [hidden] { display: none !important; }
  div, img { position: absolute; inset: 0; width: 100%; height: 100%; }
  div { isolation: isolate; container-type: size; }
  img { object-fit: contain; mix-blend-mode: plus-lighter; }
  [part=placeholder] { opacity: .2; background:
    radial-gradient(21% 21% at 50% 38%, currentColor 98%, transparent),
    radial-gradient(38% 36% at 50% 100%, currentColor 98%, transparent); }
  [role=status] { display: grid; place-content: end center; pointer-events: none; }
  [part=status] { margin-bottom: 16cqh; padding: .15em .6em; border-radius: 1em; text-align: center;
                  font: 600 clamp(9px, 7cqw, 14px)/1.3 system-ui, sans-serif; color: #fff; background: #444; }
  @container (width < 90px) {
    [part=status] { display: block; width: 14px; height: 14px; padding: 0; font-size: 0; background:
      linear-gradient(135deg, #444 42%, #fff 0 58%, #444 0); }
  }
`);

const onPage = new Set();
const mistakesTold = new Set();

function tellMistake(message) {
  if (!mistakesTold.has(message)) console.error(`<self-avatar>: ${message}`);
  mistakesTold.add(message);
}

/** Why the server takes a picture's URL to be invalid, or null if it does not. An image hides the reason. */
async function findComplaint(url) {
  try {
    const response = await fetch(url);
    if (response.status !== 400 && response.status !== 422) return null;
    return (await response.json()).detail;
  } catch {
    return null;
  }
}

class SelfAvatar extends HTMLElement {
  static observedAttributes = [
    ...["server", "member", "conversation", "token", "token-url", "crossorigin"],
    ...["frame", "background", "alt"],
  ];

  #placeholder = element("div", "placeholder");
  #status = element("span", "status");
  #pictures;
  #subject = null; // Whose state is shown: {server, member, conversation}.
  #token = null;
  #tokenSource = null;
  #invalidBackground = null;
  #unfollow = null;
  #state = null;
  #ticket = null; // It opens the portrait of that state, so that no token stands in a URL.
  #isLost = false;
  #graceTimer = 0;

  #listener = {
    state: (state, ticket) => this.#take(state, ticket),
    interrupted: () => this.#startGrace(),
    refused: (code) => this.#onRefused(code),
  };

  #tokenListener = {
    renewed: () => this.#update(),
    failed: (status) => this.dispatchEvent(new CustomEvent("tokenerror", { detail: { status } })),
  };

  constructor() {
    super();
    const box = element("div");
    const announcer = element("div");
    const words = element("slot");
    words.name = "status";
    words.textContent = "Not connected";
    this.#status.hidden = true;
    this.#status.append(words);
    announcer.setAttribute("role", "status");
    announcer.append(this.#status);
    this.#pictures = new Pictures(box, () => this.#reflect(), (url) => this.#checkBackground(url));
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [STYLE];
    root.append(this.#placeholder, box, announcer);
  }

  /** The JSON of the last `change` event, or null when there is no connection. */
  get current() {
    return this.#state;
  }

  // Each waits a moment, so that several changes, or a move within the page, count as one.
  connectedCallback() {
    queueMicrotask(this.#update);
  }

  disconnectedCallback() {
    queueMicrotask(this.#update);
  }

  attributeChangedCallback() {
    queueMicrotask(this.#update);
  }

  #update = () => {
    if (this.isConnected) onPage.add(this.#update);
    else onPage.delete(this.#update);
    const subject = this.isConnected ? this.#readSubject() : null;
    this.#chooseTokenSource(subject);
    const token = this.#tokenSource ? this.#tokenSource.token : this.getAttribute("token");
    const isNewSubject = JSON.stringify(subject) !== JSON.stringify(this.#subject);
    if (isNewSubject) this.#forget();
    if (isNewSubject || token !== this.#token) this.#follow(subject, token);
    // A hidden tab has no connection on purpose. This runs again when it is shown.
    const isWaiting = !this.#state || !token;
    if (isWaiting && this.isConnected && !document.hidden) this.#startGrace();
    this.#draw();
  };

  /** Null until the attributes are enough for a request. */
  #readSubject() {
    const member = this.getAttribute("member");
    const conversation = this.getAttribute("conversation") || null;
    const hasToken = this.getAttribute("token") || this.getAttribute("token-url");
    if (!member || !hasToken) return null;
    try {
      const url = new URL(this.getAttribute("server") || DEFAULT_SERVER, document.baseURI);
      const server = new URL(url.pathname, url).href.replace(/\/+$/, "");
      return { server, member, conversation };
    } catch {
      tellMistake("the server attribute is not a URL.");
      return null;
    }
  }

  #chooseTokenSource(subject) {
    const url = this.getAttribute("token-url");
    const credentials = this.getAttribute("crossorigin") === "use-credentials" ? "include" : "same-origin";
    let source = null;
    if (subject && url) source = TokenSource.of({ url, credentials }, subject, this.getAttribute("token"));
    if (source === this.#tokenSource) return;
    this.#tokenSource?.remove(this.#tokenListener);
    this.#tokenSource = source;
    source?.add(this.#tokenListener);
  }

  #follow(subject, token) {
    this.#unfollow?.();
    this.#unfollow = null;
    this.#subject = subject;
    this.#token = token;
    if (!subject || !token) return;
    const { server, member, conversation } = subject;
    this.#unfollow = Connection.to(server).follow({ member, conversation, token }, this.#listener);
  }

  /** The picture stays if a new token is followed within the grace. `code` is the server's reason. */
  #onRefused(code) {
    this.#startGrace();
    this.#tokenSource?.noteRefused(this.#token);
    if (code === "forbidden") tellMistake("the token is not a viewer's for this member and conversation.");
    this.dispatchEvent(new CustomEvent("refused", { detail: { code } }));
  }

  #startGrace() {
    this.#graceTimer ||= setTimeout(() => this.#lose(), GRACE_MS);
  }

  #take(state, ticket) {
    clearTimeout(this.#graceTimer);
    this.#graceTimer = 0;
    this.#tokenSource?.noteAccepted(this.#token);
    const isNew = JSON.stringify(state) !== JSON.stringify(this.#state);
    this.#state = state;
    this.#ticket = ticket;
    this.#isLost = false;
    this.#draw();
    // React hears a change only at its root, so this one bubbles, as a form control's does.
    if (isNew) this.dispatchEvent(new CustomEvent("change", { detail: { ...state }, bubbles: true }));
  }

  #forget() {
    clearTimeout(this.#graceTimer);
    this.#graceTimer = 0;
    this.#state = null;
    this.#pictures.clear();
  }

  #lose() {
    const wasLost = this.#isLost;
    this.#forget();
    this.#isLost = true;
    this.#reflect();
    if (!wasLost) this.dispatchEvent(new Event("disconnect"));
  }

  #draw() {
    if (this.#state) {
      // The portrait's own path may lack a prefix that a proxy has taken off.
      const { server, member } = this.#subject;
      const query = this.#state.portrait.split("?")[1];
      const url = new URL(`${server}/v1/crew/${encodeURIComponent(member)}/portrait.svg?${query}`);
      url.searchParams.set("frame", this.#readFrame());
      url.searchParams.set("background", this.#readBackground());
      if (!reducedMotion.matches) url.searchParams.set("animate", "true");
      const alt = this.getAttribute("alt") ?? this.#state.alt ?? "";
      this.#pictures.show({ url: `${url.href}&ticket=${this.#ticket}`, key: url.href, alt });
    }
    this.#reflect();
  }

  #readFrame() {
    const given = this.getAttribute("frame") || "bust";
    const frame = given.trim().toLowerCase();
    if (FRAMES.includes(frame)) return frame;
    tellMistake(`unknown frame "${given}", so "bust" is shown. One of: ${FRAMES.join(", ")}.`);
    return "bust";
  }

  #readBackground() {
    const background = this.getAttribute("background");
    if (!background || background === this.#invalidBackground) return "none";
    return background;
  }

  /** Only the server knows the names of its colours. */
  async #checkBackground(failedUrl) {
    const background = new URL(failedUrl).searchParams.get("background");
    if (background === "none") return;
    const complaint = await findComplaint(failedUrl);
    if (!complaint) return;
    tellMistake(`the background "${background}" is left out. ${complaint}`);
    this.#invalidBackground = background;
    this.#draw();
  }

  #reflect() {
    const isDown = this.#isLost || this.#pictures.hasFailed;
    const state = isDown ? null : this.#state?.working_state;
    this.#placeholder.hidden = !this.#pictures.isEmpty;
    this.#status.hidden = !isDown;
    this.toggleAttribute("connected", Boolean(this.#state) && !isDown);
    if (!state) this.removeAttribute("state");
    else if (state !== this.getAttribute("state")) this.setAttribute("state", state);
  }
}

const updateAll = () => onPage.forEach((update) => update());
reducedMotion.addEventListener("change", updateAll);
document.addEventListener("visibilitychange", updateAll);
customElements.define("self-avatar", SelfAvatar);
