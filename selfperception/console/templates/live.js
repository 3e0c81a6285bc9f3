// Keeps the counts in the bar, and each element with an id and data-live, current. Every page works without it.
(() => {
  const INTERVAL_MS = 2000;
  const links = (page) => [...page.querySelectorAll(".bar nav a")];
  if (!links(document).length) return;

  const regions = () => [...document.querySelectorAll("[data-live]:not([data-live] *)")];
  const ownAddress = document.querySelector("[data-source]")?.dataset.source ?? location.href;
  const address = regions().length ? ownAddress : "/console/waiting";
  const notice = document.body.appendChild(document.createElement("div"));
  notice.className = "connection";
  notice.setAttribute("role", "status");
  let updatedAt = new Date();
  let said;

  function say(problem) {
    if (problem === said) return;
    said = problem;
    document.body.classList.toggle("out-of-date", Boolean(problem) && problem !== "no picture");
    notice.replaceChildren();
    if (!problem) return;
    const line = notice.appendChild(document.createElement("p"));
    line.className = "note warn";
    line.textContent =
      {
        "signed out": "You are signed out, so this page is no longer updated. ",
        gone: "What this page shows has been removed.",
        "no picture": "A portrait could not be loaded. Trying again.",
      }[problem] ?? `Not connected. This page is as it was at ${updatedAt.toISOString().slice(11, 19)} UTC. Trying again.`;
    if (problem === "signed out") {
      const link = { href: "/console/sign-in", target: "_blank", textContent: "Sign in, in a new tab" };
      line.append(Object.assign(document.createElement("a"), link));
    }
  }

  async function refresh() {
    const { page, problem } = await updating.fetchPage(address);
    if (problem) return say(problem);
    const olds = regions();
    const copyOf = (fresh) => fresh && updating.withPictures(fresh);
    const copies = await Promise.all(olds.map((old) => copyOf(page.getElementById(old.id))));
    // All at once, so that a picture never stands beside the words of another state.
    olds.forEach((old, n) => (copies[n] ? updating.patch(old, copies[n]) : old.remove()));
    const freshLinks = links(page);
    links(document).forEach((link, n) => freshLinks[n] && updating.patchChildren(link, freshLinks[n]));
    updatedAt = new Date();
    say(regions().some(updating.lacksPicture) ? "no picture" : undefined);
  }

  async function keepRefreshing() {
    try {
      if (!document.hidden) await refresh();
    } finally {
      setTimeout(keepRefreshing, document.hidden ? INTERVAL_MS / 4 : INTERVAL_MS);
    }
  }
  setTimeout(keepRefreshing, INTERVAL_MS);
})();
