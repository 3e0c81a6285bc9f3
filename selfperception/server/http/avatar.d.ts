// Types for <self-avatar>. The script avatar.js defines the element, so there is nothing to import.

type SelfAvatarWorkingState = "idle" | "responding" | "blocked" | "listening" | "thinking" | "working" | "waiting";

/** What the avatar shows. A value that is unknown, or that it cannot show, is null. */
interface SelfAvatarState {
  working_state: SelfAvatarWorkingState | null;
  /** One of the built-in expressions, or a label of the member's art. */
  expression: string | null;
  mouth_active: boolean | null;
  portrait: string;
  alt: string;
  /** For a VRM model, its own names for the expression and for the open mouth. */
  preset: string | null;
  mouth_preset: string | null;
}

interface SelfAvatarAttributes {
  member: string;
  conversation?: string;
  /** Your route that gives a viewer token. The element asks it with POST, and renews the token. */
  "token-url"?: string;
  /** "use-credentials" sends cookies to a `token-url` on another origin. */
  crossorigin?: "anonymous" | "use-credentials";
  token?: string;
  server?: string;
  frame?: "bust" | "head" | "card";
  /** A colour, or "none" for transparent. */
  background?: string;
  alt?: string;
}

interface SelfAvatarEventMap extends HTMLElementEventMap {
  change: CustomEvent<SelfAvatarState>;
  disconnect: Event;
  /** The token is wrong, expired, revoked or for another avatar, or its member is gone. It is not tried again. */
  refused: CustomEvent<{ code: string }>;
  /** `status` is that of the answer from `token-url`, or 0 if there was none. */
  tokenerror: CustomEvent<{ status: number }>;
}

interface SelfAvatarElement extends HTMLElement {
  /** The state of the last `change` event, or null when there is no connection. */
  readonly current: SelfAvatarState | null;

  addEventListener<Name extends keyof SelfAvatarEventMap>(
    type: Name,
    listener: (this: SelfAvatarElement, event: SelfAvatarEventMap[Name]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Name extends keyof SelfAvatarEventMap>(
    type: Name,
    listener: (this: SelfAvatarElement, event: SelfAvatarEventMap[Name]) => unknown,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | EventListenerOptions,
  ): void;
}

interface HTMLElementTagNameMap {
  "self-avatar": SelfAvatarElement;
}
