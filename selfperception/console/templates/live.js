// Keeps portraits and blocks current. Every page works without it.
async function refresh() {
  const live = document.querySelectorAll("[data-live]");
  if (!live.length) return;
  try {
    const response = document.hidden ? null : await fetch(location.href);
    if (response?.redirected) return location.reload();
    if (response?.ok) {
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
      for (const old of live) {
        const next = fresh.getElementById(old.id);
        if (!next || next.isEqualNode(old)) continue;
        const ready = document.importNode(next, true);
        await Promise.allSettled([...ready.querySelectorAll("img")].map((image) => image.decode()));
        old.replaceChildren(...ready.childNodes);
      }
    }
  } catch {
    // The server is away. The next round tries again.
  }
  setTimeout(refresh, 2000);
}
setTimeout(refresh, 2000);
