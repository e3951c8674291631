/** Follows the redirects from `url` as a browser does, and returns the first URL at `callbackOrigin`. */
export async function followRedirects(url: string, callbackOrigin: string): Promise<URL> {
  const cookies: string[] = [];
  let location = new URL(url);
  while (location.origin !== callbackOrigin) {
    const { headers, status } = await fetch(location, { redirect: "manual", headers: { cookie: cookies.join("; ") } });
    const target = headers.get("location");
    if (!target) throw new Error(`GET ${location} responded ${status} instead of redirecting.`);
    cookies.unshift(...headers.getSetCookie().map((cookie) => cookie.replace(/;.*/, "")));
    location = new URL(target, location);
  }
  return location;
}
