// Gradle's distributions redirect to GitHub, which a sandbox cannot reach without approval because it accepts uploads.
import { type CommandHook, DOWNLOAD_RELAY_HOST } from "./ecosystem.ts";

export const DISTRIBUTION_URL = /^https:\/\/services\.gradle\.org\/distributions\/gradle-[0-9a-z.-]+\.zip$/;

/**
 * Takes a wrapper script. Downloads a missing distribution through the relay, to the path where the
 * wrapper looks for it, whose directory is the URL's MD5 hash in base 36. The wrapper then verifies and unpacks it.
 */
const DOWNLOAD_SCRIPT = String.raw`url=$(tr -d '\\\r ' <"$(dirname "$1")/gradle/wrapper/gradle-wrapper.properties" | sed -n 's/^distributionUrl=//p')
pattern='${DISTRIBUTION_URL.source}'
if [[ $GRADLE_RELAY_PROXY && $url =~ $pattern ]]; then
  digits=() hash= alphabet=({0..9} {a..z})
  for nibble in $(printf %s "$url" | { md5sum 2>/dev/null || md5; } | cut -c-32 | fold -w1); do
    carry=$((16#$nibble))
    for ((i = 0; i < ${"$"}{#digits[@]} || carry; i++)); do
      ((carry += digits[i] * 16, digits[i] = carry % 36, carry /= 36))
    done
  done
  for digit in "${"$"}{digits[@]}"; do hash=${"$"}{alphabet[digit]}$hash; done
  zip=$GRADLE_USER_HOME/wrapper/dists/$(basename "$url" .zip)/$hash/$(basename "$url")
  if [[ ! -e $zip && ! -e $zip.ok ]] && mkdir -p "$(dirname "$zip")" && part=$(mktemp "$zip.XXXXXX"); then
    curl -fsS --proxy "$GRADLE_RELAY_PROXY" -o "$part" "http://${DOWNLOAD_RELAY_HOST}/$url" && mv "$part" "$zip"
    rm -f "$part"
  fi
fi`;

/** Takes a wrapper script and its arguments. */
export const WRAPPER_SCRIPT = `${DOWNLOAD_SCRIPT}\nexec bash "$@"`;

/** Downloads the distribution for a command that runs a wrapper, but not for one that only names it, such as `chmod`. */
export const WRAPPER_HOOK: CommandHook = {
  word: "gradlew",
  script: `pattern='^(([A-Za-z0-9_]+=[^ ]*|timeout [^ ]+|env|exec|nice|nohup|bash|sh) +)*"?(([^ "=]*/)?gradlew)"?( |$)'
[[ $1 =~ $pattern ]] || exit
set -- "\${BASH_REMATCH[3]}"
${DOWNLOAD_SCRIPT}`,
};
