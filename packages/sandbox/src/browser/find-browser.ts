import { findProgram } from "../backends/system-packages.ts";

/** The headless shell comes first: for each visit, a full browser also loads its own interface. */
const BROWSER_PROGRAMS = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
];

/** Returns the path of GLASSBOX_BROWSER or, if that is unset, of an installed Chrome or Chromium. */
export function findBrowser(): string | undefined {
  const programs = process.env.GLASSBOX_BROWSER ? [process.env.GLASSBOX_BROWSER] : BROWSER_PROGRAMS;
  return programs.values().map(findProgram).find(Boolean);
}
