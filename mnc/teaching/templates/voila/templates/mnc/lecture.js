// A presenter's remote control sends these two keys.
addEventListener(
  "keydown",
  (event) => {
    const name = { PageDown: "next", PageUp: "previous" }[event.key];
    const button = name && document.querySelector(`.mnc-${name}`);
    if (!(button instanceof HTMLElement)) return;
    event.preventDefault();
    event.stopPropagation();
    button.click();
  },
  true,
);

{
  // The page arrives in pieces, and names its kernel once that has started.
  const kernel = () =>
    JSON.parse(document.getElementById("jupyter-config-data")?.textContent || "{}").kernelId;

  // This replaces Voilà's own farewell, which a page that is still loading does not send.
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation());
  addEventListener("pagehide", () => {
    const proof = new URLSearchParams({
      _xsrf: document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "",
    });
    if (kernel()) navigator.sendBeacon(`/voila/api/shutdown/${kernel()}`, proof);
  });

  const watch = async () => {
    const answer =
      kernel() && (await fetch(`/api/kernels/${kernel()}`).catch(() => Response.error()));
    if (!answer || answer.ok) return setTimeout(watch, 1500);
    const message = document.createElement("div");
    message.className = "mnc-stopped";
    message.role = "alert";
    message.textContent =
      answer.status === 404
        ? "The Python behind this page has stopped. Reload the page to start again."
        : "This demo has stopped. To start it again, run mnc demo in a terminal.";
    document.body.append(message);
  };
  watch();
}
