// A clock may be running at the page that was asked for, so it comes back as soon as the server does.
const returnIfReachable = () =>
  fetch("/offline/", { method: "HEAD", cache: "no-store" }).then(
    ({ ok }) => ok && location.reload(),
    () => {},
  );

if (location.pathname !== "/offline/") {
  addEventListener("online", returnIfReachable);
  setInterval(returnIfReachable, 3000);
}
