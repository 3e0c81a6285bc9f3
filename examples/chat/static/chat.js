const [avatar, log, form, input, button] = ["self-avatar", "#log", "form", "input", "form button"].map(
  (selector) => document.querySelector(selector),
);
const add = (parent, tag, values) => parent.appendChild(Object.assign(document.createElement(tag), values));

/** A GET, or with a body a POST. Throws an error that the user can read. */
async function ask(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`${path}?conversation=${avatar.getAttribute("conversation")}`, body && post);
  if (response.ok) return response;
  throw new Error(response.status === 409 ? (await response.json()).detail : `The server answered ${response.status}.`);
}

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const lines = (unread + chunk.value).split("\n");
    unread = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** Keeps the end of the log in view, unless the user has scrolled away from it. */
function changeLog(change) {
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  change();
  if (isAtEnd) log.scrollTop = log.scrollHeight;
}

function showError(error) {
  const textContent = error instanceof TypeError ? "The server cannot be reached." : error.message;
  changeLog(() => add(log, "p", { className: "error", textContent }));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = input.value.trim();
  if (!text || button.disabled) return;
  button.disabled = true;
  input.value = "";
  add(log, "p", { className: "you", textContent: text });
  const reply = add(log, "p", { ariaBusy: "true" });
  log.scrollTop = log.scrollHeight;
  try {
    for await (const line of linesOf(await ask("say", { text }))) {
      if (line.error) throw new Error(line.error);
      if (line.text) changeLog(() => reply.append(line.text));
    }
  } catch (error) {
    showError(error);
    input.value ||= text;
  }
  reply.ariaBusy = null;
  if (!reply.textContent) reply.remove();
  button.disabled = false;
  refresh();
});

async function refresh() {
  const state = await ask("state").then((response) => response.json(), () => null);
  if (!state) return; // The avatar shows that the server is away.
  document.querySelector("pre").textContent = state.block;
  const list = document.querySelector("#proposals");
  const ids = state.proposals.map(({ id }) => id).join();
  if (ids === list.dataset.ids) return;
  list.dataset.ids = ids;
  changeLog(() => {
    list.replaceChildren();
    for (const { id, changes } of state.proposals) {
      const wanted = changes.map(({ field, after }) => `${field}: ${after}`).join(", ");
      const card = add(list, "p", { textContent: `Proposal ${id}: ${wanted}\n` });
      for (const [decision, textContent] of [["approve", "Approve"], ["reject", "Reject"]]) {
        const onclick = () => ask("decide", { number: id, decision }).catch(showError).then(refresh);
        add(card, "button", { textContent, onclick });
      }
    }
  });
}

// A token expires, and a server that has restarted no longer knows it.
function renewToken() {
  ask("token", {})
    .then(async (response) => avatar.setAttribute("token", await response.json()))
    .catch(() => setTimeout(renewToken, 5000));
}

avatar.addEventListener("refused", renewToken);
avatar.addEventListener("change", refresh);
